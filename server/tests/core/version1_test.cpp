// Which rooms a client of the first version of the wire still plays in.

#include <gtest/gtest.h>

#include "core/version1_client.hpp"
#include "device_levels.hpp"
#include "scripted_mode.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

sim::SharedLevel named(sim::Level level, const std::string& name) {
  level.name = name;
  return sim::compile_level(std::move(level));
}

TEST(Version1, PlaysBesideANewClientAmongCratesPickupsAndPlayersFields) {
  sim::Level level = pickup_level();
  level.crates = {{.position = {20, 4}, .angle = 0.6F}};
  // More than one snapshot can bring.
  for (int index = 0; index < 300; ++index) {
    const int row = index / 100;
    level.crates.push_back(
        {{3 + 0.3F * static_cast<float>(index % 100), 12.0F + 2.0F * row}, {0.1F, 0.1F}});
  }
  sim::Mode mode = scripted_mode({[](sim::Room& room) {
    room.set_field(0, "age", static_cast<std::int64_t>(room.tick()));
    if (room.tick() % 50 == 0) room.emit("tick", {});
    for (sim::BodyId id = 65; id < 365 && room.tick() == 1; ++id) room.set_frozen(id, true);
  }});
  mode.classes = {{"player", {{"age"}}}};
  Testbed bed({.mode = mode, .settings = {{"input.stick", "true"}}}, {sim::compile_level(level)});
  const TestClient& newer = bed.join();
  Version1Client older(bed, {});
  ASSERT_EQ(older.welcome.value().player, 1);
  older.buttons = sim::button::right;
  bed.run_for(3s);
  older.buttons = 0;
  bed.run_for(3s);

  EXPECT_FALSE(older.ending);
  EXPECT_GT(older.snapshots, 170);
  EXPECT_EQ(older.bad_snapshots, 0);
  EXPECT_EQ(newer.connection.stats().decode_errors, 0);
  EXPECT_EQ(newer.connection.fields().number({1, sim::slot::carried}), 1);
  EXPECT_GT(dequantise(*older.newest().find(1)).position.x, 20);
  ASSERT_EQ(older.newest().entities.size(), 303);
  for (const Entity& seen : older.newest().entities) {
    const Entity& same = *newer.snapshot->frame.find(seen.id);
    EXPECT_EQ(std::tie(seen.x, seen.y, seen.angle), std::tie(same.x, same.y, same.angle));
  }
}

TEST(Version1, IsRefusedALevelThatItCannotPredict) {
  for (const auto level :
       {gate_level, crumble_level, breakable_level, wind_level, spinning_platform_level,
        moving_hazard_level, seesaw_level, tether_level}) {
    Testbed bed({}, {sim::compile_level(level())});
    EXPECT_EQ(Version1Client(bed, {}).reason(), Reason::wrong_version);
    EXPECT_EQ(bed.server().directory().room_count(), 0);
    ASSERT_TRUE(bed.join({{.room = "new"}}).is_playing());
    for (const bool spectate : {false, true}) {
      EXPECT_EQ(Version1Client(bed, {.room = "new", .spectate = spectate}).reason(),
                Reason::wrong_version);
    }
  }
}

TEST(Version1, IsRefusedMoversAndThingsThatItLacks) {
  sim::Mode with_things = scripted_mode({});
  with_things.classes = {{"bomb"}};
  for (const testbed::ServerOptions& options :
       {testbed::ServerOptions{.settings = {{"player.rigid", "true"}}},
        {.settings = {{"player.air_jumps", "1"}}},
        {.mode = with_things}}) {
    Testbed bed(options, flat());
    EXPECT_EQ(Version1Client(bed, {}).reason(), Reason::wrong_version);
    EXPECT_TRUE(bed.join().is_playing());
  }
}

TEST(Version1, QuickJoinsPassOverRoomsAndLevelsThatItCannotPlay) {
  Testbed bed({}, {named(gate_level(), "gates"), named(bare_yard(), "plain")});
  const TestClient& newer = bed.join();
  ASSERT_EQ(newer.received<Stage>().at(0).level_name, "gates");
  const Version1Client older(bed, {});
  EXPECT_FALSE(older.ending);
  EXPECT_NE(older.welcome.value().room, newer.received<Welcome>().at(0).room);
  EXPECT_EQ(Version1Client(bed, {.level = "gates"}).reason(), Reason::wrong_version);
  EXPECT_EQ(Version1Client(bed, {.level = "absent"}).reason(), Reason::unknown_level);
}

TEST(Version1, IsSentAwayAloneWhenItsRoomMovesOnToWhatItLacks) {
  const auto on_message = [](sim::Room& room, auto, std::string_view message) {
    if (message == "level") return room.start_next_level();
    sim::PlayerSettings settings = room.player_settings(1);
    settings.air_jumps = 1;
    room.set_player_settings(1, settings);
  };
  for (const char* change : {"level", "tuning"}) {
    Testbed bed({.mode = scripted_mode({.on_message = on_message})},
                {named(bare_yard(), "first"), named(gate_level(), "second")});
    TestClient& newer = bed.join();
    Version1Client older(bed, {});
    ASSERT_FALSE(older.ending);
    ASSERT_TRUE(newer.connection.send_message(change));
    bed.run_for(1s);
    EXPECT_EQ(older.reason(), Reason::wrong_version) << change;
    EXPECT_EQ(older.bad_snapshots, 0);
    EXPECT_TRUE(newer.is_playing());
    EXPECT_EQ(newer.received<sim::PlayerLeft>().size(), 1);
  }
}

}  // namespace
}  // namespace seamless::testbed
