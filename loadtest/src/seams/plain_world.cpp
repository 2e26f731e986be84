#include "seams/plain_world.hpp"

#include <algorithm>
#include <vector>

#include <box2d/box2d.h>

namespace seamless::loadtest {
namespace {

constexpr float friction = 0.6F;
constexpr float clipped_m = 0.05F;
/// Box2D's polygons rest this far apart.
constexpr float resting_gap_m = 3 * b2_linearSlop;

b2Vec2 to_box2d(sim::Vec2 vector) { return {vector.x, vector.y}; }

std::vector<b2Vec2> to_box2d(std::span<const sim::Vec2> points) {
  std::vector<b2Vec2> converted;
  converted.reserve(points.size());
  for (const sim::Vec2 point : points) converted.push_back(to_box2d(point));
  return converted;
}

void add_fixture(b2Body& body, const b2Shape& shape, bool is_player = false) {
  b2FixtureDef definition;
  definition.shape = &shape;
  definition.density = 1;
  definition.friction = is_player ? 0 : friction;
  definition.filter.groupIndex = is_player ? -1 : 0;
  body.CreateFixture(&definition);
}

b2PolygonShape polygon_of(std::span<const sim::Vec2> points) {
  b2PolygonShape shape;
  shape.Set(to_box2d(points).data(), static_cast<int>(points.size()));
  return shape;
}

b2PolygonShape box_of(sim::Vec2 size, Method method) {
  if (method != Method::clipped_corners) {
    return polygon_of(sim::Polygon::of(sim::Box::around({}, size)).vertices());
  }
  std::vector<sim::Vec2> points;
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) {
      points.push_back({x * (size.x / 2 - clipped_m), y * size.y / 2});
      points.push_back({x * size.x / 2, y * (size.y / 2 - clipped_m)});
    }
  }
  return polygon_of(points);
}

class Filter : public b2ContactListener {
 public:
  explicit Filter(Method method) : method_(method) {}

  void PreSolve(b2Contact* contact, const b2Manifold* /*previous*/) override {
    const int points = contact->GetManifold()->pointCount;
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    b2Vec2 motion = contact->GetFixtureA()->GetBody()->GetLinearVelocity() -
                    contact->GetFixtureB()->GetBody()->GetLinearVelocity();
    if (b2Dot(manifold.normal, motion) < 0) return;
    if (method_ == Method::plain_filter) {
      contact->SetEnabled(points < 2 ||
                          b2Distance(manifold.points[0], manifold.points[1]) >= 4 * b2_linearSlop);
    } else {
      motion.Normalize();
      const float depth = -(manifold.separations[0] + manifold.separations[points - 1]) / 2;
      contact->SetEnabled(depth >= 2 * b2_linearSlop * b2Dot(manifold.normal, motion));
    }
  }

 private:
  Method method_;
};

bool is_grounded(b2Body& body) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
    b2WorldManifold manifold;
    edge->contact->GetWorldManifold(&manifold);
    const float side = edge->contact->GetFixtureA()->GetBody() == &body ? -1 : 1;
    if (manifold.normal.y * side > 0.7F) return true;
  }
  return false;
}

struct Runner {
  b2Body* body = nullptr;
  sim::Buttons buttons = 0;
  bool jumped = false;
};

}  // namespace

struct PlainWorld::State {
  b2Body* add_body(b2BodyType type, sim::Vec2 position) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = to_box2d(position);
    definition.position.y += type == b2_dynamicBody ? resting_gap_m : 0;
    return world.CreateBody(&definition);
  }
  b2Body& body(sim::BodyId id) {
    return id < sim::max_players ? *players[id].body : *crates[id - sim::max_players];
  }

  const sim::Level& level;
  sim::Settings settings;
  Method method;
  Filter filter{method};
  b2World world{{0, -settings.physics.gravity}};
  double tick = 0;
  std::vector<Runner> players;
  std::vector<b2Body*> crates;
  std::vector<b2Body*> platforms;
  sim::Body found;
};

PlainWorld::PlainWorld(const sim::Level& level, const sim::Settings& settings, Method method,
                       std::span<const sim::Vec2> outline)
    : state_(new State{level, settings, method}) {
  if (method == Method::plain_filter || method == Method::penetration_filter) {
    state_->world.SetContactListener(&state_->filter);
  }
  b2Body& terrain = *state_->add_body(b2_staticBody, {});
  if (method == Method::chain_shapes) {
    b2ChainShape chain;
    chain.CreateLoop(to_box2d(outline).data(), static_cast<int>(outline.size()));
    add_fixture(terrain, chain);
  } else {
    for (const sim::Piece& piece : level.terrain)
      add_fixture(terrain, polygon_of(piece.shape.vertices()));
  }
  for (const sim::Platform& platform : level.platforms) {
    b2Body* body = state_->platforms.emplace_back(state_->add_body(b2_kinematicBody, {}));
    for (const sim::Polygon& shape : platform.shapes)
      add_fixture(*body, polygon_of(shape.vertices()));
  }
  for (const sim::Crate& crate : level.crates) {
    b2Body* body = state_->crates.emplace_back(state_->add_body(b2_dynamicBody, crate.position));
    add_fixture(*body, box_of(crate.size, method));
  }
}

PlainWorld::PlainWorld(PlainWorld&& other) noexcept = default;
PlainWorld::~PlainWorld() = default;

void PlainWorld::add_player(sim::PlayerId id, std::optional<sim::Vec2> position) {
  const sim::Vec2 size{state_->settings.player.width, state_->settings.player.height};
  const sim::Vec2 feet = state_->level.spawns[id % state_->level.spawns.size()];
  b2Body* body =
      state_->add_body(b2_dynamicBody, position.value_or(feet + sim::Vec2{0, size.y / 2}));
  body->SetFixedRotation(true);
  add_fixture(*body, box_of(size, state_->method), true);
  state_->players.resize(std::max<std::size_t>(state_->players.size(), id + 1));
  state_->players[id].body = body;
}

void PlainWorld::set_buttons(sim::PlayerId id, sim::Buttons buttons) {
  state_->players[id].buttons = buttons;
}

void PlainWorld::push(sim::BodyId id, sim::Vec2 velocity_change) {
  b2Body& body = state_->body(id);
  body.SetLinearVelocity(body.GetLinearVelocity() + to_box2d(velocity_change));
}

void PlainWorld::step() {
  const int rate = state_->settings.tick_rate;
  const sim::PlayerSettings& settings = state_->settings.player;
  for (Runner& player : state_->players) {
    const auto held = [&](sim::Buttons button) { return (player.buttons & button) != 0; };
    b2Vec2 velocity = player.body->GetLinearVelocity();
    const float target = (held(sim::button::right) ? settings.run_speed : 0) -
                         (held(sim::button::left) ? settings.run_speed : 0);
    const float most = settings.acceleration / rate;
    velocity.x += std::clamp(target - velocity.x, -most, most);
    const bool jumps = held(sim::button::jump) && !player.jumped && is_grounded(*player.body);
    player.jumped = held(sim::button::jump) && (player.jumped || jumps);
    player.body->SetLinearVelocity({velocity.x, jumps ? settings.jump_speed : velocity.y});
  }
  ++state_->tick;
  for (std::size_t index = 0; index < state_->platforms.size(); ++index) {
    b2Body& body = *state_->platforms[index];
    const b2Vec2 to = to_box2d(state_->level.platforms[index].offset_at(state_->tick, rate));
    body.SetLinearVelocity(rate * (to - body.GetPosition()));
  }
  state_->world.Step(1.0F / rate, 8, 3);
}

const sim::Body* PlainWorld::find(sim::BodyId id) {
  b2Body& body = state_->body(id);
  state_->found = {.id = id,
                   .position = {body.GetPosition().x, body.GetPosition().y},
                   .velocity = {body.GetLinearVelocity().x, body.GetLinearVelocity().y},
                   .flags = is_grounded(body) ? sim::body_flag::grounded : sim::BodyFlags{}};
  return &state_->found;
}

}  // namespace seamless::loadtest
