#include "agones/agent.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include <spdlog/spdlog.h>

namespace seamless::server::agones {
namespace {

using Clock = protocol::Time::clock;

constexpr std::chrono::seconds round_period{1};
constexpr std::chrono::seconds health_period{2};

/// Empty if `action` threw nothing.
template <typename Action>
std::string failure_of(Action action) {
  try {
    action();
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

Agent::Agent(Sidecar sidecar, Service& service)
    : sidecar_(sidecar), service_(service), ledger_(service.options().limits.empty_room_timeout) {
  if (const auto& lobby = service.options().fleet_lobby) evacuation_.emplace(service, *lobby);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Agent::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleep;
  bool failing = false;
  protocol::Time round = Clock::now();
  protocol::Time next_health = round;
  while (!stop.stop_requested()) {
    const Status status = service_.status();
    std::string failure;
    if (round >= next_health && status.unhealthy.empty()) {
      failure = failure_of([&] { sidecar_.health(); });
      if (failure.empty()) next_health = round + health_period;
    }
    if (failure.empty()) failure = failure_of([&] { report(status); });
    if (!failure.empty() && !failing) spdlog::warn("Agones, will retry: {}", failure);
    if (failure.empty() && failing) spdlog::info("Agones answers");
    failing = !failure.empty();
    round = std::max(round + round_period, Clock::now());
    sleep.wait_until(lock, stop, round, [] { return false; });
  }
}

void Agent::report(const Status& status) {
  const GameServer game_server = sidecar_.game_server();
  learn_addresses(game_server);
  const bool is_leaving =
      game_server.is_outdated || status.game.draining || service_.retiring_since();
  // Allocations select on this label, and so pass over a server that would refuse the room.
  if (const bool accepting = status.unready.empty() && !is_leaving; accepting != accepting_) {
    sidecar_.set_accepting(accepting);
    accepting_ = accepting;
  }
  // No sooner, or Agones might pick this very server for its rooms.
  if (evacuation_ && is_leaving && !game_server.is_accepting) evacuation_->begin();
  const bool counts_rooms = game_server.counters.contains("rooms");
  if (!reported_ready_ && !is_leaving) {
    sidecar_.ready();
    reported_ready_ = true;
    if (!counts_rooms) spdlog::warn("this GameServer has no counter called 'rooms'");
  }
  if (counts_rooms) count_rooms(game_server, is_leaving);
  const std::vector<RoomSummary> rooms = service_.runtime().rooms();
  if (game_server.counters.contains("seats")) count_seats(rooms, is_leaving);
  if (game_server.lists.contains("codes")) list_codes(rooms);
}

void Agent::learn_addresses(const GameServer& game_server) {
  if (game_server.address.empty() || game_server.address == address_) return;
  const ServeOptions& options = service_.options();
  if (options.advertise.empty()) service_.advertise(parse_host_and_port(game_server.address));
  if (!game_server.web_address.empty() && options.web.advertise.empty()) {
    service_.advertise_web(parse_host_and_port(game_server.web_address));
  }
  address_ = game_server.address;
  spdlog::info("Agones gives this server the address {}", address_);
}

void Agent::count_rooms(const GameServer& game_server, bool is_leaving) {
  // In this order, so that the count includes the allocation of each room in the tally.
  const RoomTally rooms = service_.room_tally();
  const Counter counter = sidecar_.rooms();
  const protocol::Time now = Clock::now();
  // One that is leaving keeps its capacity at its count. Or the autoscaler would take the free
  // places for its buffer, and start no new server.
  const Counter bounds{counter.count, is_leaving ? counter.count + rooms.open : counter.capacity};
  const std::int64_t difference = ledger_.due(bounds, rooms.opened, rooms.open, now);
  const std::int64_t count = counter.count + difference;
  if (count > counter.capacity) sidecar_.limit_rooms(count);
  if (difference != 0) {
    sidecar_.change_rooms(difference);
    ledger_.settle(difference);
  }
  const bool needed = counter.count > 0 || rooms.open > 0;
  if (is_leaving) {
    if (count < counter.capacity) sidecar_.limit_rooms(count);
    if (!needed) service_.drain();
    return;
  }

  // Agones never removes an Allocated server, and may remove a Ready one at any time.
  if (needed || game_server.state != "Allocated") last_needed_ = now;
  if (needed && game_server.state == "Ready") sidecar_.allocate();
  if (now - last_needed_ >= service_.options().limits.empty_room_timeout) sidecar_.ready();
}

void Agent::count_seats(const std::vector<RoomSummary>& rooms, bool is_leaving) {
  std::int64_t seats = 0;
  for (const RoomSummary& room : rooms) {
    if (is_leaving || !room.is_listed || room.openness.is_started || room.openness.is_locked)
      continue;
    seats += static_cast<std::int64_t>(room.capacity -
                                       std::min(room.players + room.held, room.capacity));
  }
  const Counter counter = sidecar_.seats();
  seats = std::min(seats, counter.capacity);
  if (seats != counter.count) sidecar_.set_seats(seats);
}

/// An allocation lists a code before its room has opened or arrived, so the list is never set
/// whole.
void Agent::list_codes(const std::vector<RoomSummary>& rooms) {
  const protocol::Time now = Clock::now();
  const std::set<std::string> listed = sidecar_.codes();
  std::set<std::string> open;
  for (const RoomSummary& room : rooms) open.insert(room.code);
  std::erase_if(code_deadlines_, [&](const auto& entry) { return !listed.contains(entry.first); });
  for (const std::string& code : open) code_deadlines_[code] = now;
  for (const std::string& code : listed) {
    code_deadlines_.try_emplace(code, now + service_.options().limits.empty_room_timeout);
    if (!open.contains(code) && now >= code_deadlines_[code]) sidecar_.remove_code(code);
  }
  for (const std::string& code : open) {
    if (!listed.contains(code)) sidecar_.add_code(code);
  }
}

void report_shutdown(const Sidecar& sidecar) {
  constexpr int attempts = 3;
  std::string failure;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    std::this_thread::sleep_for(attempt * std::chrono::milliseconds(200));
    failure = failure_of([&] { sidecar.shutdown(); });
    if (failure.empty()) return;
  }
  spdlog::warn("Agones was not told of the shutdown: {}", failure);
}

}  // namespace seamless::server::agones
