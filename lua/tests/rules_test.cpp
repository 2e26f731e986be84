#include <gmock/gmock.h>

#include "scripted_match.hpp"

namespace seamless::lua {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string error_in(const std::string& code) {
  return ScriptedMatch(
             rules_of(
                 "game.classes = { player = { fields = { health = { max = 3 } } }, slime = {} } "
                 "function game.on_join(room, player) room:spawn(player) " +
                 code + " end"))
      .join()
      .failure();
}

TEST(Rules, RefuseKickAndHearWhoIsAway) {
  ScriptedMatch game(rules_of(R"(
    function game.on_start(room) room:add_bot("Bot") room:set_started(true) room:set_next_level("other") end
    function game.on_join_request(room, player)
      print("asks", player.name, player.is_bot, player.data.team)
      if player.name == "Bob" then return "Not you." end
      if player.name == "Cy" then return false end
    end
    function game.on_away(room, player)
      print("away", room:is_away(player))
      room:wait(0.1)
      room:kick(player, "Too long.")
    end)"));
  game.match.join({.id = 3, .name = "Bob", .data = {{"skin", ""}, {"team", "red"}}});
  game.match.join({2, "Cy"});
  game.join();
  EXPECT_THAT(game.printed, testing::ElementsAre("asks\tBob\tfalse\tred", "asks\tCy\tfalse\tnil",
                                                 "asks\tAnn\tfalse\tnil"));
  ASSERT_EQ(game.match.dismissals().size(), 2U);
  EXPECT_EQ(game.match.dismissals()[0].why, "Not you.");
  EXPECT_EQ(game.match.players().back().name, "Bot");
  EXPECT_TRUE(game.match.openness().is_started);
  EXPECT_EQ(game.match.next_level(), "other");

  game.match.set_away(0, true);
  for (int tick = 0; tick < 10 && game.run().match.dismissals().empty();) ++tick;
  EXPECT_EQ(game.printed.back(), "away\ttrue");
  ASSERT_EQ(game.match.dismissals().size(), 1U);
  EXPECT_EQ(game.match.dismissals()[0].why, "Too long.");
}

TEST(Rules, CannotWaitBeforeTheyAnswerARequestToJoin) {
  EXPECT_THAT(ScriptedMatch(rules_of("function game.on_join_request(room) room:wait(1) end"))
                  .join()
                  .failure(),
              testing::HasSubstr("cannot wait"));
}

TEST(Rules, HearEveryCallbackInItsOrder) {
  ScriptedMatch game(rules_of(R"(
    game.classes = { area = { motion = "fixed", sensor = true }, stone = { reports_contacts = true } }
    function game.on_start(room)
      room:spawn_thing { class = "area", position = { 7, 2 } }
      room:spawn_thing { class = "stone", position = vec(30, 2) }
    end
    function game.on_join(room, player) room:spawn(player) print("join", player.name) end
    function game.on_leave(room, player) print("leave", player.name, room:player(player)) end
    function game.on_message(room, sender, text) print("message", sender, text) end
    function game.on_enter(room, sensor, other) print("enter", room:body(sensor).class, other) end
    function game.on_exit() print("exit") end
    function game.on_touch(room, one, other) print("touch", one, other) end
    function game.on_contact(room, contact) print("contact", contact.other, contact.normal.y) end
    function game.on_event(room, event)
      print(event.type, event.zone and event.zone.name, event.device and event.device.kind)
    end)"));
  game.join().join(1, "Bob").run(30);
  game.match.deliver(1, std::string("h\0i", 3));
  game.match.set_buttons(0, sim::button::right);
  game.run(100).match.leave(1);
  EXPECT_THAT(game.run().printed, ElementsAre("join\tAnn", "join\tBob", "contact\tnil\t1.0",
                                              std::string("message\t1\th\0i", 13), "enter\tarea\t0",
                                              "exit", "pickup\tnil\tcoin", "checkpoint\tFlag\tnil",
                                              "touch\t0\t1", "leave\tBob\tnil"));
}

TEST(Rules, SpawnEveryoneUnlessTheySayOtherwise) {
  EXPECT_NE(ScriptedMatch(rules_of("")).join().match.world().find(0), nullptr);
  EXPECT_EQ(ScriptedMatch(rules_of("function game.on_join() end")).join().match.world().find(0),
            nullptr);
}

TEST(Rules, HearACallbackFromTheMomentItIsDefined) {
  ScriptedMatch game(on_start(R"(
    room:add_bot("Unheard")
    function game.on_join(_, player) print(player.name) end
    room:add_bot("Heard")
    room:wait(0.5)
    function game.on_tick() print(room:tick()) game.on_tick = nil end)"));
  EXPECT_THAT(game.run(60).printed, ElementsAre("Heard", "30")) << game.failure();
}

TEST(Rules, ActOnTheRoom) {
  ScriptedMatch game(rules_of(R"(
    game.classes = {
      player = { fields = { health = { max = 3, initial = 3 }, title = { type = "text" }, pet = { type = "reference" } } },
      slime = { walker = { run_speed = 2 } },
    }
    function game.on_join(room, player)
      room:spawn(player.id)
      local home = room:level():find("marker")[1]
      local slime = room:spawn_thing { class = "slime", object = home }
      room:steer(slime, { left = true })
      room:set_field(player, "health", 4 / 2)
      room:set_field(player, "title", "Sir")
      room:set_field(player, "pet", room:body(slime))
      room:set_player_settings(player, { run_speed = 3 })
      room:set_active(room:things("coin")[1], false)
      room:wait(1)
      local pet = room:thing(room:field(player, "pet"))
      print(room:field(player, "health"), room:field(player, "title"), pet.velocity, room:object_of(pet).properties.answer)
      print(room:player_settings(player).run_speed, room:settings().player.run_speed, room:device(room:level().devices[1].id).active)
      local hit = room:cast { from = { 20, 1.5 }, to = { x = 38, y = 1.5 } }
      print(hit.body == slime, #room:query { centre = { 5, 2 }, size = { 1, 1 } }, room:class_of(player).fields.health.max)
      room:remove(slime)
      print(room:thing(pet), room:field(slime, "health"))
      room:finish { summary = "Over", standings = { { player = player, score = 2.5 } } }
    end)"));
  EXPECT_THAT(game.join().run(60).printed,
              ElementsAre("2\tSir\t(-2, 0)\t42", "3.0\t10.0\tfalse", "true\t1\t3.0", "nil\tnil"))
      << game.failure();
  EXPECT_EQ(game.match.result(), (sim::Result{"Over", {{{0, "Ann"}, 1, 2.5}}}));
}

TEST(Rules, WaitInAnyCoroutineAndAcrossLevels) {
  ScriptedMatch game(on_start(R"(
    coroutine.wrap(function() assert(pcall(room.wait, room, 0.5)) print("own", room:tick()) end)()
    room:after(0.1, function(later) later:wait() print("timer", room:tick()) end)
    room:cancel(room:after(0.1, function() print("cancelled") end))
    room:after(0.4, function() print("of the old level") end)
    room:wait(0.25)
    room:start_level("other")
    room:wait(1)
    print(room:level().name, room:tick()))"));
  EXPECT_THAT(game.run(100).printed, ElementsAre("timer\t7", "own\t30", "other\t75"))
      << game.failure();
}

TEST(Rules, RequireEachModuleOnce) {
  sim::Scripts scripts =
      on_start("print(require 'parts.door' == require 'parts/door', require('parts.door').name)");
  scripts.push_back({"parts/door.lua", "print('loading') return { name = 'door' }"});
  EXPECT_THAT(ScriptedMatch(scripts).run().printed, ElementsAre("loading", "true\tdoor"));
  EXPECT_THAT(load_error({{"a.lua", "require 'a'"}, {"rules.lua", "require 'a'"}}),
              HasSubstr("a.lua is required again"));
  EXPECT_THAT(load_error({{"Door.lua", ""}, {"rules.lua", "require 'door'"}}),
              HasSubstr("did you mean 'Door.lua'?"));
}

TEST(Rules, ReadOptionsByTheirTypes) {
  const sim::Mode mode{.name = "game",
                       .options = {{.name = "laps", .default_value = 3, .whole = true},
                                   {.name = "time", .default_value = 2},
                                   {.name = "teams", .whole = true, .is_flag = true},
                                   {.name = "style", .text = "fast"}}};
  ScriptedMatch game(on_start("for _, name in ipairs { 'laps', 'time', 'teams', 'style', 'lapps' } "
                              "do print(room:option(name)) end"),
                     offline_time_limit, mode);
  EXPECT_THAT(game.run().printed, ElementsAre("3", "2.0", "false", "fast"));
  EXPECT_THAT(game.failure(), HasSubstr("has no option 'lapps': did you mean 'laps'?"));
}

TEST(Rules, SeatBotsThatGiveWayToPeople) {
  ScriptedMatch game(rules_of(R"(
    function game.on_start(room) while room:add_bot("Bot") do end room:set_input(3, { right = true }) end
    function game.on_join(room, player) room:spawn(player) print("join", player.id, player.is_bot) end
    function game.on_leave(room, player) print("leave", player.id, room:add_bot("Again")) end)"));
  EXPECT_THAT(game.run(30).join().printed,
              ElementsAre("join\t3\ttrue", "join\t2\ttrue", "join\t1\ttrue", "join\t0\ttrue",
                          "leave\t0\tnil", "join\t0\tfalse"));
  EXPECT_GT(game.match.world().find(3)->position.x, 23);
  EXPECT_EQ(game.match.inputs()[3], sim::PlayerInput{});
}

TEST(Rules, CannotRecurseThroughBots) {
  ScriptedMatch game(rules_of(R"(
    function game.on_start(room) room:add_bot("Bot") end
    function game.on_join(room, player) pcall(room.remove_bot, room, player) end
    function game.on_leave(room) pcall(room.add_bot, room, "Bot") end)"));
  EXPECT_THAT(game.run().failure(), HasSubstr("cause each other without end"));
}

TEST(Errors, GiveTheFileTheLineAndTheCalls) {
  sim::Scripts scripts = rules_of(
      "local enemy = require 'enemy'\nfunction game.on_tick(room)\n  enemy.think(room)\nend");
  scripts.push_back(
      {"enemy.lua", "return { think = function(room)\n\n  return room:body(9).id\nend }"});
  EXPECT_EQ(ScriptedMatch(scripts).run().failure(),
            "enemy.lua:3: attempt to index a nil value\nstack traceback:\n"
            "  enemy.lua:3: in 'think'\n  rules.lua:3: in the function from line 2");
  EXPECT_THAT(load_error(rules_of("\nif then")), HasSubstr("rules.lua:2: unexpected symbol"));
}

TEST(Errors, SuggestWhatWasMeant) {
  for (const auto& [code, advice] : std::vector<std::pair<std::string, std::string>>{
           {"room:telport(0, { 1, 2 })",
            "rules.lua:1: Room has no 'telport': did you mean 'teleport'?"},
           {"print(room:body(0).postion)", "Body has no 'postion': did you mean 'position'?"},
           {"room:set_field(0, 'helth', 1)", "did you mean 'health'?"},
           {"room:set_field(0, 'health', 'a')",
            "the field 'health': expected a whole number, not 'a'"},
           {"room:spawn_thing { class = 'slim', position = { 1, 2 } }", "did you mean 'slime'?"},
           {"room:spawn_thing { class = 'slime', positon = { 1, 2 } }",
            "Spawn has no 'positon': did you mean 'position'?"},
           {"room:spawn_thing { class = 'slime' }", "position: expected a vector, not nil"},
           {"room:set_player_settings(0, { runspeed = 1 })", "did you mean 'run_speed'?"},
           {"room:start_level('othr')", "did you mean 'other'?"},
           {"room.tick()", "call 'tick' with a colon, not a dot"},
           {"room:push(0, 5)", "argument 2 of 'push': expected a vector, not 5"},
           {"room:teleport(0, vec(0 / 0, 1))", "expected a finite vector, not (nan, 1)"},
           {"room:body(0).velocity = vec(1, 1)", "Body.velocity cannot be set: it is a copy"},
           {"room:body(0).velocity.x = 1", "Vector.x cannot be set"},
           {"player.score = 1", "Player.score cannot be set"},
           {"room:thing(0)", "expected a body or its thing_id, not 0"},
           {"room:publish('key', true)", "expected a string, not true"}}) {
    EXPECT_THAT(error_in(code), HasSubstr(advice));
  }
}

TEST(Errors, InTheTableOfCallbacksAreFoundAsItLoads) {
  for (const auto& [code, advice] : std::vector<std::pair<std::string, std::string>>{
           {"\nfunction game.on_tik() end",
            "rules.lua:2: there is no callback 'on_tik': did you mean 'on_tick'?"},
           {"function game.onJoin() end", "did you mean 'on_join'?"},
           {"game.clases = {}", "did you mean 'classes'?"},
           {"function game:on_tick(room) end", "define on_tick with a dot, not a colon"},
           {"game.on_tick = 3", "on_tick must be a function"},
           {"game = nil", "must end by returning its table"},
           {"game.classes = { a = { senser = true } }",
            "classes: a: Class has no 'senser': did you mean 'sensor'?"},
           {"game.classes = { a = { fields = { b = { type = 'bool' } } } }",
            "a: b: type: expected one of 'flag'"},
           {"game.classes = { { name = 'a' } }", "expected a table of names"},
           {"game.classes = { a = { size = { 0, 0 } } }", "the class 'a' needs sides from"}}) {
    EXPECT_THAT(load_error(rules_of(code)), HasSubstr(advice));
  }
  EXPECT_EQ(load_error(rules_of("game.scores, game.once = {}, true function game.helper() end")),
            "");
}

}  // namespace
}  // namespace seamless::lua
