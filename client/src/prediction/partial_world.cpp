#include "prediction/partial_world.hpp"

namespace seamless::client {
namespace {

sim::Buttons guess_buttons(const sim::Body& player) {
  if (!player.has(sim::body_flag::steering)) return 0;
  return player.has(sim::body_flag::facing_left) ? sim::button::left : sim::button::right;
}

}  // namespace

void PartialWorld::restore(sim::Tick tick, std::span<const sim::Thing> bodies,
                           const sim::FieldTable& fields, const Tunings& tunings) {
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
    if (body.is_player()) world_.set_buttons(body.id, guess_buttons(body));
  }
}

void PartialWorld::step(const sim::PlayerInput& input) {
  world_.set_input(player_, input);
  if (abilities_ != nullptr) abilities_->run(world_, player_, input);
  world_.step();
}

}  // namespace seamless::client
