#include "agones/agent.hpp"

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
    : sidecar_(sidecar),
      service_(service),
      ledger_(service.options().limits.empty_room_timeout),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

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
  if (!game_server.address.empty() && game_server.address != address_) {
    if (service_.options().advertise.empty()) {
      service_.advertise(parse_host_and_port(game_server.address));
    }
    address_ = game_server.address;
    spdlog::info("Agones gives this server the address {}", address_);
  }
  // Allocations select on this label, and so pass over a server that would refuse the room.
  if (const bool accepting = status.unready.empty(); accepting != accepting_) {
    sidecar_.set_label("accepting", accepting ? "true" : "false");
    accepting_ = accepting;
  }
  if (!reported_ready_ && !status.game.draining) {
    sidecar_.ready();
    reported_ready_ = true;
    if (!game_server.counts_rooms) spdlog::warn("this GameServer has no counter called 'rooms'");
  }
  if (game_server.counts_rooms) count_rooms(game_server.state);
}

void Agent::count_rooms(const std::string& state) {
  // In this order, so that the count includes the allocation of each room in the tally.
  const RoomTally rooms = service_.room_tally();
  const Counter counter = sidecar_.rooms();
  const protocol::Time now = Clock::now();
  if (const std::int64_t difference = ledger_.due(counter, rooms.opened, rooms.open, now)) {
    sidecar_.change_rooms(difference);
    ledger_.settle(difference);
  }

  // Agones never removes an Allocated server, and may remove a Ready one at any time.
  const bool needed = counter.count > 0 || rooms.open > 0;
  if (needed || state != "Allocated") last_needed_ = now;
  if (needed && state == "Ready") sidecar_.allocate();
  if (now - last_needed_ >= service_.options().limits.empty_room_timeout) sidecar_.ready();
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
