// Timers, scheduled changes, switching devices and events.
#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

TEST(Timer, RunsOnceInOrderUnlessItIsCancelledOrTheLevelStarts) {
  Workshop shop({});
  Room& room = shop.room();
  const Tick start = room.tick();
  std::vector<std::pair<char, Tick>> ran;
  const auto note = [&](char name) {
    return [&, name](Room& later) { ran.emplace_back(name, later.tick() - start); };
  };
  room.after(0.5, note('a'));
  room.after(0.5, [&](Room& later) { later.after(0, note('b')); });
  room.after(0, note('c'));
  room.cancel(room.after(0.1, note('d')));
  room.after(1, [](Room& later) { later.restart_level(); });
  room.after(1, note('e'));
  shop.step(100);
  EXPECT_THAT(ran, ElementsAre(std::pair('c', 1), std::pair('a', 30), std::pair('b', 31)));
}

TEST(Timer, ABadOneSaysWhatIsWrong) {
  Workshop shop({});
  const auto set = [&](double seconds) { shop.room().after(seconds, [](Room& /*room*/) {}); };
  EXPECT_EQ(error_of([&] { set(-1); }), "-1 is not a length of time");
  EXPECT_EQ(error_of([&] { shop.room().after(1, {}); }), "a timer needs an action");
  for (std::size_t count = 0; count < thing_limit::timers; ++count) set(1);
  EXPECT_EQ(error_of([&] { set(1); }), "timers: 4097 is over the limit of 4096");
}

TEST(Schedule, AChangeTakesEffectInItsTickAndAClientWithTheFieldsAgrees) {
  Course course = yard();
  const BodyId gate = device_id(draw(course, post_at(6), {.role = Role::gate}));
  Workshop shop({}, course);
  Room& room = shop.room();
  const Tick start = room.tick();
  room.set_frozen(0, true);
  room.schedule(0, {.tick = start + 5, .frozen = false});
  room.schedule(0, {.tick = start + 10, .frozen = false});
  room.schedule(gate, {.tick = start + 30, .active = false});
  room.schedule(0, {.tick = start + 40, .push = Vec2{0, 10}});
  room.schedule(0, {.tick = start + 50, .frozen = true});

  const World& server = shop.match.world();
  World client(shop.match.level(), room.settings(), start);
  client.predict_for(0);
  client.restore(*server.find(BodyId{0}));
  client.follow(server.fields());
  client.set_buttons(0, button::right);
  shop.match.set_buttons(0, button::right);
  for (int tick = 1; tick < 60; ++tick) {
    const Vec2 before = shop.body(0).position;
    shop.step();
    client.step();
    const Vec2 now = shop.body(0).position;
    ASSERT_EQ(now.x > 5, tick >= 10) << tick;
    ASSERT_EQ(now.x > 5.605F, tick >= 30) << tick;
    ASSERT_EQ(now.y > before.y + 0.01F, tick >= 40 && tick < 50) << tick;
    ASSERT_EQ(client.find(BodyId{0})->position, now) << tick;
  }
}

TEST(Schedule, APastOrNextTickMeansAtOnceAndOnlyOnce) {
  Workshop shop({{.name = "puck", .gravity_scale = 0}});
  const BodyId id = shop.spawn({"puck", {20, 20}});
  for (const Tick tick : {Tick{0}, shop.room().tick(), shop.room().tick() + 1}) {
    shop.room().schedule(id, {.tick = tick, .push = Vec2{1, 0}});
  }
  shop.step(5);
  EXPECT_EQ(shop.body(id).velocity, (Vec2{3, 0}));
  EXPECT_THAT(error_of([&] { shop.room().schedule(id, {.tick = never}); }), HasSubstr("too far"));
}

TEST(Schedule, TheRacesGoIsKnownAheadAndNobodyMovesSooner) {
  Match match(
      define(built_in_modes()[1], {track("a")}, for_this_mover({{"race.lobby_time", "1"}})));
  match.join(player_numbered(0));
  match.set_buttons(0, button::right);
  const auto go = [&] { return match.world().fields().number({0, slot::thaw_at}); };
  for (int tick = 0; tick < 600 && go() == 0; ++tick) match.step();
  const auto tick_of_go = static_cast<Tick>(go());
  ASSERT_GE(tick_of_go, match.world().tick() + 179);
  const float line = match.world().find(BodyId{0})->position.x;
  while (match.world().tick() < tick_of_go + 5) {
    match.step();
    ASSERT_EQ(match.world().find(BodyId{0})->position.x > line, match.world().tick() >= tick_of_go);
  }
}

TEST(Devices, TheRulesPressSwitchesAndGiveKeys) {
  Course course = yard();
  const auto gate = draw(course, post_at(20), {.role = Role::gate});
  const BodyId lever = device_id(
      draw(course, post_at(4.5F), {.role = Role::switch_zone, .kind = "key", .targets = {gate}}));
  draw(course, post_at(50), {.kind = "key"});
  Workshop shop({}, course);
  Room& room = shop.room();
  const auto is_shut = [&] { return room.device(device_id(gate)).value_or(DeviceState{}).active; };
  room.set_active(lever, true);
  EXPECT_FALSE(is_shut());
  room.set_active(lever, false);
  shop.step(5);
  EXPECT_TRUE(is_shut());
  room.set_carried(0, "key", 1);
  shop.step();
  EXPECT_FALSE(is_shut());
  EXPECT_EQ(room.carried(0, "key"), 1);
  EXPECT_THAT(news_of<Event>(shop.match), SizeIs(1));
  EXPECT_FALSE(room.device(0));
  EXPECT_THAT(error_of([&] { room.set_carried(0, "key", -1); }), HasSubstr("negative"));
}

TEST(Emit, ReachesClientsWithItsPlace) {
  Workshop shop({});
  shop.each_tick = [](Room& room) { room.emit("boom", {3, 4}, 0, 7); };
  shop.step();
  EXPECT_THAT(news_of<Event>(shop.match),
              ElementsAre(Event{1002, EventType::emitted, 0, 7, {3, 4}, EventLabel("boom")}));
  EXPECT_THAT(error_of([&] { shop.room().emit(std::string(24, 'a'), {}); }),
              HasSubstr("24 is over the limit of 23"));
  EXPECT_THAT(error_of([&] { shop.room().emit("a", {1e9F, 0}); }), HasSubstr("a position"));
}

}  // namespace
}  // namespace seamless::sim
