#include "sim/world/stage.hpp"

#include <algorithm>

#include <box2d/b2_contact.h>
#include <box2d/b2_fixture.h>

#include "sim/world/fixtures.hpp"

namespace seamless::sim {
namespace {

constexpr int velocity_iterations = 8;
/// Enough while no crate is near another, and no player can press on another.
constexpr int few_velocity_iterations = 4;
constexpr int position_iterations = 3;
/// Stacks of crates sag when they are solved less often than this.
constexpr float least_solver_rate = 60;
constexpr float ice_friction = 0.001F;
/// Saves loading a piece again and again for a body that comes and goes.
constexpr std::uint64_t linger_steps = 8;

/// Box2D fills a global table, without a lock, when the first contact is made.
bool make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  const b2PolygonShape shape = body_shape({1, 1});
  world.CreateBody(&definition)->CreateFixture(&shape, 1);
  world.CreateBody(&definition)->CreateFixture(&shape, 1);
  world.Step(1, 1, 1);
  return true;
}

b2Fixture* add_scenery(b2Body& body, const Polygon& polygon, b2FixtureDef definition) {
  const b2PolygonShape shape = scenery_shape(polygon);
  definition.shape = &shape;
  definition.filter.maskBits = category::bodies;
  return body.CreateFixture(&definition);
}

}  // namespace

Stage::Stage(const CompiledLevel& level, const Settings& settings, Platforms& platforms)
    : level_(level),
      settings_(settings),
      platforms_(platforms),
      filter_(level.level.terrain, settings.physics.ghost_filter),
      world_({0, -settings.physics.gravity}) {
  [[maybe_unused]] static const bool table_filled = make_first_contact();
  const b2BodyDef definition;
  terrain_body_ = world_.CreateBody(&definition);
  world_.SetContactListener(&filter_);
  world_.SetAutoClearForces(false);
  pieces_.reserve(64);
  platform_bodies_.reserve(8);
  found_.reserve(64);
}

b2Body* Stage::add(const Body& body) {
  b2BodyDef definition;
  definition.type = body.has(body_flag::frozen) ? b2_staticBody : b2_dynamicBody;
  definition.position = to_box2d(body.position);
  definition.angle = body.angle;
  definition.linearVelocity = to_box2d(body.velocity);
  // The controller integrates a player's gravity exactly, which Box2D's steps would not.
  definition.gravityScale = body.is_player() ? 0 : 1;
  definition.fixedRotation = body.is_player();
  definition.awake = !body.is_player();

  b2Body* made = world_.CreateBody(&definition);
  if (!body.is_player()) set_contacts(*made, body, category::bodies | category::scenery);
  return made;
}

void Stage::set_contacts(b2Body& target, const Body& body, std::uint16_t categories) const {
  if (body.has(body_flag::passing_through)) categories &= category::bodies;
  if (b2Fixture* old = target.GetFixtureList()) {
    if (old->GetFilterData().maskBits == categories) return;
    target.DestroyFixture(old);
  }
  // With no fixture, it costs the broad phase nothing.
  if (categories == 0) return;
  const b2PolygonShape shape = body_shape(body.size);
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.userData.pointer = body.id;
  fixture.density = body.is_player() ? 1 : settings_.physics.crate_density;
  fixture.friction = body.is_player() ? 0 : settings_.physics.crate_friction;
  fixture.filter.categoryBits = body.is_player() ? category::player : category::crate;
  fixture.filter.maskBits = categories;
  target.CreateFixture(&fixture);
}

template <typename Thing, typename Load>
void Stage::keep(std::vector<Loaded<Thing>>& list, std::uint32_t index, Load load) {
  auto place = std::partition_point(list.begin(), list.end(),
                                    [index](const auto& loaded) { return loaded.index < index; });
  if (place == list.end() || place->index != index) place = list.insert(place, {index, 0, load()});
  place->needed_step = steps_;
}

std::size_t Stage::need(const Box& area, Tick tick) {
  level_.terrain_index.query(area, found_);
  std::size_t shapes = found_.size();
  for (const std::uint32_t index : found_) keep(pieces_, index, [&] { return load_piece(index); });
  for (std::uint32_t index = 0; index < platforms_.count(); ++index) {
    if (platforms_.range(index).overlaps(area) &&
        platforms_.pose(index, tick).swept.overlaps(area)) {
      keep(platform_bodies_, index, [&] { return load_platform(index); });
      shapes += level_.level.platforms[index].shapes.size();
    }
  }
  return shapes;
}

b2Fixture* Stage::load_piece(std::uint32_t index) {
  const Piece& piece = level_.level.terrain[index];
  b2FixtureDef definition;
  definition.userData.pointer = index;
  definition.friction = piece.role == Role::ice ? ice_friction : settings_.physics.crate_friction;
  definition.filter.categoryBits =
      piece.role == Role::one_way ? category::one_way : category::terrain;
  return add_scenery(*terrain_body_, piece.shape, definition);
}

b2Body* Stage::load_platform(std::uint32_t index) {
  const Platform& platform = level_.level.platforms[index];
  b2BodyDef body_definition;
  body_definition.type = b2_kinematicBody;
  b2Body* body = world_.CreateBody(&body_definition);
  b2FixtureDef definition;
  definition.friction = settings_.physics.crate_friction;
  definition.filter.categoryBits = platform.one_way ? category::one_way : category::platform;
  for (const Polygon& shape : platform.shapes) add_scenery(*body, shape, definition);
  return body;
}

void Stage::unload_unneeded() {
  std::erase_if(pieces_, [this](const auto& piece) {
    if (steps_ - piece.needed_step < linger_steps) return false;
    terrain_body_->DestroyFixture(piece.thing);
    return true;
  });
  std::erase_if(platform_bodies_, [this](const auto& platform) {
    if (platform.needed_step == steps_) return false;
    world_.DestroyBody(platform.thing);
    return true;
  });
}

void Stage::drive_platforms(Tick tick) {
  for (const auto& platform : platform_bodies_) {
    const Platforms::Pose& pose = platforms_.pose(platform.index, tick);
    b2Body& body = *platform.thing;
    if (length(from_box2d(body.GetPosition()) - pose.from) > b2_linearSlop / 10) {
      body.SetTransform(to_box2d(pose.from), 0);
    }
    body.SetLinearVelocity(to_box2d((pose.to - pose.from) * settings_.tick_rate));
  }
}

void Stage::add_to(Footprint& footprint) const {
  // All but the two ends of a b2World is scratch space that a small room never reaches.
  constexpr std::size_t end_bytes = 1280;
  footprint.add_bytes(&world_, end_bytes);
  footprint.add_bytes(reinterpret_cast<const char*>(&world_ + 1) - end_bytes, end_bytes);
  footprint.add(pieces_);
  footprint.add(found_.data());
  for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    footprint.add(body);
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      footprint.add(fixture);
      footprint.add(static_cast<const b2PolygonShape*>(fixture->GetShape()));
    }
  }
  for (const b2Contact* contact = world_.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    footprint.add(contact);
  }
}

void Stage::step(Tick tick, const Demands& demands) {
  unload_unneeded();
  ++steps_;
  if (!demands.any) return;

  drive_platforms(tick);
  float fastest = demands.fastest;
  for (const auto& platform : platform_bodies_) {
    fastest = std::max(fastest, level_.level.platforms[platform.index].speed);
  }
  // Box2D slows down whatever would move further than b2_maxTranslation in one step.
  const float rate =
      fastest > 0 ? std::max(least_solver_rate, fastest / (0.95F * b2_maxTranslation)) : 1;
  const int substeps = static_cast<int>(std::ceil(rate / settings_.tick_rate));
  const bool simple = !demands.continuous && !settings_.player.collide;
  const int iterations = simple ? few_velocity_iterations : velocity_iterations;
  world_.SetContinuousPhysics(demands.continuous);
  for (int substep = 0; substep < substeps; ++substep) {
    world_.Step(1.0F / (settings_.tick_rate * substeps), iterations, position_iterations);
  }
}

}  // namespace seamless::sim
