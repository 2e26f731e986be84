#include "prediction/partial_world.hpp"

#include "sim/character/controller_state.hpp"

namespace seamless::client {
namespace {

sim::Buttons held_by(const sim::Thing& player) { return sim::ControllerState::of(player).buttons; }

/// For a player that steers with a stick, or whose buttons are not sent.
sim::Buttons with_steering(sim::Buttons buttons, const sim::Thing& player) {
  using namespace sim::button;
  const bool has_direction = ((held_by(player) | buttons) & (left | right)) != 0;
  if (has_direction || !player.has(sim::body_flag::steering)) return buttons;
  return buttons | (player.has(sim::body_flag::facing_left) ? left : right);
}

}  // namespace

void PartialWorld::restore(sim::Tick tick, std::span<const sim::Thing> bodies,
                           const sim::FieldTable& fields, const Tunings& tunings) {
  changes_.clear();
  unwanted_.clear();
  for (const sim::Thing& body : world_.bodies()) {
    if (find_body(bodies, body.id) == nullptr) unwanted_.push_back(body.id);
  }
  for (const sim::BodyId id : unwanted_) world_.remove(id);

  world_.set_tick(tick);
  world_.follow(fields);
  for (const sim::Thing& body : bodies) {
    if (const auto tuning = tunings.find(body.id); tuning != tunings.end()) {
      // Settings need a body to go to, and may move it by changing its size.
      if (world_.find(body.id) == nullptr) world_.restore(body);
      world_.set_player_settings(body.id, tuning->second);
    }
    world_.restore(body);
    if (body.is_player()) world_.set_buttons(body.id, with_steering(held_by(body), body));
  }
}

void PartialWorld::expect(sim::PlayerId id, const protocol::ComingButtons& buttons) {
  sim::Tick tick = world_.tick();
  for (const sim::Buttons each : buttons) {
    changes_.push_back({++tick, id, with_steering(each, *world_.find(id))});
  }
}

void PartialWorld::step(const sim::PlayerInput& input) {
  for (const Change& change : changes_) {
    if (change.tick == world_.tick() + 1) world_.set_buttons(change.player, change.buttons);
  }
  world_.set_input(player_, input);
  if (abilities_ != nullptr) abilities_->run(world_, player_, input);
  world_.step();
}

}  // namespace seamless::client
