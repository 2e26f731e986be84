// Casts and area queries.
#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

BodyId met(Workshop& shop, const ShapeCast& cast) {
  constexpr BodyId nothing = no_body - 1;
  return shop.room().cast(cast).value_or(CastHit{nothing}).body;
}

TEST(Cast, ARayABoxAndACircleStopAtTheSurface) {
  Workshop shop({});
  for (const auto& [size, shape] :
       {std::pair(0.0F, ShapeKind::box), {2.0F, ShapeKind::box}, {2.0F, ShapeKind::circle}}) {
    const CastHit hit =
        shop.room().cast({{20.3F, 12}, {20.3F, -8}, {size, size}, shape}).value_or(CastHit{});
    EXPECT_NEAR(hit.fraction, (10 - size / 2) / 20, 1e-4);
    EXPECT_NEAR(hit.point.y, floor_y, 1e-3);
    EXPECT_NEAR(hit.point.x, 20.3F, shape == ShapeKind::box ? size / 2 + 1e-3 : 0.15);
    EXPECT_THAT(hit.normal, IsNear(Vec2{0, 1}, 0.001));
    if (size == 0) continue;
    EXPECT_FALSE(shop.room().cast({{20, 3}, {40, 3}, {size, size}, shape})) << "along the tiles";
  }
}

TEST(Cast, FindsTheNearestThatPassesItsFilter) {
  Course course = yard();
  const BodyId gate = device_id(draw(course, post_at(20), {.role = Role::gate}));
  course.platform({{30, 2}, {31, 6}}, {0, 0.1F}, 1).box({{40, 10}, {50, 10.5F}}, Role::one_way);
  Workshop shop({{.name = "area", .motion = Motion::fixed, .sensor = true},
                 {.name = "ball", .shape = ShapeKind::circle, .motion = Motion::fixed}},
                course);
  const BodyId sensor = shop.spawn({"area", {8, 3}});
  const BodyId ball = shop.spawn({"ball", {12, 3}});
  const auto first = [&](QueryFilter filter) {
    return met(shop, {{1, 3}, {90, 3}, {}, {}, filter});
  };
  EXPECT_EQ(first({}), 0);
  EXPECT_EQ(first({.ignore = 0}), ball);
  EXPECT_EQ(first({.players = false, .sensors = true}), sensor);
  EXPECT_EQ(first({.players = false, .things = false}), gate);
  shop.room().set_active(gate, false);
  EXPECT_EQ(first({.players = false, .things = false}), first_platform);
  EXPECT_TRUE(shop.room().cast({{45, 15}, {45, 5}}));
  EXPECT_FALSE(shop.room().cast({{45, 5}, {45, 15}}));
  EXPECT_FALSE(shop.room().cast({{12.3F, 3.6F}, {12.6F, 3.3F}})) << "past the ball's corner";
}

TEST(Query, ListsWhatIsThereNow) {
  Course course = yard();
  const BodyId coin = device_id(draw(course, post_at(7), {}));
  const BodyId lever = device_id(draw(course, post_at(2), {.role = Role::switch_zone}));
  Workshop shop({}, course);
  const BodyId crate = shop.room().spawn_crate({{9, 7}}).value_or(no_body);
  EXPECT_THAT(shop.room().query({{5, 3}, {8, 8}}), ElementsAre(0, crate, coin, lever));
  shop.room().set_active(coin, false);
  EXPECT_THAT(shop.room().query({{5, 3}, {8, 8}, ShapeKind::circle}), ElementsAre(0, lever));
  EXPECT_THAT(shop.room().query({{5, 3}}), ElementsAre(0));
}

TEST(Query, SeesTheRoomAsAPlayerDidUpToTheStatedTimeBack) {
  const auto seen_behind = [](const char* rewind, std::uint8_t lag) {
    Workshop shop({{.name = "duck", .motion = Motion::timed}}, yard(), {{"input.rewind", rewind}});
    const BodyId duck = shop.spawn({"duck", {10, 20}, {60, 0}});
    shop.match.set_input(0, {.view_lag = lag});
    shop.step(40);
    const QueryFilter filter{.as_seen_by = 0};
    const BodyId unseen = shop.spawn({"duck", {2, 20}});
    const CastHit hit = shop.room().cast({{3, 20}, {90, 20}, {}, {}, filter}).value_or(CastHit{});
    const Vec2 centre = hit.point + Vec2{0.5F, 0};
    EXPECT_THAT(shop.room().query({centre, {}, {}, filter}), ElementsAre(duck));
    EXPECT_EQ(shop.room().query({{2, 20}, {}, {}, filter}) == std::vector{unseen},
              centre.x > 49.5F);
    return shop.body(duck).position.x - centre.x;
  };
  EXPECT_NEAR(seen_behind("0.25", 0), 0, 0.01);
  EXPECT_NEAR(seen_behind("0.25", 9), 9, 0.01);
  EXPECT_NEAR(seen_behind("0.25", 200), 15, 0.01);
  EXPECT_NEAR(seen_behind("0", 9), 0, 0.01);
}

TEST(Query, ABadOneSaysWhatIsWrong) {
  Workshop shop({});
  Room& room = shop.room();
  EXPECT_THAT(error_of([&] { room.cast({{}, {1e9F, 0}}); }), HasSubstr("a position"));
  EXPECT_THAT(error_of([&] { room.query({{}, {-1, 1}}); }), HasSubstr("a size"));
  EXPECT_THAT(error_of([&] { room.query({{}, {1e9F, 1}}); }), HasSubstr("a size"));
  EXPECT_THAT(error_of([&] {
                room.query({{}, {1, 1}, ShapeKind::polygon});
              }),
              HasSubstr("a box or a circle"));
}

}  // namespace
}  // namespace seamless::sim
