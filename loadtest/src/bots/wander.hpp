#pragma once

#include <seamless/sim/random.hpp>

#include "bots/behaviour.hpp"

namespace seamless::loadtest {

/// Runs one way for 1 to 4 s, turns at walls, and holds jump for 0.3 s about once a second.
/// It needs no level: a wall is whatever stops it.
class Wander : public Behaviour {
 public:
  /// It holds the `extra` buttons for 0.5 s from near the top of each jump.
  explicit Wander(std::uint64_t seed, sim::Buttons extra = 0);

  void hear(const protocol::Message& message, Tally& tally) override;
  void see(const client::Snapshot& snapshot, const sim::Body& self) override;
  sim::Buttons buttons(sim::Tick tick) override;

 private:
  sim::Tick ticks(double seconds) const;
  void restart(sim::Tick tick);
  void turn(sim::Tick tick);

  sim::Random random_;
  sim::Buttons extra_;
  int tick_rate_ = 60;
  float run_speed_ = 10;
  bool rightwards_;
  bool blocked_ = false;
  /// When it was last seen on the ground.
  sim::Tick grounded_at_ = 0;
  sim::Tick seen_at_ = 0;
  sim::Tick asked_at_ = 0;
  sim::Tick turned_at_ = 0;
  sim::Tick turn_due_ = 0;
  sim::Tick jumped_at_ = 0;
  sim::Tick jump_due_ = 0;
};

}  // namespace seamless::loadtest
