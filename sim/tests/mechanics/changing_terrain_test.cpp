// Gates, crumbling floors and breakable walls.
#include "mechanics/drawing.hpp"

namespace seamless::sim {
namespace {

/// A floor at y = 10, with a device in place of the tile at x = 10.
Course with_trapdoor(LevelDevice device) {
  Course course;
  course.floor().tiles({{0, 9}, {10, 10}}).tiles({{11, 9}, {30, 10}});
  draw(course, {{10, 9}, {11, 10}}, std::move(device));
  return course;
}

TEST(Gate, AFloorOfThemHasNoSeamsEvenAsTheyClose) {
  sweep_variations([](const Variation& variation) {
    Course course(variation);
    course.tiles({{0, 1}, {12, floor_y}}).tiles({{18, 1}, {24, floor_y}});
    for (int x = 12; x < 18; ++x) {
      draw(course, {{1.0F * x, 1}, {x + 1.0F, floor_y}}, {.role = Role::gate, .starts_off = true});
    }
    Play play(course, {(variation.speed > 5 ? 3 : 10) + variation.offset, standing_y});
    run_to(play, 11);
    play.until(button::right, [&] {
      const int ahead = static_cast<int>(play.position().x + 1) - 12;
      if (ahead >= 0 && ahead < 6) set_active(play, ahead, true);
      EXPECT_NEAR(play.pace().x, variation.speed, 0.02) << play.position();
      EXPECT_NEAR(play.position().y, standing_y, 0.01);
      EXPECT_TRUE(play.grounded());
      return play.position().x > 19;
    });
    EXPECT_EQ(play.count(EventType::ejected), 0);
  });
}

TEST(Gate, AWallOfThemHasNoSeams) {
  const auto slide = [](bool of_gates) {
    Course course;
    course.settings.player.wall_slide = false;
    course.floor();
    for (int y = 2; y < 30 && of_gates; ++y) {
      draw(course, {{10, 1.0F * y}, {11, y + 1.0F}}, {.role = Role::gate});
    }
    if (!of_gates) course.box({{10, 2}, {11, 30}});
    Play play(course, {10 - half_width, 25});
    play.until(button::right, [&] { return play.grounded(); });
    EXPECT_NEAR(play.position().y, standing_y, 0.02);
    return play.world.tick();
  };
  EXPECT_EQ(slide(true), slide(false));
}

TEST(Gate, DropsThePlayerAndTheSleepingCrateThatWereOnIt) {
  Course course = with_trapdoor({.role = Role::gate});
  const BodyId crate = draw(course, {.position = {10.5F, 10.25F}, .size = {0.5F, 0.5F}});
  Play play(course, {3, 10.7F});
  play.hold(0, 1);
  set_active(play, 0, false);
  play.hold(0, 2);
  EXPECT_NEAR(play.position(crate).y, floor_y + 0.25F, 0.02);

  set_active(play, 0, true);
  play.teleport({10.5F, 10.7F});
  play.hold(0, 0.5F);
  ASSERT_TRUE(play.grounded());
  set_active(play, 0, false);
  play.step();
  EXPECT_FALSE(play.grounded());
  play.hold(0, 2);
  EXPECT_LT(play.position().y, 4);
}

TEST(Gate, ClosingOnABodyPutsItOnTheNearerSide) {
  Course course;
  const auto gate =
      draw(course.floor(), {{10, floor_y}, {12, 9}}, {.role = Role::gate, .starts_off = true});
  const BodyId ball = draw_ball(course, {11.7F, floor_y + 0.5F}, 1);
  Play play(course, {10.3F, standing_y});
  play.hold(0, 1);
  set_active(play, gate, true);
  play.hold(0, 0.2F);
  EXPECT_NEAR(play.position().x, 10 - half_width, 0.05);
  EXPECT_NEAR(play.position(ball).x, 12.5F, 0.1);
  EXPECT_EQ(play.count(EventType::ejected), 2);
  EXPECT_EQ(play.count(EventType::crushed), 0);
}

TEST(Gate, ClosingOnABodyWithNowhereToGoCrushesIt) {
  Course course;
  course.box({{0, 0}, {100, 20}});
  const auto gate = draw(course, {{10, 20}, {30, 40}}, {.role = Role::gate, .starts_off = true});
  const BodyId crate = draw(course, {.position = {6, 20.5F}});
  Play play(course, {3, 20.7F});
  play.teleport({20, 20.7F});
  play.teleport({22, 20.5F}, crate);
  play.world.schedule(device_id(gate), {.tick = 30, .active = true});
  play.hold(0, 1);
  EXPECT_EQ(play.count(EventType::crushed), 1);
  EXPECT_NEAR(play.position().x, 3, 0.01);
  EXPECT_NEAR(play.position(crate).x, 6, 0.01);
}

TEST(Gate, HasTheSurfaceThatItWasGiven) {
  Course course;
  draw(course, {{0, 1}, {50, floor_y}},
       {.role = Role::gate, .surface = Role::conveyor, .speed = 3});
  Play play(course, {4, standing_y});
  play.hold(0, 1);
  EXPECT_NEAR(play.pace().x, 3, 0.02);
}

TEST(Gate, AScheduledChangeReplacesOneThatIsStillToCome) {
  Play play(with_trapdoor({.role = Role::gate}), {3, 10.7F});
  play.world.schedule(device_id(0), {.tick = 20, .active = false});
  play.world.schedule(device_id(0), {.tick = 41, .active = false});
  play.world.schedule(device_id(0), {.tick = 61, .active = true});
  EXPECT_EQ(ticks_until_turned(play, 0), 40);
  play.world.schedule(device_id(0), {.tick = 91, .active = true});
  EXPECT_EQ(ticks_until_turned(play, 0), 50);
}

TEST(Crumble, GoesAfterItsDelayAndComesBack) {
  Play play(with_trapdoor({.role = Role::crumble, .delay = 0.5F, .respawn = 2}), {10.5F, 10.7F});
  play.step();
  EXPECT_EQ(state_of(play.world, 0).changes_at, 31);
  EXPECT_EQ(ticks_until_turned(play, 0), 30);
  ASSERT_EQ(play.count(EventType::crumbled), 1);
  EXPECT_EQ(play.events.back().body, 0);
  EXPECT_EQ(ticks_until_turned(play, 0), 120);
  EXPECT_NEAR(play.position().y, standing_y, 0.02);

  play.teleport({10.5F, 11});
  play.hold(0, 1);
  EXPECT_EQ(play.count(EventType::crumbled), 2);
}

TEST(Crumble, ARunnerSetsOffEveryTileAndIsNotSlowed) {
  sweep_variations([](const Variation& variation) {
    if (variation.speed < 4) return;
    Course course(variation);
    course.tiles({{0, 1}, {12, floor_y}}).tiles({{18, 1}, {24, floor_y}});
    for (int x = 12; x < 18; ++x) {
      draw(course, {{1.0F * x, 1}, {x + 1.0F, floor_y}}, {.role = Role::crumble, .delay = 0.3F});
    }
    Play play(course, {3 + variation.offset, standing_y});
    run_to(play, 11);
    play.until(button::right, [&] {
      EXPECT_NEAR(play.pace().x, variation.speed, 0.02) << play.position();
      return play.position().x > 18.5F;
    });
    play.hold(button::left, 0.35F);
    EXPECT_EQ(play.count(EventType::crumbled), 6);
  });
}

TEST(Crumble, IsNotSetOffFromBesideOrBelow) {
  Course course;
  draw(course.floor(), post_at(10), {.role = Role::crumble});
  draw(course, {{5, 4}, {10, 5}}, {.role = Role::crumble});
  Play play(course, {6, standing_y});
  play.hold(button::right, 1);
  play.hold(button::right | button::jump, 1);
  EXPECT_EQ(play.world.fields().revision(), 0);
}

TEST(Breakable, StopsARunButNotADash) {
  sweep_variations([](const Variation& variation) {
    const auto dash_from = [&](float x, bool has_wall) {
      Course course(variation);
      course.tiles({{0, 1}, {20, floor_y}});
      if (has_wall) draw(course, post_at(10), {.role = Role::breakable});
      Play play(course, {x, standing_y});
      play.step(button::right);
      play.hold(button::right | button::dash, 0.15F);
      EXPECT_EQ(play.count(EventType::broken), has_wall ? 1 : 0);
      return play.position().x;
    };
    EXPECT_NEAR(dash_from(8 + variation.offset, true), dash_from(8 + variation.offset, false),
                0.01);
  });
  Course course;
  const auto wall = draw(course.floor(), post_at(10), {.role = Role::breakable, .respawn = 1});
  Play play(course, {6, standing_y});
  play.hold(button::right, 1);
  EXPECT_NEAR(play.position().x, 10 - half_width, 0.01);
  play.step(button::right | button::dash);
  EXPECT_EQ(play.count(EventType::broken), 1);
  EXPECT_EQ(ticks_until_turned(play, wall, button::right), 59);
}

TEST(Breakable, ADashSparesTheFloorAndWhatIsBehindAWall) {
  Course course;
  course.box({{10, floor_y}, {10.1F, 6}});
  draw(course, {{0, 1}, {20, floor_y}}, {.role = Role::breakable});
  draw(course, post_at(10.1F), {.role = Role::breakable});
  Play play(course, {8, standing_y});
  play.hold(button::right | button::dash, 0.5F);
  EXPECT_EQ(play.count(EventType::broken), 0);
  set_active(play, 1, false);
  play.step();
  ASSERT_EQ(play.count(EventType::broken), 1);
  EXPECT_EQ(play.events.back().body, no_body);
}

}  // namespace
}  // namespace seamless::sim
