#include "sim/world/scene.hpp"

namespace seamless::sim {

Scene::Scene(SharedLevel shared_level, const Settings& room_settings, Tick first_tick)
    : tick(first_tick),
      dt(1.0F / room_settings.tick_rate),
      compiled(std::move(shared_level)),
      settings(room_settings),
      platforms(level().platforms, settings.tick_rate),
      stage(*compiled, settings, platforms) {
  constexpr std::size_t usual_players = 8;
  const std::size_t crate_count = level().crates.size();
  states.reserve(usual_players + crate_count);
  players.reserve(usual_players);
  crates.reserve(crate_count);
  crate_bounds.reserve(crate_count);
  live_crates.reserve(crate_count);
  watches.reserve(crate_count);
  worklist.reserve(crate_count);
  events.reserve(2 * usual_players);
  around.obstacles.reserve(16);
  found.reserve(64);
}

std::size_t Scene::slot_for(BodyId id) const {
  if (id < states.size() && states[id].id == id) return id;
  const auto before = [id](const Body& body) { return body.id < id; };
  return std::partition_point(states.begin(), states.end(), before) - states.begin();
}

BodyState* Scene::find(BodyId id) {
  const std::size_t slot = slot_for(id);
  return slot < states.size() && states[slot].id == id ? &states[slot] : nullptr;
}

void Scene::raise(EventType type, const Body& body, std::uint32_t subject) {
  (stepping ? events : pending_events)
      .push_back({stepping ? tick : tick + 1, type, body.id, subject, body.position});
}

void Scene::forget_vicinities() {
  for (PlayerActor& player : players) player.vicinity.area = Vicinity::nowhere;
}

bool Scene::is_lost(const Body& body) const {
  constexpr float margin_m = 2;
  constexpr float sky_m = 200;
  const Box world{{}, level().size + Vec2{0, sky_m}};
  return !world.grown(margin_m).overlaps(Box::around(body.position, body.size));
}

void Scene::add_to(Footprint& footprint) const {
  footprint.add_bytes(this, sizeof(Scene) - sizeof(b2World));
  footprint.add(states);
  footprint.add(players);
  footprint.add(crates);
  footprint.add(crate_bounds);
  footprint.add(around.obstacles.data(), 3);
  platforms.add_to(footprint);
  for (const PlayerActor& actor : players) footprint.add(actor.vicinity.entries);
  if (live_crates.empty()) return;
  footprint.add(live_crates);
  footprint.add(worklist.data());
  stage.add_to(footprint);
}

Polygon outline(const Body& body) {
  const Vec2 axis{std::cos(body.angle), std::sin(body.angle)};
  Polygon polygon = Polygon::of(Box::around({}, body.size));
  for (Vec2& point : std::span(polygon.points.data(), polygon.count)) {
    point = body.position + axis * point.x + Vec2{-axis.y, axis.x} * point.y;
  }
  return polygon;
}

}  // namespace seamless::sim
