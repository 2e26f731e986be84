// A game's own things, fields and inputs, on their way between the rules and the clients.
#include <set>

#include <gtest/gtest.h>

#include <seamless/protocol/replay/playback.hpp>

#include "device_levels.hpp"
#include "replay/verify.hpp"
#include "scripted_mode.hpp"
#include "things/observed_room.hpp"

namespace seamless::client {
namespace {

using namespace std::chrono_literals;
using sim::FieldType;
using sim::FieldValue;
using sim::SeenBy;

constexpr sim::BodyId first_thing = sim::max_players;

sim::Mode mode_with(std::vector<sim::ThingClass> classes, const testbed::Script& script) {
  sim::Mode mode = testbed::scripted_mode(script);
  mode.classes = std::move(classes);
  return mode;
}

/// What a table holds, whether or not its reader is meant to see it.
FieldValue held(const sim::StateView& view, sim::BodyId id, std::string_view kind,
                std::string_view field) {
  const sim::ClassId class_id = view.classes.find(kind).value();
  return view.field(id, class_id, view.slot_of(class_id, field));
}

bool contains(protocol::ByteView bytes, std::string_view text) {
  return std::search(bytes.begin(), bytes.end(), text.begin(), text.end()) != bytes.end();
}

sim::Mode card_game() {
  const std::vector<sim::FieldSpec> fields{
      {.name = "score", .type = FieldType::number, .precision = 0.5},
      {.name = "hand", .type = FieldType::text, .seen_by = SeenBy::owner},
      {.name = "luck", .seen_by = SeenBy::nobody},
      {.name = "partner", .type = FieldType::reference}};
  const auto on_message = [](sim::Room& room, sim::PlayerId sender, std::string_view message) {
    if (message == "remove") return room.remove(first_thing);
    const sim::BodyId card = room.spawn_thing({"card", {9, 9}, {}, 0, 0, {}, sender}).value();
    for (const sim::BodyId id : {sender, card}) {
      room.set_field(id, "score", 7.5);
      room.set_field(id, "hand", std::string("ace"));
      room.set_field(id, "luck", std::int64_t{13});
      room.set_field(id, "partner", room.body(card)->thing_id());
    }
  };
  return mode_with(
      {{"player", fields}, {.name = "card", .fields = fields, .motion = sim::Motion::fixed}},
      {.on_message = on_message});
}

TEST(Fields, ReachEveryoneTheOwnerOrNobodyAsDeclared) {
  ObservedRoom room(testbed::bare_yard(), {.mode = card_game()});
  Witness& owner = room.join(wild_link);
  Witness& rival = room.join(wild_link);
  ASSERT_TRUE(owner.game.connection().send_message("deal"));
  room->run_for(2s);
  Witness& late = room.join(wild_link);
  Witness& spectator = room.join(wild_link, {.spectate = true});

  const auto expect_seen = [](const sim::StateView& view, const std::string& hand) {
    for (const auto& [id, kind] : {std::pair(sim::BodyId{0}, "player"), {first_thing, "card"}}) {
      EXPECT_EQ(held(view, id, kind, "score"), FieldValue(7.5));
      EXPECT_EQ(held(view, id, kind, "partner"), FieldValue(sim::ThingId{first_thing, 0}));
      EXPECT_EQ(held(view, id, kind, "hand"), FieldValue(hand));
      EXPECT_EQ(held(view, id, kind, "luck"), FieldValue(std::int64_t{0}));
    }
  };
  expect_seen(*owner.game.view(), "ace");
  for (const Witness* each : {&rival, &late, &spectator}) expect_seen(*each->game.view(), "");

  const protocol::Replay replay = room.close();
  protocol::Playback playback(replay);
  playback.seek(1e9, [](const protocol::Message&) {});
  expect_seen(playback.view(), "");
  EXPECT_FALSE(server::verify(replay, std::array{card_game()}));
}

TEST(Fields, GoWithTheirThingAndAreKeptFromTheSeatsNextHolder) {
  ObservedRoom room(testbed::bare_yard(), {.mode = card_game()});
  Witness& owner = room.join({});
  Witness& rival = room.join({});
  ASSERT_TRUE(owner.game.connection().send_message("deal"));
  room->run_for(1s);
  owner.game.connection().leave();
  room->run_for(1s);
  Witness& heir = room.join({});
  ASSERT_EQ(heir.id(), 0);
  EXPECT_EQ(held(*heir.game.view(), 0, "player", "score"), FieldValue(0.0));
  EXPECT_EQ(held(*heir.game.view(), 0, "player", "hand"), FieldValue(""));
  EXPECT_EQ(held(*heir.game.view(), first_thing, "card", "hand"), FieldValue(""));

  ASSERT_EQ(held(*rival.game.view(), first_thing, "card", "score"), FieldValue(7.5));
  ASSERT_TRUE(rival.game.connection().send_message("remove"));
  room->run_for(1s);
  EXPECT_EQ(held(*rival.game.view(), first_thing, "card", "score"), FieldValue(0.0));
}

TEST(Fields, AllArriveWhenTheyFillManySnapshotsAndStartAfreshWithAStage) {
  constexpr int count = 600;
  const auto on_message = [](sim::Room& room, auto, std::string_view message) {
    if (message == "restart") return room.restart_level();
    for (int index = 0; index < count; ++index) {
      const sim::BodyId id = room.spawn_thing({"note", {20, 10}}).value();
      room.set_field(id, "text", "note " + std::to_string(index));
    }
  };
  const sim::ThingClass note{.name = "note",
                             .fields = {{"text", FieldType::text}},
                             .motion = sim::Motion::fixed,
                             .sensor = true};
  testbed::Testbed bed({.mode = mode_with({note}, {.on_message = on_message})},
                       {sim::compile_level(testbed::bare_yard())});
  TestPlayer player(bed, wild_link);
  bed.run_for(2s);
  ASSERT_TRUE(player.game.connection().send_message("write"));
  ASSERT_TRUE(bed.run_until([&] { return player.game.connection().fields().size() == count; }));
  ASSERT_TRUE(bed.run_until([&] { return player.picture->bodies.size() == count + 1; }));
  for (int index = 0; index < count; ++index) {
    ASSERT_EQ(held(*player.game.view(), first_thing + index, "note", "text"),
              FieldValue("note " + std::to_string(index)));
  }
  ASSERT_TRUE(player.game.connection().send_message("restart"));
  bed.run_for(2s);
  EXPECT_EQ(player.game.view()->fields.hash(), 0);
  EXPECT_EQ(player.game.connection().stats().decode_errors, 0);
}

TEST(Fields, ThatAreBehindMakeNoPickupFireTwice) {
  sim::Level level = testbed::bare_yard();
  level.devices.push_back({.shapes = {sim::Polygon::of({{6, 1}, {30, 3}})}, .kind = "coin"});
  const auto on_message = [](sim::Room& room, auto, auto) {
    for (sim::BodyId id = first_thing; id < first_thing + 200; ++id) {
      room.spawn_thing({"note", {20, 10}});
      room.set_field(id, "text", std::string(64, 't'));
    }
  };
  const sim::ThingClass note{.name = "note",
                             .fields = {{"text", FieldType::text}},
                             .motion = sim::Motion::fixed,
                             .sensor = true};
  ObservedRoom room(level, {.mode = mode_with({note}, {.on_message = on_message})});
  Witness& player = room.join(slow_link);
  ASSERT_TRUE(player.game.connection().send_message("write"));
  player.buttons = sim::button::right;
  room->run_for(1s);
  ASSERT_EQ(room.count(sim::EventType::pickup, 0), 1);
  ASSERT_LT(player.game.connection().fields().size(), 200);
  room->run_for(4s);
  EXPECT_EQ(player.game.view()->carried(0, "coin"), 1);
  EXPECT_EQ(player.count(sim::EventType::pickup, 0), 1);
  EXPECT_EQ(player.count(sim::EventType::pickup, 0, true), 0);
}

TEST(SecretProperties, ReachTheRulesAndTheReplayButNoClient) {
  sim::Level level = testbed::bare_yard();
  level.objects.push_back({.id = "1",
                           .class_name = "chest",
                           .properties = {{"colour", std::string("vermilion")},
                                          {"password", std::string("swordfish"), true}}});
  const auto on_message = [](sim::Room& room, auto, auto) {
    const auto& secret = room.level().objects.at(0).property("password")->value;
    room.publish("length", std::to_string(std::get<std::string>(secret).size()));
  };
  const sim::Mode mode = testbed::scripted_mode({.on_message = on_message});
  ObservedRoom room(level, {.mode = mode});
  Witness& player = room.join({});
  ASSERT_TRUE(player.game.connection().send_message("ask"));
  room->run_for(1s);
  EXPECT_EQ(player.game.room().value_of("length"), "9");
  const sim::CompiledLevel& received = *player.game.level();
  EXPECT_TRUE(contains(received.bytes, "vermilion"));
  EXPECT_FALSE(contains(received.bytes, "swordfish") || contains(received.bytes, "password"));
  EXPECT_EQ(received.level.objects.at(0).properties.size(), 1);
  EXPECT_FALSE(server::verify(room.close(), std::array{mode}));
}

TEST(Pickups, CostNoBytesWhileUntouched) {
  const auto bytes_in_ten_seconds = [](int pickups) {
    sim::Level level = testbed::bare_yard();
    for (int index = 0; index < pickups; ++index) {
      const int row = index / 100;
      const sim::Vec2 place{2 + 0.35F * static_cast<float>(index % 100),
                            8 + 0.2F * static_cast<float>(row)};
      level.devices.push_back(
          {.shapes = {sim::Polygon::of(sim::Box::around(place, {0.1F, 0.1F}))}, .kind = "coin"});
    }
    testbed::Testbed bed({}, {sim::compile_level(level)});
    TestPlayer player(bed, {});
    bed.run_for(5s);
    EXPECT_EQ(player.game.level()->level.devices.size(), pickups);
    const std::size_t before = player.link.bytes_received;
    bed.run_for(10s);
    return player.link.bytes_received - before;
  };
  const std::size_t with_none = bytes_in_ten_seconds(0);
  EXPECT_GT(with_none, 0);
  EXPECT_EQ(bytes_in_ten_seconds(5000), with_none);
}

TEST(Things, AFullRoomShowsEachClientTheNearestAndReplaysWhole) {
  const auto on_message = [](sim::Room& room, sim::PlayerId sender, std::string_view message) {
    if (message == "go") return room.teleport(sender, {815, 2});
    // Ten to a metre, so that the highest ids are at the far end.
    for (float x = 2; room.spawn_thing({"mote", {x, 6}}); x += 0.1F) continue;
  };
  const sim::Mode mode = mode_with(
      {{.name = "mote", .size = {0.1F, 0.1F}, .motion = sim::Motion::fixed, .sensor = true}},
      {.on_message = on_message});
  ObservedRoom room(testbed::flat_level("long", 830),
                    {.mode = mode, .settings = {{"view_distance", "0"}}});
  Witness& player = room.join({.delay = 10ms, .loss = 0.02});
  ASSERT_TRUE(player.game.connection().send_message("fill"));
  const auto shows = [&](sim::BodyId id) {
    return player.picture->bodies.size() == 1024 && player.drawn(id) != nullptr;
  };
  ASSERT_TRUE(room->run_until([&] { return shows(first_thing); }, 6s));
  ASSERT_EQ(room.now().bodies.back().id, sim::max_things - 1);
  ASSERT_TRUE(player.game.connection().send_message("go"));
  ASSERT_TRUE(room->run_until([&] { return shows(sim::max_things - 1); }, 6s));
  EXPECT_NEAR(player.drawn(sim::max_things - 1)->position.x, room.now().bodies.back().position.x,
              0.002);
  EXPECT_EQ(player.game.connection().stats().decode_errors, 0);

  const protocol::Replay replay = room.close();
  protocol::Playback playback(replay);
  playback.seek(1e9, [](const protocol::Message&) {});
  EXPECT_EQ(playback.before().entities.size(), sim::max_things - sim::max_players + 1);
}

TEST(Things, OneThatTakesOverAnIdIsNotDrawnOnTheWayFromTheLast) {
  const auto on_message = [](sim::Room& room, auto, std::string_view message) {
    // Only a full room gives an id away at once.
    if (message == "fill") {
      room.spawn_crate({.position = {10, 1.5F}});
      for (int index = 1; index < 960; ++index) {
        const auto x = static_cast<float>(100 + 2 * index);
        room.set_frozen(room.spawn_crate({.position = {x, 1.5F}}).value(), true);
      }
      return;
    }
    room.remove(first_thing);
    room.spawn_crate({.position = {12, 1.5F}});
  };
  testbed::Testbed bed({.mode = testbed::scripted_mode({.on_message = on_message})},
                       {sim::compile_level(testbed::flat_level("long", 2100))});
  TestPlayer player(bed, slow_link);
  player.link.frame_length = 3ms;
  std::set<std::pair<std::uint16_t, long>> seen;
  player.after_frame = [&] {
    const sim::Body* crate = player.drawn(first_thing);
    if (crate != nullptr) seen.emplace(crate->generation, std::lround(crate->position.x * 100));
  };
  for (const char* message : {"fill", "swap"}) {
    bed.run_for(1s);
    ASSERT_TRUE(player.game.connection().send_message(message));
  }
  bed.run_for(1s);
  EXPECT_EQ(seen, (std::set<std::pair<std::uint16_t, long>>{{0, 1000}, {1, 1200}}));
}

TEST(Events, OfTheRulesReachEveryClientOnceWithTheirPlace) {
  const auto on_message = [](sim::Room& room, sim::PlayerId sender, auto) {
    room.emit("boom", {3, 4}, sender, 9);
  };
  ObservedRoom room(testbed::bare_yard(), {.mode = testbed::scripted_mode({{}, on_message})});
  Witness& player = room.join(wild_link);
  Witness& spectator = room.join(wild_link, {.spectate = true});
  ASSERT_TRUE(player.game.connection().send_message("now"));
  room->run_for(2s);
  for (const Witness* each : {&player, &spectator}) {
    ASSERT_EQ(each->told.size(), 1);
    const sim::Event& event = each->told[0].event;
    EXPECT_EQ(
        event,
        (sim::Event{event.tick, sim::EventType::emitted, 0, 9, {3, 4}, sim::EventLabel("boom")}));
  }
}

class GameInputs : public testing::TestWithParam<bool> {};

TEST_P(GameInputs, ReachTheRulesInTheirTickIfTheGameUsesThem) {
  const bool is_used = GetParam();
  std::map<sim::Tick, sim::PlayerInput> arrived;
  const sim::Mode mode =
      testbed::scripted_mode({[&](sim::Room& room) { arrived[room.tick()] = room.input(0); }});
  const sim::SettingChanges all{
      {"input.buttons", "16"}, {"input.stick", "true"}, {"input.aim", "true"}};
  ObservedRoom room(testbed::bare_yard(),
                    {.mode = mode, .settings = is_used ? all : sim::SettingChanges{}});
  Witness& player = room.join(lossy_link);
  std::map<sim::Tick, sim::PlayerInput> sent;
  player.link.on_frame = [&] {
    Game& game = player.game;
    while (const auto datagram = player.link.receive()) game.receive(*datagram, room->now());
    if (const auto metres = game.reconcile()) player.corrections_m.push_back(*metres);
    const auto tilt = [&] { return static_cast<std::int8_t>(player.random.below(255) - 127); };
    const sim::PlayerInput input{static_cast<std::uint16_t>(player.random.next()), tilt(), tilt(),
                                 static_cast<std::uint16_t>(player.random.next())};
    while (const auto tick = game.advance(room->now(), input)) sent[*tick] = input;
    player.send();
  };
  room->run_for(10s);

  std::size_t same = 0;
  for (const auto& [tick, input] : sent) {
    const sim::PlayerInput plain{static_cast<sim::Buttons>(input.buttons)};
    same += arrived.contains(tick) && arrived[tick] == (is_used ? input : plain) ? 1 : 0;
  }
  EXPECT_GE(same + player.game.connection().stats().inputs_missed, 580);
  EXPECT_GE(same, 570);
  EXPECT_LT(quantile(player.corrections_m, 0.95), 0.002);
  EXPECT_FALSE(server::verify(room.close(), std::array{mode}));
}

INSTANTIATE_TEST_SUITE_P(, GameInputs, testing::Bool());

TEST(Queries, FindAThingWhereThePlayerSawIt) {
  constexpr std::uint16_t fire = 1U << 15U;
  std::vector<float> misses_m;
  std::vector<float> leads_m;
  const auto on_tick = [&](sim::Room& room) {
    if (room.tick() == 1) room.spawn_thing({"duck", {5, 15}, {12, 0}});
    const sim::PlayerInput input = room.input(0);
    if ((input.buttons & fire) == 0) return;
    // The aim stands for a place here, in 256ths of a metre.
    const float seen_x = static_cast<float>(input.aim) / 256;
    const auto x_by = [&](sim::PlayerId viewer) {
      const sim::QueryFilter filter{.scenery = false, .as_seen_by = viewer};
      return room.cast({.from = {2, 15}, .to = {190, 15}, .filter = filter}).value().point.x + 0.5F;
    };
    misses_m.push_back(std::abs(x_by(0) - seen_x));
    leads_m.push_back(x_by(sim::no_body) - seen_x);
  };
  testbed::Testbed bed(
      {.mode = mode_with({{.name = "duck", .motion = sim::Motion::timed}}, {on_tick}),
       .settings = {{"view_distance", "0"},
                    {"input.buttons", "16"},
                    {"input.aim", "true"},
                    {"input.rewind", "0.6"}}},
      testbed::flat());
  TestPlayer player(bed, slow_link);
  bed.run_for(3s);
  player.after_frame = [&] {
    const float x = player.drawn(first_thing)->position.x;
    player.extras = {.buttons = fire, .aim = static_cast<std::uint16_t>(x * 256)};
  };
  bed.run_for(8s);
  ASSERT_GT(misses_m.size(), 400);
  // It goes 0.2 m in a tick, and the rules look back by whole ticks.
  EXPECT_LT(quantile(misses_m, 1), 0.11);
  EXPECT_GT(quantile(leads_m, 0), 2);
}

}  // namespace
}  // namespace seamless::client
