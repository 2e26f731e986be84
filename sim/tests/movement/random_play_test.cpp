// Seeded random levels, settings and buttons.
#include <thread>

#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

#include <seamless/sim/random.hpp>

#include "movement/course.hpp"

namespace seamless::sim {
namespace {

Vec2 somewhere(Random& random) {
  return {static_cast<float>(random.between(1, 29)), static_cast<float>(random.between(1, 14))};
}

Polygon turned_box(Vec2 centre, Vec2 size, float angle) {
  const Vec2 along{std::cos(angle), std::sin(angle)};
  Polygon shape = Polygon::of(Box::around({}, size));
  for (Vec2& point : shape.points)
    point = centre + along * point.x + Vec2{-along.y, along.x} * point.y;
  return shape;
}

Course random_course(Random& random, int crates) {
  const auto between = [&](double low, double high) {
    return static_cast<float>(random.between(low, high));
  };
  Course course;
  course.level.size = {30, 20};
  course.tiles({{0, 0}, {30, 1}}).tiles({{0, 1}, {1, 12}}).tiles({{29, 1}, {30, 12}});
  for (int count = 0; count < 30; ++count) {
    const auto role = static_cast<Role>(random.chance(0.6) ? 0 : random.below(5));
    const float speed = role == Role::bounce     ? between(5, 30)
                        : role == Role::conveyor ? between(-8, 8)
                                                 : 0;
    const Vec2 place = somewhere(random);
    const Vec2 corner{std::floor(place.x), std::floor(place.y)};
    if (random.chance(0.5)) {
      course.tiles({corner, corner + Vec2{1.0F + random.below(4), 1.0F + random.below(2)}}, role,
                   speed);
    } else {
      const Vec2 size{between(0.1, 5), between(0.1, 2)};
      course.level.terrain.push_back({turned_box(place, size, between(0, 3.2)), role, speed});
    }
  }
  for (int count = 0; count < 3; ++count) {
    course.platform(Box::around(somewhere(random), {between(1, 4), between(0.3, 2)}),
                    {between(-8, 8), between(-6, 6)}, between(0.5, 8), random.chance(0.3));
  }
  for (const Role role : {Role::ladder, Role::hazard, Role::checkpoint, Role::teleport}) {
    course.zone(Box::around(somewhere(random), {1, role == Role::ladder ? 8.0F : 1.0F}), role,
                somewhere(random));
  }
  for (int count = 0; count < crates; ++count) {
    course.crate(somewhere(random), {between(0.3, 2), between(0.3, 2)});
  }
  for (int count = 0; count < 3; ++count) course.level.spawns.push_back(somewhere(random));
  course.settings.tick_rate = 30 << random.below(3);
  course.settings.player.run_speed = between(1, 25);
  return course;
}

void press_at_random(Random& random, World& world, PlayerId id) {
  if (random.chance(0.15)) world.set_buttons(id, random.below(64));
}

void meddle(Random& random, World& world) {
  const BodyId id = random.chance(0.6) ? random.below(4) : first_crate + random.below(6);
  switch (random.below(200)) {
    case 0:
      return world.teleport(id, somewhere(random));
    case 1:
      return world.push(id, (somewhere(random) - Vec2{15, 7}) * 6);
    case 2:
      if (const Body* body = world.find(id)) {
        world.teleport(id, body->position + (somewhere(random) - Vec2{15, 7}) * 0.015F);
      }
      return;
    case 3:
      return world.set_frozen(id, random.chance(0.2));
    case 4:
      world.remove(id);
      if (id < max_players) return world.add_player(id);
      world.add_crate({somewhere(random), {1, 1}, static_cast<float>(random.between(0, 3))});
      return;
    case 5:
      return world.set_pass_through(id, random.chance(0.2));
    default:
      return;
  }
}

World crowded_world(Random& random) {
  Course course = random_course(random, 6);
  course.settings.player.collide = random.chance(0.5);
  World world(compile_level(course.level), course.settings, random.next() >> 20U);
  for (PlayerId id = 0; id < 4; ++id) world.add_player(id);
  return world;
}

void play_a_tick(Random& random, World& world) {
  for (PlayerId id = 0; id < 4; ++id) press_at_random(random, world, id);
  meddle(random, world);
  world.step();
}

/// Asks Box2D, which shares no code with the sweeps, whether the body less `skin` meets terrain.
bool is_in_terrain(const Level& level, const Body& body, float skin) {
  const Polygon core = turned_box(body.position, body.size - Vec2{2 * skin, 2 * skin}, body.angle);
  const Box bounds = core.bounds();
  const auto proxy_points = [](const Polygon& polygon) {
    std::array<b2Vec2, Polygon::max_vertices> points;
    std::transform(polygon.points.begin(), polygon.points.end(), points.begin(), [](Vec2 point) {
      return b2Vec2{point.x, point.y};
    });
    return points;
  };
  const auto core_points = proxy_points(core);
  for (const Piece& piece : level.terrain) {
    if (piece.role == Role::one_way || !piece.shape.bounds().overlaps(bounds)) continue;
    const auto piece_points = proxy_points(piece.shape);
    b2DistanceInput input{};
    input.proxyA.Set(core_points.data(), core.count, 0);
    input.proxyB.Set(piece_points.data(), piece.shape.count, 0);
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();
    b2SimplexCache cache{};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    if (output.distance < 1e-5F) return true;
  }
  return false;
}

void expect_sound_play(bool mixed_movers) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Random random(seed);
    World world = crowded_world(random);
    PlayerSettings other = world.settings().player;
    other.rigid = other.rigid != mixed_movers;
    for (const PlayerId id : {1, 3}) world.set_player_settings(id, other);
    for (int tick = 0; tick < 400; ++tick) {
      play_a_tick(random, world);
      for (const Body& body : world.bodies()) {
        const bool finite =
            is_finite(body.position) && is_finite(body.velocity) && std::isfinite(body.angle);
        // A crate gives a little under a press before it is moved out.
        const float skin = body.is_player() ? 0.01F : 0.11F;
        ASSERT_TRUE(finite && (body.has(body_flag::passing_through) ||
                               !is_in_terrain(world.level().level, body, skin)))
            << "seed " << seed << ", tick " << tick << ", body " << body.id << " at "
            << body.position;
      }
    }
  }
}

TEST(RandomPlay, NeverLeavesABodyInTerrainOrANumberNotFinite) { expect_sound_play(false); }

TEST(RandomPlay, IsAsSoundWithBothMoversInOneRoom) { expect_sound_play(true); }

TEST(RandomPlay, SurvivesExtremeSettingsAndSizes) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Random random(seed);
    Course course = random_course(random, 4);
    course.crate(somewhere(random), {0.05F, 0.05F}).crate(somewhere(random), {100, 0.05F});
    course.platform(Box::around(somewhere(random), {0.01F, 9}), {40, 3}, 100);
    const auto either = [&](float low, float high) { return random.chance(0.5) ? low : high; };
    course.settings = {.tick_rate = static_cast<int>(either(10, 240)),
                       .player = {.width = either(0.1F, 8),
                                  .height = either(0.1F, 8),
                                  .collide = true,
                                  .run_speed = either(0, 100),
                                  .acceleration = either(1, 100'000),
                                  .air_control = either(0, 1),
                                  .max_slope_degrees = either(0, 70),
                                  .jump_speed = either(0, 100),
                                  .coyote_time = either(0, 1),
                                  .dash_speed = either(0, 100),
                                  .dash_time = either(0.01F, 1),
                                  .rigid = rigid_players()},
                       .physics = {.gravity = either(0.1F, 500),
                                   .ghost_filter = random.chance(0.7),
                                   .eject_radius = either(0, 16),
                                   .crate_density = either(0.05F, 20)}};
    World world(compile_level(course.level), course.settings, ~Tick{0} - 50);
    for (PlayerId id = 0; id < 4; ++id) world.add_player(id);
    for (int tick = 0; tick < 100; ++tick) {
      play_a_tick(random, world);
      for (const Body& body : world.bodies()) {
        ASSERT_TRUE(is_finite(body.position) && is_finite(body.velocity)) << "seed " << seed;
      }
    }
  }
}

std::vector<std::uint64_t> final_hashes(std::size_t thread_count) {
  std::vector<std::uint64_t> hashes(8);
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (std::size_t first = 0; first < thread_count; ++first) {
    threads.emplace_back([&hashes, first, thread_count] {
      for (std::size_t seed = first; seed < hashes.size(); seed += thread_count) {
        Random random(seed);
        World world = crowded_world(random);
        for (int tick = 0; tick < 600; ++tick) play_a_tick(random, world);
        hashes[seed] = world.hash();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return hashes;
}

TEST(Hash, IsTheSameRunAfterRunAndAtAnyThreadCount) {
  const std::vector<std::uint64_t> expected = final_hashes(1);
  for (const std::size_t threads : {1, 2, 8}) EXPECT_EQ(final_hashes(threads), expected);
  EXPECT_NE(expected[0], expected[1]);
}

Thing as_in_a_snapshot(Thing state) {
  const auto rounded = [](Vec2 vector, float steps) {
    return Vec2{std::round(vector.x * steps) / steps, std::round(vector.y * steps) / steps};
  };
  state.position = rounded(state.position, 256);
  state.velocity = rounded(state.velocity, 64);
  state.size = rounded(state.size, 256);
  return state;
}

TEST(Prediction, RetracesTheServerToTheBitFromARoundedSnapshot) {
  std::vector<float> errors{0};
  for (int seed = 0; seed < seed_count(); ++seed) {
    Random random(seed);
    const Course course = random_course(random, 0);
    const SharedLevel level = compile_level(course.level);
    World server(level, course.settings, (Tick{1} << 32U) - 200);
    World client(level, course.settings);
    server.add_player(2);
    Buttons buttons = 0;
    for (int tick = 0; tick < 900; ++tick) {
      if (tick % 30 == 0) {
        // The client has been somewhere else meanwhile.
        client.teleport(2, somewhere(random));
        client.step();
        client.set_tick(server.tick());
        client.restore(as_in_a_snapshot(*server.find(2)));
      }
      if (random.chance(0.15)) buttons = random.below(64);
      for (World* world : {&server, &client}) {
        world->set_buttons(2, buttons);
        world->step();
      }
      if (rigid_players()) {
        // Box2D orders contacts by a history that the client lacks.
        errors.push_back(length(client.find(2)->position - server.find(2)->position));
        continue;
      }
      ASSERT_EQ(client.hash(), server.hash()) << "seed " << seed << ", tick " << tick;
    }
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() * 99 / 100], 0.002);
}

}  // namespace
}  // namespace seamless::sim
