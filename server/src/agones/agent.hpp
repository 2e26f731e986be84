#pragma once

#include <optional>
#include <string>
#include <thread>

#include "agones/room_ledger.hpp"
#include "agones/sidecar.hpp"
#include "service/service.hpp"

namespace seamless::server::agones {

/// Keeps Agones told of this server, from a thread of its own. Whatever fails is tried again a
/// second later, and the game never waits for it.
class Agent {
 public:
  Agent(Sidecar sidecar, Service& service);

 private:
  void run(const std::stop_token& stop);
  void report(const Status& status);
  void count_rooms(const std::string& state);

  const Sidecar sidecar_;
  Service& service_;
  RoomLedger ledger_;
  std::string address_;
  std::optional<bool> accepting_;
  bool reported_ready_ = false;
  protocol::Time last_needed_ = protocol::Time::clock::now();
  std::jthread thread_;
};

/// Tells Agones that the pod may go. Tries a few times, and only logs a failure.
void report_shutdown(const Sidecar& sidecar);

}  // namespace seamless::server::agones
