#include "handover/hand_over.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include <spdlog/spdlog.h>

#include "config/cores.hpp"

namespace seamless::server::handover {
namespace {

/// Playing a journal takes a core of the target's, which is most likely a machine like this one. It
/// does that on the threads of its admin port, and needs some of those for other requests.
std::size_t rooms_at_a_time() {
  return std::clamp<std::size_t>(usable_cores(cgroup_quota()), 2, 12);
}

std::map<RoomId, std::string> names_of_rooms(Host& host) {
  std::map<RoomId, std::string> names;
  host.on_gate([&](Gate& gate) {
    for (const auto& [id, room] : gate.directory().entries()) names[id] = room.name;
  });
  return names;
}

void note_stays(Host& host, const Departure::Stays& stays,
                std::optional<protocol::Time> drain_deadline, Summary& summary) {
  host.on_gate([&](Gate& gate) {
    for (const auto& [id, why] : stays) {
      RoomEntry* room = gate.directory().find(id);
      if (room == nullptr) continue;
      if (summary.stayed.emplace(room->name, why).second) {
        spdlog::warn("room {} stays{}: {}", room->name, drain_deadline ? " and drains" : "", why);
      }
      if (drain_deadline) gate.directory().drain(*room, *drain_deadline);
    }
  });
}

/// The gate is paused. False if it has to be tried again.
bool move_all_at_once(Host& host, Departure& departure, protocol::Time drain_deadline,
                      Summary& summary) {
  const std::map<RoomId, std::string> names = names_of_rooms(host);
  std::vector<RoomId> rooms;
  rooms.reserve(names.size());
  for (const auto& [id, name] : names) rooms.push_back(id);
  const Departure::Stays stays = departure.move(rooms, true);
  note_stays(host, stays, drain_deadline, summary);
  if (!stays.empty()) return false;
  for (const auto& [id, name] : names) {
    summary.moved.push_back(name);
    summary.stayed.erase(name);
  }
  return true;
}

}  // namespace

std::vector<RoomId> running_rooms(Host& host) {
  std::vector<RoomId> rooms;
  host.on_gate([&](Gate& gate) {
    for (const auto& [id, room] : gate.directory().entries()) {
      if (room.phase == RoomEntry::Phase::running) rooms.push_back(id);
    }
  });
  return rooms;
}

Summary hand_over(Host& host, const Dial& dial, const std::vector<RoomId>& rooms,
                  std::optional<protocol::Time> drain_deadline) {
  const std::map<RoomId, std::string> names = names_of_rooms(host);
  Summary summary;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      Departure departure(host, dial());
      for (std::size_t index = next++; index < rooms.size() && !host.is_stopping();
           index = next++) {
        const std::size_t before = departure.moved();
        Departure::Stays stays = departure.catch_up(rooms[index]);
        if (stays.empty()) stays = departure.move({rooms[index]});
        const std::scoped_lock lock(mutex);
        note_stays(host, stays, drain_deadline, summary);
        if (departure.moved() > before) summary.moved.push_back(names.at(rooms[index]));
      }
    } catch (const std::exception& error) {
      next = rooms.size();
      const std::scoped_lock lock(mutex);
      summary.failure = error.what();
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(rooms.size(), rooms_at_a_time()))
      helpers.emplace_back(work);
    work();
  }
  return summary;
}

Summary hand_over_to_successor(Host& host, const Dial& dial, protocol::Time drain_deadline) {
  constexpr std::chrono::milliseconds between_rounds(500);
  const auto set_paused = [&](bool paused) {
    host.on_gate([&](Gate& gate) { gate.directory().set_paused(paused); });
  };
  Summary summary;
  try {
    Departure departure(host, dial());
    // The first round takes so long that the next has something to catch up on.
    for (bool is_first = true; !host.is_stopping(); is_first = false) {
      const protocol::Time began = host.now();
      Departure::Stays stays;
      for (const RoomId room : running_rooms(host)) stays.merge(departure.catch_up(room));
      note_stays(host, stays, drain_deadline, summary);
      if (stays.empty() && is_first) continue;
      if (stays.empty()) {
        set_paused(true);
        if (move_all_at_once(host, departure, drain_deadline, summary)) return summary;
        set_paused(false);
      }
      while (host.now() < began + between_rounds) host.pause();
    }
    summary.failure = "the server is stopping";
  } catch (const std::exception& error) {
    summary.failure = error.what();
  }
  set_paused(false);
  return summary;
}

}  // namespace seamless::server::handover
