// What holds for every world between two steps, whatever its level and whatever was asked of it.
#include <algorithm>

#include "sim/character/controller_state.hpp"
#include "sim/dynamics/fixtures.hpp"
#include "sim/world/systems.hpp"

namespace seamless::sim {
namespace {

const char* check_numbers(const Thing& thing) {
  if (!is_finite(thing.position) || !is_finite({thing.angle, thing.spin})) {
    return "a pose or a spin is not finite";
  }
  if (!(length(thing.velocity) <= max_speed_m_s + 1)) return "a thing is over the speed limit";
  if (!(thing.size.x > 0 && thing.size.y > 0)) return "a thing has no size";
  return nullptr;
}

const char* check_character(const Thing& thing) {
  if (thing.motion != Motion::controlled) return "a character's thing is not controlled";
  if (thing.angle != 0 || thing.spin != 0) return "a character is not upright";
  if (!has_mark(thing, ControllerState::precise)) return "a character's low bits are not kept";
  return nullptr;
}

const char* check_free_body(const Thing& thing, const FreeBodies& bodies) {
  if (bodies.bounds(thing.id) != bounds_of(thing)) return "a free body's bounds are out of date";
  const b2Body* body = bodies.body(thing.id);
  if (body != nullptr && from_box2d(body->GetPosition()) != thing.position) {
    return "Box2D has a free body somewhere else";
  }
  return nullptr;
}

}  // namespace

const char* World::broken_invariant() const {
  const ThingStore& things = systems_->things;
  const FreeBodies& bodies = systems_->dynamics.free_bodies();
  std::size_t controlled = 0;
  std::size_t loaded = 0;
  for (const Thing& thing : things.all()) {
    if (things.find(thing.thing_id()) != &thing) return "an id does not lead to its thing";
    if (&thing != things.all().data() && (&thing - 1)->id >= thing.id) return "ids do not ascend";
    if (const char* broken = check_numbers(thing)) return broken;
    if (thing.motion == Motion::controlled) {
      ++controlled;
    } else if (const char* broken = check_free_body(thing, bodies)) {
      return broken;
    }
    loaded += bodies.body(thing.id) != nullptr ? 1 : 0;
  }

  const auto characters = systems_->characters.all();
  if (characters.size() != controlled) return "a controlled thing has no character";
  for (const Character& character : characters) {
    const Thing* thing = things.find(character.id);
    if (thing == nullptr) return "a character has no thing";
    if (const char* broken = check_character(*thing)) return broken;
  }
  if (bodies.loaded().size() != loaded) return "the list of loaded bodies is wrong";
  const auto is_stale = [&](FreeBodies::Watch watch) { return things.find(watch.id) == nullptr; };
  if (std::ranges::any_of(bodies.watches(), is_stale)) return "a removed body is still watched";
  if (!systems_->dynamics.has_no_stray_body()) return "Box2D holds a body that belongs to nothing";
  return nullptr;
}

}  // namespace seamless::sim
