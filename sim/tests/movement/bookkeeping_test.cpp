// What a world keeps track of for its things: ids, spin, the limits of a step, and its invariants.
#include <string>
#include <utility>

#include "movement/course.hpp"
#include "sim/dynamics/step_roster.hpp"

namespace seamless::sim {
namespace {

TEST(Generations, TellAThingFromALaterOneWithItsId) {
  Play play(Course().floor().crate({10, 2.5F}), {5, standing_y});
  const Thing old = *play.world.find(first_crate);
  play.world.remove(first_crate);
  EXPECT_NE(play.world.add_crate({{20, 2.5F}}), first_crate) << "a freed id rests for a while";
  play.hold(0, 6);
  ASSERT_EQ(play.world.add_crate({{10, 2.5F}}), first_crate);
  const Thing& later = *play.world.find(first_crate);
  EXPECT_EQ(play.world.find(old.thing_id()), nullptr);
  EXPECT_EQ(play.world.find(later.thing_id()), &later);
  EXPECT_NE(later.warps, old.warps) << "that is all that a released client goes by";
}

TEST(Generations, CountThePlayersOfASeatButNotTheirRespawns) {
  Play play(Course().floor(), {5, standing_y});
  const ThingId first = play.world.find(0)->thing_id();
  play.world.respawn(0);
  EXPECT_NE(play.world.find(first), nullptr);
  play.world.add_player(0);
  EXPECT_EQ(play.world.find(first), nullptr);
}

TEST(Spin, LastsThroughWhateverReloadsABody) {
  Play play(Course().floor().crate({20, 55}), {5, standing_y});
  Thing crate = *play.world.find(first_crate);
  crate.spin = 2;
  play.world.restore(crate);
  play.hold(0, 0.25F);
  play.teleport({40, 55}, first_crate);
  play.hold(0, 0.25F);
  play.world.set_pass_through(first_crate, true);
  play.hold(0, 0.25F);

  Play copy(Course().floor(), {5, standing_y});
  copy.world.restore(*play.world.find(first_crate));
  copy.hold(0, 0.25F);
  EXPECT_EQ(copy.world.find(first_crate)->spin, 2);
  EXPECT_NEAR(copy.world.find(first_crate)->angle, 2, 0.001);
}

/// Steps, and returns how many things have moved.
std::size_t count_moved_in_a_step(Play& play) {
  const std::vector<Thing> before(play.world.bodies().begin(), play.world.bodies().end());
  play.step();
  return std::ranges::count_if(before, [&](const Thing& thing) {
    return play.world.find(thing.id)->position != thing.position;
  });
}

TEST(StepLimits, TooManyBodiesTakeTurnsAndAllLand) {
  constexpr std::size_t count = 600;
  Course course;
  course.level.size.x = 700;
  course.box({{0, 0}, {700, 2}});
  for (std::size_t index = 0; index < count; ++index)
    course.crate({10.0F + index, 4}, {0.3F, 0.3F});
  Play play(course, {5, standing_y});
  EXPECT_EQ(count_moved_in_a_step(play), step_limit::bodies);
  EXPECT_EQ(play.world.waiting_bodies(), count - step_limit::bodies);
  for (int tick = 0; tick < 120; ++tick) ASSERT_LE(count_moved_in_a_step(play), step_limit::bodies);
  EXPECT_EQ(play.world.waiting_bodies(), 0);
  for (const Thing& crate : play.world.bodies().subspan(1)) {
    ASSERT_NEAR(crate.position.y, 2.15, 0.01) << crate.id;
  }
}

Play heap_of(std::size_t count) {
  Course course({.merged = true});
  course.floor();
  for (std::size_t index = 0; index < count; ++index) course.crate({20, 10});
  return {course, {5, standing_y}};
}

TEST(StepLimits, BodiesWithManyNeighboursMoveAFewAtATime) {
  constexpr std::size_t count = 200;
  Play play = heap_of(count);
  const std::size_t moved = count_moved_in_a_step(play);
  EXPECT_GT(moved, 0);
  EXPECT_LE(moved, step_limit::neighbours / (count - 1) + 1);
}

TEST(StepLimits, AHeapTooDenseToSolveStaysPutAndThePlayerPlaysOn) {
  Play play = heap_of(900);
  EXPECT_EQ(count_moved_in_a_step(play), 0);
  EXPECT_EQ(play.world.waiting_bodies(), 900);
  EXPECT_NEAR(play.apex(button::jump) - standing_y, full_jump_m, 0.01);
}

/// What the check says of a sound world after `damage` has been done to one of its things.
std::string complaint_after(BodyId id, void (*damage)(Thing&)) {
  Play play(Course().floor().crate({10, 2.5F}), {5, standing_y});
  play.step();
  damage(*const_cast<Thing*>(play.world.find(id)));
  const char* broken = play.world.broken_invariant();
  return broken != nullptr ? broken : "";
}

TEST(Invariants, NameWhatIsBroken) {
  EXPECT_EQ(complaint_after(0, [](Thing&) {}), "");
  EXPECT_EQ(complaint_after(0, [](Thing& thing) { thing.position.y = NAN; }),
            "a pose or a spin is not finite");
  EXPECT_EQ(complaint_after(0, [](Thing& thing) { thing.velocity.x = 500; }),
            "a thing is over the speed limit");
  EXPECT_EQ(complaint_after(0, [](Thing& thing) { thing.angle = 1; }),
            "a character is not upright");
  EXPECT_EQ(complaint_after(first_crate, [](Thing& thing) { thing.position.x += 1; }),
            "a free body's bounds are out of date");
  EXPECT_EQ(complaint_after(first_crate, [](Thing& thing) { ++thing.id; }),
            "an id does not lead to its thing");
}

TEST(InvariantsDeathTest, AreCheckedAfterEveryStepOfATest) {
  Play play(Course().floor(), {5, standing_y});
  const_cast<Thing*>(play.world.find(0))->angle = 1;
  EXPECT_DEATH(play.step(), "a character is not upright");
}

}  // namespace
}  // namespace seamless::sim
