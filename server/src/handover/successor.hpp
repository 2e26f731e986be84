#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "config/serve_options.hpp"
#include "handover/arrivals.hpp"

namespace seamless::server::handover {

/// `serve --replace`: takes the rooms of the server that has these ports, before it has a gate of
/// its own to put them in.
class Successor final : private Target {
 public:
  /// Returns once the game's ports are free. Throws std::runtime_error if the other server keeps
  /// its rooms.
  Successor(const ServeOptions& options, Games games, Rebuild::Record record);

  /// False if there was no server to replace.
  bool has_replaced() const { return has_replaced_; }
  /// Before the gate hears its first client.
  void move_in(Gate& gate);

 private:
  Reply describe() const override { return {.has_web = options_.web.address.has_value()}; }
  std::unique_ptr<Rebuild> start_rebuild(protocol::Replay journal) const override;
  bool is_stopping() const override { return false; }
  std::string objection(const Roster& /*roster*/) override { return {}; }
  std::string hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) override;
  void settle(const Request& request) override;

  const ServeOptions& options_;
  Games games_;
  Rebuild::Record record_;
  bool has_replaced_ = false;
  std::mutex mutex_;
  std::vector<std::pair<Roster, std::shared_ptr<RebuiltMatch>>> rooms_;
  std::vector<UsedTicket> used_tickets_;
};

/// Calls `bind` until it no longer throws std::system_error, or for ten seconds.
void wait_for_port(const std::function<void()>& bind);

}  // namespace seamless::server::handover
