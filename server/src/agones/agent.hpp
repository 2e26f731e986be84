#pragma once

#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "agones/evacuation.hpp"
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
  void learn_addresses(const GameServer& game_server);
  void count_rooms(const GameServer& game_server, bool is_leaving);
  void count_seats(const std::vector<RoomSummary>& rooms, bool is_leaving);
  void list_codes(const std::vector<RoomSummary>& rooms);

  const Sidecar sidecar_;
  Service& service_;
  RoomLedger ledger_;
  /// When each code in Agones's list is to be taken out, unless a room has it then.
  std::map<std::string, protocol::Time> code_deadlines_;
  std::string address_;
  std::optional<bool> accepting_;
  bool reported_ready_ = false;
  protocol::Time last_needed_ = protocol::Time::clock::now();
  /// None without `--fleet-lobby`.
  std::optional<Evacuation> evacuation_;
  std::jthread thread_;
};

/// Tells Agones that the pod may go. Tries a few times, and only logs a failure.
void report_shutdown(const Sidecar& sidecar);

}  // namespace seamless::server::agones
