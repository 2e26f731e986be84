#include "agones/evacuation.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>

#include <spdlog/spdlog.h>

#include <seamless/http/client.hpp>

#include "service/json.hpp"

namespace seamless::server::agones {
namespace {

/// A refusal may pass, but each try keeps places on a target until `--empty-room-timeout`.
constexpr int max_tries = 3;
/// After SIGTERM. An outdated server has no deadline, and plays on until there is space.
constexpr std::chrono::seconds max_time_to_move{30};
constexpr std::size_t max_rooms_at_once = 200;

struct Target {
  http::Url admin;
  std::set<std::string> codes;
};

/// Throws std::exception.
Target ask_for_target(const http::Url& lobby, const std::string& token,
                      const std::vector<RoomSummary>& rooms) {
  Json codes = Json::array();
  for (const RoomSummary& room : rooms) {
    if (codes.size() < max_rooms_at_once) codes.push_back(room.code);
  }
  const http::Reply reply = http::call({.url = lobby / "v1/allocations",
                                        .method = "POST",
                                        .body = to_text({{"codes", codes}}),
                                        .bearer_token = token,
                                        .timeout = std::chrono::seconds(8)});
  if (!reply.ok()) {
    throw std::runtime_error(
        fmt::format("{}: {:.200}", lobby.origin(), reply.body.substr(0, reply.body.find('\n'))));
  }
  const Json answer = Json::parse(reply.body);
  return {http::parse_url(answer.at("admin").get<std::string>()).value(), answer.at("codes")};
}

}  // namespace

Evacuation::Evacuation(Service& service, http::Url lobby)
    : service_(service),
      lobby_(std::move(lobby)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Evacuation::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleep;
  std::string last_failure;
  while (!stop.stop_requested() && !is_done_) {
    try {
      if (step()) continue;
    } catch (const std::exception& error) {
      if (std::exchange(last_failure, error.what()) != error.what()) {
        spdlog::warn("the rooms cannot move yet: {}", error.what());
      }
    }
    sleep.wait_for(lock, stop, std::chrono::milliseconds(500), [] { return false; });
  }
}

bool Evacuation::step() {
  const std::optional<protocol::Time> since = service_.retiring_since();
  if (!since && !has_begun_) return false;
  if (!since || protocol::Time::clock::now() < *since + max_time_to_move) {
    // Until there is a target, an outdated server may be the only place for a new room.
    if (since || movable_rooms().empty()) service_.stop_opening();
    const std::vector<RoomSummary> rooms = movable_rooms();
    if (!rooms.empty()) return has_begun_ && move_some(rooms);
  }
  service_.drain();
  is_done_ = true;
  return true;
}

std::vector<RoomSummary> Evacuation::movable_rooms() {
  std::vector<RoomSummary> rooms = service_.runtime().rooms();
  std::erase_if(rooms, [this](const RoomSummary& room) {
    return refusals_[room.id] + broken_links_ >= max_tries;
  });
  return rooms;
}

bool Evacuation::move_some(const std::vector<RoomSummary>& rooms) {
  const Target target = ask_for_target(lobby_, service_.options().admin_token, rooms);
  service_.stop_opening();
  std::vector<RoomId> chosen;
  for (const RoomSummary& room : rooms) {
    if (target.codes.contains(room.code)) chosen.push_back(room.id);
  }
  const handover::Summary summary = service_.mover().hand_over(target.admin, chosen, false);
  if (!summary.failure.empty()) ++broken_links_;
  for (const RoomSummary& room : rooms) {
    if (summary.stayed.contains(room.name)) ++refusals_[room.id];
  }
  return !summary.moved.empty() && summary.moved.size() == chosen.size();
}

}  // namespace seamless::server::agones
