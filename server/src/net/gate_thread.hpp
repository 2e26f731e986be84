#pragma once

#include <cstddef>

#include "core/gate/gate.hpp"
#include "net/game_port.hpp"
#include "net/worker.hpp"

namespace seamless::server {

/// Gives the gate its thread, socket and clocks.
class GateThread {
 public:
  GateThread(const HostOptions& options, PortGroup& port, Relay& relay, PostOrder post);

  /// Before `start`.
  void prepare(const std::function<void(Gate&)>& job);
  void start();
  /// As `call`, with no limit on the wait, so that the job may refer to what its caller has.
  void run(const std::function<void(Gate&)>& job);
  /// Takes no more datagrams, though it goes on reading the shards' reports.
  void stop_admitting();
  void stop() { worker_.stop(); }

  void post(Report report);
  /// Runs `job(gate)` on its thread, and waits for the result.
  template <typename Job>
  auto call(Job job) {
    return worker_.call([this, job] { return job(gate_); });
  }
  /// Brings `stats` up to date at once. Once it runs, only from a `call`.
  void publish();
  /// All but the shards' part.
  ServerStats stats() const { return stats_.get(); }

 private:
  Worker::Wake work();

  /// What other threads queue for it makes no socket readable.
  bool has_queued_arrivals_;
  bool is_admitting_ = true;
  GamePort port_;
  Gate gate_;
  protocol::Time sweep_at_;
  Published<ServerStats> stats_;
  Worker worker_;
};

}  // namespace seamless::server
