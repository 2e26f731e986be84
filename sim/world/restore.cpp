// The parts of a World with which a client puts it into a state that the server has sent.
#include <utility>

#include "sim/character/controller_state.hpp"
#include "sim/world/argument_checks.hpp"
#include "sim/world/systems.hpp"

namespace seamless::sim {

void World::predict_for(PlayerId id) {
  systems_->device_triggers.act_only_for(id);
  systems_->has_sensors = systems_->reports_contacts = false;
}

void World::restore(const Thing& state) {
  Thing restored = state;
  restored.motion = Motion::free;
  restored.outline = nullptr;
  if (state.is_player() || state.class_id != crate_class) {
    require(classes()->describe(restored), "a body's class must be one of the room's");
  }
  check_body(restored);
  // The leeway is for a snapshot's rounding.
  if (length(state.velocity) > max_speed_m_s + 0.5F) restored.velocity = limited(state.velocity);
  if (state.is_player()) return restore_player(restored);
  require(restored.motion != Motion::controlled, "a walker cannot be restored");

  Thing* thing = systems_->things.find(state.id);
  if (thing == nullptr) return systems_->free_bodies.adopt(systems_->things.add_copy(restored));
  const Thing old = std::exchange(*thing, restored);
  if (old.generation != restored.generation || old.class_id != restored.class_id ||
      old.size != restored.size) {
    systems_->dynamics.free_bodies().reload(state.id);
  } else if (old != restored) {
    systems_->dynamics.free_bodies().rewind(state.id);
  }
}

void World::restore_player(Thing restored) {
  Thing* thing = systems_->things.find(restored.id);
  if (thing == nullptr) {
    thing = &systems_->things.add_copy(restored);
    systems_->characters.add(restored.id);
  }
  // A snapshot rounds the size too, and the settings know it exactly.
  const PlayerSettings& settings = systems_->characters[restored.id].settings;
  const Vec2 size{settings.width, settings.height};
  if (within(restored.size - size, 0.02F)) restored.size = size;
  restored.angle = restored.spin = 0;
  recover_precision(restored);
  *thing = restored;
}

void World::set_tick(Tick tick) {
  systems_->scenery.tick = tick;
  systems_->devices.settle();
}

void World::follow(const FieldTable& source) {
  systems_->fields.follow(source);
  systems_->devices.settle();
}

}  // namespace seamless::sim
