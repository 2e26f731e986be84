#include "sim/world/crates.hpp"

#include <utility>

#include <box2d/b2_contact.h>

#include "sim/world/fixtures.hpp"
#include "sim/world/memory.hpp"
#include "sim/world/placement.hpp"

namespace seamless::sim {
namespace {

/// Things this close may be touching, or be about to.
constexpr float near_m = 0.1F;

void load(Scene& scene, std::uint32_t index) {
  BodyState& state = scene.crate_state(index);
  set_flag(state, body_flag::grounded, false);
  scene.crates[index].body = scene.stage.add(state);
  scene.live_crates.push_back(index);
}

void unload(Scene& scene, std::uint32_t index) {
  b2Body*& body = scene.crates[index].body;
  if (body == nullptr) return;
  scene.stage.remove(std::exchange(body, nullptr));
  std::erase(scene.live_crates, index);
}

void stop_watching(Scene& scene, std::uint32_t index) {
  std::erase_if(scene.watches, [index](Watch watch) { return watch.crate == index; });
}

void watch_platforms(Scene& scene, std::uint32_t index) {
  const Box area = scene.crate_bounds[index].grown(near_m);
  for (std::uint32_t platform = 0; platform < scene.platforms.count(); ++platform) {
    if (scene.platforms.range(platform).overlaps(area)) scene.watches.push_back({index, platform});
  }
}

/// Follows the insertion or removal of the crate at `index`.
void renumber(Scene& scene, std::uint32_t index, int change) {
  for (std::uint32_t& live : scene.live_crates) live += live >= index ? change : 0;
  for (Watch& watch : scene.watches) watch.crate += watch.crate >= index ? change : 0;
  scene.forget_vicinities();
}

void need(Scene& scene, std::uint32_t index) {
  CrateActor& crate = scene.crates[index];
  if (crate.needed) return;
  // Box2D finds no contacts for a body that is made asleep, so it is made awake.
  if (crate.body == nullptr) load(scene, index);
  crate.needed = true;
  scene.worklist.push_back(index);
}

/// Returns the greatest speed among the awake crates and the platforms that come near a crate.
float need_moving_crates(Scene& scene) {
  float fastest = 0;
  for (const std::uint32_t index : scene.live_crates) {
    const b2Body& body = *scene.crates[index].body;
    if (!body.IsAwake()) continue;
    need(scene, index);
    const float spin = std::abs(body.GetAngularVelocity()) * length(scene.crate_state(index).size);
    fastest = std::max(fastest, body.GetLinearVelocity().Length() + spin / 2);
  }
  for (const Watch watch : scene.watches) {
    const Box& swept = scene.platforms.pose(watch.platform, scene.tick).swept;
    if (!swept.overlaps(scene.crate_bounds[watch.crate].grown(near_m))) continue;
    need(scene, watch.crate);
    fastest = std::max(fastest, scene.level().platforms[watch.platform].speed);
  }
  return fastest;
}

struct ContactCount {
  /// With what never moves.
  std::size_t scenery = 0;
  std::size_t other = 0;
};

ContactCount count_contacts(const b2Body& body) {
  ContactCount count;
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
    ++(edge->other->GetType() == b2_staticBody ? count.scenery : count.other);
  }
  return count;
}

/// Box2D would wait half a second to be sure, which is most of the time that crates are awake.
bool has_stopped(const b2Body& body, Vec2 previous_position) {
  constexpr float still = 1e-3F;
  if (body.GetLinearVelocity().Length() > still || std::abs(body.GetAngularVelocity()) > still ||
      length(from_box2d(body.GetPosition()) - previous_position) > rounding_m) {
    return false;
  }
  const ContactCount contacts = count_contacts(body);
  return contacts.scenery > 0 && contacts.other == 0;
}

void bounce(Scene& scene, b2Body& body) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if (!contact.IsTouching() || !contact.IsEnabled()) continue;
    const bool second = contact.GetFixtureB()->GetBody() == &body;
    b2Fixture& other = second ? *contact.GetFixtureA() : *contact.GetFixtureB();
    if (other.GetFilterData().categoryBits != category::terrain) continue;
    const Piece& piece = scene.level().terrain[other.GetUserData().pointer];
    if (piece.role != Role::bounce) continue;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const b2Vec2 normal = second ? manifold.normal : -manifold.normal;
    const float lacking = piece.speed - b2Dot(body.GetLinearVelocity(), normal);
    if (normal.y > 0.5F && lacking > 0) {
      body.SetLinearVelocity(body.GetLinearVelocity() + lacking * normal);
    }
  }
}

void read_back(Scene& scene, std::uint32_t index) {
  b2Body& body = *scene.crates[index].body;
  BodyState& state = scene.crate_state(index);
  if (body.IsAwake()) bounce(scene, body);
  if (body.IsAwake() && has_stopped(body, state.position)) body.SetAwake(false);
  state.position = from_box2d(body.GetPosition());
  state.velocity = limited(from_box2d(body.GetLinearVelocity()));
  if (state.velocity != from_box2d(body.GetLinearVelocity())) {
    body.SetLinearVelocity(to_box2d(state.velocity));
  }
  state.angle = std::remainder(body.GetAngle(), 2 * b2_pi);
  set_flag(state, body_flag::grounded, !body.IsAwake());
  scene.crate_bounds[index] = bounds_of(state);
}

/// Deals with a crate that has left the level, been squeezed into terrain, or come out of it.
void keep_in_play(Scene& scene, std::uint32_t index) {
  BodyState& state = scene.crate_state(index);
  if (scene.is_lost(state)) {
    send_crate_home(scene, index);
  } else if (!state.has(body_flag::passing_through)) {
    // Only the core is tested, since that finds nothing to test for a crate on a floor.
    Body core = state;
    const float skin = std::min({2 * near_m, state.size.x / 2, state.size.y / 2});
    core.size -= {skin, skin};
    if (depth_in_scenery(scene, core) > 0) find_room_for_crate(scene, index);
  } else if (!Memory::of(state).has(Memory::ghost) && depth_in_scenery(scene, state) <= graze_m) {
    set_flag(state, body_flag::passing_through, false);
    reload_crate(scene, index);
  }
}

/// Takes out the crates that were not needed. Removing one wakes its neighbours, which is why
/// they were chosen beforehand.
void put_to_rest(Scene& scene) {
  const std::size_t resting = std::erase_if(scene.live_crates, [&](std::uint32_t index) {
    CrateActor& crate = scene.crates[index];
    if (crate.needed) return false;
    scene.stage.remove(std::exchange(crate.body, nullptr));
    stop_watching(scene, index);
    watch_platforms(scene, index);
    return true;
  });
  if (resting > 0) scene.forget_vicinities();
}

}  // namespace

BodyState& insert_crate(Scene& scene, const BodyState& state) {
  const std::size_t slot = scene.slot_for(state.id);
  const auto index = static_cast<std::uint32_t>(slot - scene.players.size());
  if (index < scene.crates.size()) renumber(scene, index, 1);
  scene.states.insert(scene.states.begin() + slot, state);
  scene.crates.insert(scene.crates.begin() + index,
                      {.home = state.position, .home_angle = state.angle});
  scene.crate_bounds.insert(scene.crate_bounds.begin() + index, Box{});
  reload_crate(scene, index);
  return scene.states[slot];
}

void erase_crate(Scene& scene, std::uint32_t index) {
  const Box vacated = scene.crate_bounds[index];
  unload(scene, index);
  stop_watching(scene, index);
  scene.states.erase(scene.states.begin() + scene.players.size() + index);
  scene.crates.erase(scene.crates.begin() + index);
  scene.crate_bounds.erase(scene.crate_bounds.begin() + index);
  renumber(scene, index, -1);
  wake_crates_near(scene, vacated);
}

void reload_crate(Scene& scene, std::uint32_t index) {
  const BodyState& state = scene.crate_state(index);
  unload(scene, index);
  stop_watching(scene, index);
  scene.crate_bounds[index] = bounds_of(state);
  if (state.has(body_flag::grounded)) {
    watch_platforms(scene, index);
    scene.forget_vicinities();
  } else {
    load(scene, index);
  }
}

b2Body& wake_crate(Scene& scene, std::uint32_t index) {
  if (scene.crates[index].body == nullptr) load(scene, index);
  b2Body& body = *scene.crates[index].body;
  body.SetAwake(true);
  return body;
}

void wake_crates_near(Scene& scene, const Box& area) {
  for (std::uint32_t index = 0; index < scene.crates.size(); ++index) {
    if (scene.crate_bounds[index].overlaps(area.grown(near_m))) wake_crate(scene, index);
  }
}

void find_room_for_crate(Scene& scene, std::uint32_t index) {
  BodyState& state = scene.crate_state(index);
  set_flag(state, body_flag::grounded, false);
  if (find_room(scene, state)) {
    reload_crate(scene, index);
  } else {
    send_crate_home(scene, index);
  }
}

void send_crate_home(Scene& scene, std::uint32_t index) {
  BodyState& state = scene.crate_state(index);
  state.position = scene.crates[index].home;
  state.angle = scene.crates[index].home_angle;
  state.velocity = {};
  state.flags &= body_flag::frozen;
  state.motor = {};
  ++state.warps;
  insist_on_room(scene, state);
  scene.raise(EventType::respawn, state);
  // One that starts outside the level would be lost again at every tick.
  set_flag(state, body_flag::grounded, scene.is_lost(state));
  reload_crate(scene, index);
}

void weigh_on_crate(Scene& scene, std::uint32_t index, const Body& player) {
  const Box& crate = scene.crate_bounds[index];
  const Box feet = Box::around(player.position, player.size);
  const float x = (std::max(crate.min.x, feet.min.x) + std::min(crate.max.x, feet.max.x)) / 2;
  const Body beneath{.position = {x, crate.min.y - seam_height_m}};
  const auto holds_up = [&](const Box& other) { return other.contains(bounds_of(beneath)); };
  if (depth_in_scenery(scene, beneath) >= 0 ||
      std::any_of(scene.crate_bounds.begin(), scene.crate_bounds.end(), holds_up)) {
    return;
  }
  b2Body& body = wake_crate(scene, index);
  // The player's inertia does not act on the crate, so a light one would be shot away.
  const float mass = std::min(player.size.x * player.size.y, 2 * body.GetMass());
  const float weight = mass * scene.settings.physics.gravity;
  body.ApplyLinearImpulse({0, -weight * scene.dt}, {x, feet.min.y}, false);
}

std::size_t need_crates(Scene& scene, const Box& area) {
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < scene.crates.size(); ++index) {
    if (!overlap(scene.crate_bounds[index], area)) continue;
    need(scene, index);
    ++count;
  }
  return count;
}

Demands prepare_crates(Scene& scene, Demands demands) {
  float fastest = std::max(demands.fastest, need_moving_crates(scene));
  if (!scene.worklist.empty()) {
    fastest += scene.settings.physics.gravity * scene.dt;
    demands.any = true;
  }
  demands.fastest = fastest = std::min(fastest, 2 * max_speed_m_s);

  // Any of them may be hit, and then go as fast as what hit it. The list grows meanwhile.
  std::size_t next = 0;
  while (next < scene.worklist.size()) {
    const std::uint32_t index = scene.worklist[next++];
    const Box reach = scene.crate_bounds[index].grown(near_m + fastest * scene.dt);
    const std::size_t neighbours =
        scene.stage.need(reach, scene.tick) + need_crates(scene, reach) - 1;
    b2Body& body = *scene.crates[index].body;
    const BodyState& state = scene.crate_state(index);
    body.SetBullet(length(state.velocity) * scene.dt > std::min(state.size.x, state.size.y) / 4);
    const bool tumbles = std::abs(body.GetAngularVelocity()) > 0.5F;
    demands.continuous = demands.continuous || tumbles || neighbours > count_contacts(body).scenery;
  }
  put_to_rest(scene);
  return demands;
}

void finish_crates(Scene& scene) {
  for (const std::uint32_t index : scene.worklist) read_back(scene, index);
  for (const std::uint32_t index : scene.worklist) {
    scene.crates[index].needed = false;
    if (scene.crates[index].body->IsAwake()) keep_in_play(scene, index);
  }
  scene.worklist.clear();
}

}  // namespace seamless::sim
