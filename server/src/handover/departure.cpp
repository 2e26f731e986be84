#include "handover/departure.hpp"

#include <algorithm>
#include <utility>

namespace seamless::server::handover {

Departure::Departure(Host& host, Ask ask) : host_(host), ask_(std::move(ask)), target_(ask_({})) {}

Departure::Stays Departure::catch_up(RoomId room) {
  // The match has gone on while the target played the first parcel, and hardly during the second.
  Stays stays;
  for (int round = 0; round < 2 && stays.empty(); ++round) {
    Request request;
    stays = pack({room}, request);
    if (!request.parcels.empty() && !request.parcels.front().journal.empty()) stays = send(request);
  }
  return stays;
}

Departure::Stays Departure::move(const std::vector<RoomId>& rooms, bool takes_address) {
  Stays stays;
  try {
    Request last;
    stays = freeze(rooms);
    if (stays.empty()) stays = pack(rooms, last);
    if (takes_address) {
      host_.on_gate([&](Gate& gate) {
        last.used_tickets.assign(gate.tickets().used().begin(), gate.tickets().used().end());
      });
    }
    if (stays.empty()) stays = send(last);
    if (stays.empty()) stays = give_up(rooms);
  } catch (const LinkError&) {
    keep(rooms);
    throw;
  }
  if (!stays.empty()) keep(rooms);
  return stays;
}

Departure::Stays Departure::pack(const std::vector<RoomId>& rooms, Request& request) {
  Stays stays;
  std::vector<Journal> gains;
  for_each(rooms, [&](Gate& gate, const RoomEntry& room) {
    if (std::string why = gate.moves().objection(room, target_.has_web); !why.empty()) {
      stays[room.id] = std::move(why);
    } else if (const Journal* journal = gate.directory().journals().find(room.id)) {
      Progress& progress = progress_[room.id];
      gains.push_back(journal->since(std::exchange(progress.sent, journal->end())));
      Parcel& parcel =
          request.parcels.emplace_back(Parcel{progress.move, room, gains.back().start != nullptr});
      if (const RoomState* state = gate.moves().frozen(room.id)) parcel.state = *state;
    }
  });
  for (std::size_t index = 0; index < gains.size(); ++index) {
    gains[index].encode(encoder_, request.parcels[index].journal);
  }
  return stays;
}

Departure::Stays Departure::send(const Request& request) {
  const Reply reply = ask_(request);
  Stays stays;
  for (const auto& [room, progress] : progress_) {
    if (reply.refusals.contains(progress.move)) stays[room] = reply.refusals.at(progress.move);
  }
  // The target has dropped what it had of them.
  for (const auto& [room, why] : stays) progress_.at(room).sent = {};
  return stays;
}

Departure::Stays Departure::freeze(const std::vector<RoomId>& rooms) {
  Stays stays;
  for_each(rooms, [&](Gate& gate, RoomEntry& room) {
    if (room.phase == RoomEntry::Phase::running)
      return gate.moves().freeze(room, progress_[room.id].move);
    stays[room.id] = "it is on its way already";
  });
  if (!stays.empty()) return stays;

  const protocol::Time deadline = host_.now() + std::chrono::seconds(3);
  do {
    host_.pause();
    stays.clear();
    for_each(rooms, [&](Gate& gate, const RoomEntry& room) {
      if (gate.moves().frozen(room.id) == nullptr) stays[room.id] = "its shard does not answer";
    });
  } while (!stays.empty() && host_.now() < deadline);
  return stays;
}

Departure::Stays Departure::give_up(const std::vector<RoomId>& rooms) {
  for_each(rooms,
           [&](Gate& gate, RoomEntry& room) { gate.moves().write_off(room, target_.destination); });
  // If this process died now with that unwritten, the next would bring the rooms back here too.
  if (!host_.flush_store()) {
    Stays stays;
    for (const RoomId room : rooms) stays[room] = "the disk of --journal does not answer";
    return stays;
  }

  Request word;
  for_each(rooms, [&](Gate& gate, RoomEntry& room) {
    word.confirmed.push_back(progress_.extract(room.id).mapped().move);
    gate.moves().send_away(room, host_.now());
  });
  moved_ += word.confirmed.size();
  for (const RoomId closed : rooms) {
    if (const auto progress = progress_.extract(closed))
      word.cancelled.push_back(progress.mapped().move);
  }
  tell(word);
  return {};
}

void Departure::keep(const std::vector<RoomId>& rooms) {
  for_each(rooms, [&](Gate& gate, RoomEntry& room) {
    const bool is_ours =
        progress_.contains(room.id) && room.moved.move == progress_.at(room.id).move;
    if (room.phase == RoomEntry::Phase::frozen && is_ours) gate.moves().thaw(room);
  });
  Request word;
  for (const RoomId room : rooms) {
    if (const auto progress = progress_.extract(room))
      word.cancelled.push_back(progress.mapped().move);
  }
  // While the store may still say that they were given up, the target's copies have to stay.
  if (host_.flush_store()) tell(word);
}

/// Nothing rests on its arrival: clients bring a confirmation too, and an offer runs out.
void Departure::tell(const Request& request) {
  constexpr int attempts = 2;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    try {
      ask_(request);
      return;
    } catch (const LinkError&) {
      host_.pause();
    }
  }
}

void Departure::for_each(const std::vector<RoomId>& rooms,
                         const std::function<void(Gate&, RoomEntry&)>& job) {
  host_.on_gate([&](Gate& gate) {
    for (const RoomId id : rooms) {
      if (RoomEntry* room = gate.directory().find(id)) job(gate, *room);
    }
  });
}

}  // namespace seamless::server::handover
