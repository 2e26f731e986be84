#pragma once

#include <optional>
#include <span>
#include <vector>

#include <seamless/client/internal/connection.hpp>

#include "prediction/input_log.hpp"
#include "prediction/partial_world.hpp"

namespace seamless::client {

/// How far a reconciliation moved a body's present state.
struct Correction {
  sim::BodyId body = sim::no_body;
  sim::Vec2 moved;
  float turned = 0;
  /// It is the other side of a teleport or respawn from where it was thought to be.
  bool warped = false;
};

/// Runs the local player, and what it may touch, from the newest snapshot to the newest input.
class Predictor {
 public:
  /// With no snapshot for this long the player stands still, sooner than run far and snap back.
  static constexpr int horizon_s = 2;

  Predictor(const sim::SharedLevel& level, const sim::Settings& settings, sim::PlayerId player,
            sim::SharedClasses classes = {}, OwnAbilities* abilities = nullptr);

  /// As `Game::reconcile`. `fields` are the snapshot's, in the same table each time.
  std::optional<float> reconcile(const Snapshot& snapshot, const sim::FieldTable& fields,
                                 const InputLog& inputs);
  /// Simulates the inputs that it has not yet, and adds the player's own moves to `events`.
  void advance(const InputLog& inputs, std::vector<sim::Event>& events);
  void tune(const Tunings& tunings);

  /// Null while the player has no body.
  const sim::Thing* player() const;
  sim::Tick tick() const { return world_->tick(); }
  std::span<const sim::Thing> bodies() const;
  /// The bodies at the next tick, if this is its input.
  std::span<const sim::Thing> preview(const sim::PlayerInput& input);
  /// Fields and devices at `tick()`.
  sim::StateView view() const { return world_->view(); }
  /// What the player is foreseen to do to devices, and to emit, after the newest snapshot.
  std::span<const sim::Event> foreseen_events() const { return foreseen_events_; }
  /// Those of the last reconciliation.
  std::span<const Correction> corrections() const { return corrections_; }

 private:
  /// What was predicted for one tick.
  struct Moment {
    Things bodies;
    std::uint64_t fields_hash = 0;
  };

  bool can_step() const { return tick() < confirmed_tick_ + horizon_; }
  Moment& history_at(sim::Tick tick) { return history_[tick % history_.size()]; }
  void step(const InputLog& inputs);
  void confirm_bodies(const Snapshot& snapshot, const protocol::Entity& own, sim::Tick present);
  void simulate_again(sim::Tick present, const sim::FieldTable& fields, const InputLog& inputs);
  float note_corrections();

  sim::SharedLevel level_;
  sim::PlayerId player_;
  OwnAbilities* abilities_;
  sim::Tick horizon_;
  Tunings tunings_;
  bool retuned_ = false;

  PartialWorld world_;
  bool running_ = false;
  sim::Tick confirmed_tick_ = 0;
  /// From the confirmed tick on.
  std::vector<Moment> history_;
  std::vector<sim::Event> foreseen_events_;
  std::vector<Correction> corrections_;

  /// A world of its own, so that a tick that never happens leaves no trace in Box2D's contacts.
  std::optional<PartialWorld> preview_;
  std::optional<sim::PlayerInput> previewed_input_;

  // Kept for their capacity.
  std::vector<const protocol::Entity*> chosen_;
  Things confirmed_;
  Things before_;
};

}  // namespace seamless::client
