#pragma once

#include <optional>
#include <vector>

#include <seamless/sim/race.hpp>

#include "bots/atlas.hpp"
#include "bots/wander.hpp"

namespace seamless::loadtest {

/// Runs through the checkpoints to the goal, in a race or in any other mode. It stands still
/// until the level has been mapped, and wanders where there is no goal or after reaching it.
class Racer : public Behaviour {
 public:
  Racer(Atlas& atlas, std::uint64_t seed) : atlas_(atlas), seed_(seed), wander_(seed) {}

  void hear(const protocol::Message& message, Tally& tally) override;
  void see(const client::Snapshot& snapshot, const sim::Body& self) override;
  void prepare(client::Connection& connection, protocol::Time now) override;
  sim::Buttons buttons(sim::Tick tick) override;

 private:
  void follow_event(const sim::Event& event, Tally& tally);
  void finish(Tally& tally);

  Atlas& atlas_;
  std::uint64_t seed_;
  Wander wander_;
  sim::PlayerId player_ = sim::no_body;
  sim::RaceState race_;
  bool has_ever_finished_ = false;
  std::vector<sim::Body> bodies_;

  /// All that a new stage begins afresh.
  struct Round {
    protocol::Stage stage;
    std::optional<Atlas::Chart> chart;
    std::optional<navigation::Pilot> pilot;
    /// The connection's, for the pilot.
    const sim::FieldTable* fields = nullptr;
    std::uint32_t checkpoints = 0;
    bool has_finished = false;
  };
  std::optional<Round> round_;
};

}  // namespace seamless::loadtest
