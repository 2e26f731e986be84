// Plays seeded matches and prints the hash that each ends with. Every platform must print what
// hashes.txt holds. It needs only the simulation, so that it is easy to build for another.
//
// After a change that is meant to alter them, raise `simulation_version` if it has been released,
// and run: build/tests/golden_hashes > sim/tests/golden/hashes.txt
#include <cinttypes>
#include <cstdio>

#include <seamless/sim/random.hpp>

#include "sim/core/trigonometry.hpp"
#include "sim/world/world.hpp"

namespace seamless::sim {
namespace {

constexpr PlayerId player_count = 6;
constexpr int ticks = 3600;

Polygon box(Vec2 centre, Vec2 size, float angle = 0) {
  Polygon shape = Polygon::of(Box::around({}, size));
  for (Vec2& point : shape.points) point = centre + rotated(point, direction_of(angle));
  return shape;
}

void add_scenery(Level& level) {
  for (float x = 0; x < 40; ++x) level.terrain.push_back({box({x + 0.5F, 0.5F}, {1, 1})});
  level.terrain.insert(level.terrain.end(), {{box({0.5F, 12}, {1, 22})},
                                             {box({39.5F, 12}, {1, 22})},
                                             {box({8, 2}, {7, 1}, 0.45F)},
                                             {box({32, 2}, {6, 1}, -0.3F), Role::ice},
                                             {box({14, 4}, {4, 0.5F}), Role::one_way},
                                             {box({20, 1.1F}, {1, 0.2F}), Role::bounce, 22},
                                             {box({25, 4}, {5, 0.5F}), Role::conveyor, -3}});
  level.zones = {{Role::ladder, {box({3, 5}, {1, 8})}},
                 {Role::checkpoint, {box({17, 2}, {1, 2})}, {17, 1}},
                 {Role::hazard, {box({22, 10}, {1, 1})}},
                 {Role::teleport, {box({38, 2}, {1, 2})}, {6, 9}}};
  level.platforms = {
      {.shapes = {box({10, 7}, {3, 0.5F})}, .path = {{0, 0}, {9, 2}}, .speed = 3},
      {.shapes = {box({28, 2}, {2, 0.5F})}, .path = {{0, 0}, {0, 6}}, .speed = 2, .one_way = true}};
}

SharedLevel playground() {
  Level level{.name = "playground", .size = {40, 24}, .spawns = {{5, 6}, {16, 1}, {35, 5}}};
  add_scenery(level);
  for (float count = 0; count < 8; ++count) {
    level.crates.push_back({{6 + 4 * count, 11}, {0.6F + count / 8, 1}, 0.4F * count});
  }
  return compile_level(level);
}

std::uint64_t play(const SharedLevel& level, const Settings& settings) {
  World world(level, settings);
  Random random(settings.tick_rate);
  for (PlayerId id = 0; id < player_count; ++id) world.add_player(id);
  std::uint64_t hash = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    for (PlayerId id = 0; id < player_count; ++id) {
      if (random.chance(0.1)) world.set_buttons(id, random.below(64));
    }
    // Crates that have come to rest would no longer try Box2D's trigonometry.
    if (random.chance(0.02)) {
      const BodyId id = max_players + random.below(level->level.crates.size());
      world.push(id, direction_of(static_cast<float>(random.between(0, 3))) * 15);
    }
    world.step();
    // A respawn can wipe out a difference, so every tick counts.
    hash = Random(hash ^ world.hash()).next();
  }
  return hash;
}

}  // namespace
}  // namespace seamless::sim

int main() {
  using namespace seamless::sim;
  const SharedLevel level = playground();
  std::printf("simulation version %" PRIu32 "\n", simulation_version);
  for (const bool rigid : {false, true}) {
    for (const bool collide : {false, true}) {
      for (const int tick_rate : {30, 60, 144}) {
        const Settings settings{.tick_rate = tick_rate,
                                .player = {.collide = collide, .rigid = rigid}};
        std::printf("%016" PRIx64 " %s, %s, %d Hz\n", play(level, settings),
                    rigid ? "rigid" : "swept", collide ? "colliding" : "apart", tick_rate);
      }
    }
  }
}
