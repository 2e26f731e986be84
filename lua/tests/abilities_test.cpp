#include <gmock/gmock.h>

#include "scripted_match.hpp"
#include "sim/core/launches.hpp"
#include "sim/rules/mode_scripts.hpp"

namespace seamless::lua {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string failure_of(const std::string& body, const std::string& top = "") {
  return ScriptedMatch(abilities_of(body, top)).join().run(2).failure();
}

TEST(Abilities, KeepNoStateButFields) {
  for (const auto& [top, body] : std::vector<std::pair<std::string, std::string>>{
           {"", "count = 1"},
           {"count = 0", "count = count + 1"},
           {"local count = 0", "count = count + 1"},
           {"local count = 1", "count = 1.0"},
           {"local zero = 0.0", "zero = -zero"},
           {"local last", "last = player"},
           {"local t = { deep = { 0 } }", "t.deep[1] = 1"},
           {"local t = {}", "table.insert(t, 1)"},
           {"local t = { 2, 1 }", "table.sort(t)"},
           {"local t = { [{}] = 1 }", "next(t).x = 1"},
           {"local bump do local n = 0 function bump() n = n + 1 end end", "bump()"},
           {"local t = { (function() local n = 0 return function() n = n + 1 end end)() }",
            "t[1]()"},
           {"local words = ('a b c'):gmatch('%a')", "words()"},
           {"", "math.count = 1"},
           {"", "string.count = 1"},
           {"", "_ENV = {}"}}) {
    EXPECT_THAT(failure_of(body, top), HasSubstr("abilities keep no state but the player's fields"))
        << body;
  }
  EXPECT_EQ(failure_of("assert(not (setmetatable or getmetatable or rawset or coroutine))"), "");
  EXPECT_THAT(failure_of("require 'rules'"), HasSubstr("only at the top of a file"));
}

TEST(Abilities, ReadTheirConstants) {
  ScriptedMatch game(abilities_of(
      R"(
    local own = { table.unpack(LIST) } own[1] = 9
    local keys = '' for key in pairs(DART) do keys = keys .. key end
    player:launch(DART)
    print(#LIST, table.concat(LIST), own[1], keys, UP * 2, ('a'):upper()))",
      "local LIST, UP = { 1, 2, 3 }, vec(0, 1) DART = { class = 'dart', velocity = { 1, 0 } }"));
  EXPECT_THAT(game.join().printed, ElementsAre("3\t123\t9\tclassvelocity\t(0, 2)\tA"))
      << game.failure();
}

TEST(Abilities, SeeOnlyWhatTheClientHas) {
  EXPECT_THAT(failure_of("print(player.fields.hidden)"),
              HasSubstr("the player's client is not sent it"));
  EXPECT_THAT(failure_of("player.fields.cont = 1"), HasSubstr("did you mean 'count'?"));
  EXPECT_EQ(
      failure_of(
          "local p = world:level().objects[1].properties assert(p.points == 5 and not p.answer)"),
      "");
}

TEST(Abilities, AreSentWithWhatTheyRequireAndNothingElse) {
  sim::Scripts scripts = abilities_of("", "require 'moves'");
  scripts.insert(scripts.end(), {{"moves.lua", "return {}"}, {"secrets.lua", "return {}"}});
  EXPECT_THAT(with_scripts({}, scripts).scripts->abilities,
              ElementsAre(testing::Field(&sim::Script::name, "abilities.lua"),
                          testing::Field(&sim::Script::name, "moves.lua")));
}

TEST(Abilities, TellPressesFromHolds) {
  ScriptedMatch game(
      abilities_of(
          "if player.pressed.c or player.released.c then print(player.input.c, world:tick()) end"),
      offline_time_limit, {.name = "game", .settings = {{"input.buttons", "16"}}});
  game.join().match.set_input(0, {1U << 8U});
  game.run(3).match.set_input(0, {});
  EXPECT_THAT(game.run(3).printed, ElementsAre("true\t2", "false\t5"));
}

TEST(Abilities, FeelWhatThePlayerTouches) {
  ScriptedMatch game(abilities_of(R"(
    if world:tick() ~= 90 then return end
    print(player:contact("below").normal, player:contact("left").normal, player:contact("right"), player:contact("above")))"));
  game.join().match.set_buttons(0, sim::button::left);
  EXPECT_THAT(game.run(90).printed, ElementsAre("(0, 1)\t(1, 0)\tnil\tnil")) << game.failure();
}

TEST(Abilities, TuneAPlayerForOneTick) {
  ScriptedMatch game(abilities_of("if player.input.a then player:tune { run_speed = 2 } end"));
  game.join().match.set_buttons(0, sim::button::right | 64U);
  EXPECT_FLOAT_EQ(game.run(30).player().velocity.x, 2);
  game.match.set_buttons(0, sim::button::right);
  EXPECT_FLOAT_EQ(game.run(30).player().velocity.x, 10);
  EXPECT_THAT(failure_of("player:tune { height = 1 }"), HasSubstr("cannot change for one tick"));
}

TEST(Abilities, RestWhileThePlayerIsFrozen) {
  ScriptedMatch game(
      abilities_of("print('ran')", "",
                   "function game.on_join(room, p) room:spawn(p) room:set_frozen(p, true) end"));
  EXPECT_THAT(game.join().run(3).printed, ElementsAre());
}

TEST(Abilities, LaunchWithIdsThatNothingElseGets) {
  ScriptedMatch game(
      abilities_of("player:launch { class = 'dart' } player:emit('shot', nil, 7)", "", R"(
    function game.on_start(room)
      for _ = 1, 1000 do room:spawn_thing { class = "dart", position = { 30, 8 } } end
    end
    function game.on_event(room, event)
      if event.tick == 1 then print(event.type, event.label, event.subject) end
    end)"));
  game.join().run(40);
  EXPECT_THAT(game.printed, ElementsAre("launched\t\t1024", "emitted\tshot\t7")) << game.failure();
  EXPECT_EQ(game.match.world().bodies().size(), 1 + 1000 + sim::ids_for_a_launcher);
  EXPECT_EQ(game.match.world().find(sim::launched_id(0, 40))->owner, 0);
  EXPECT_EQ(game.match.world().find(sim::launched_id(0, 8)), nullptr);

  game.match.leave(0);
  EXPECT_NE(game.run().join().match.world().find(sim::launched_id(0, 41)), nullptr);
  EXPECT_THAT(failure_of("player:launch { class = 'slime' }"), HasSubstr("no walker"));
  EXPECT_THAT(failure_of("for _ = 1, 9 do player:launch { class = 'dart' } end"),
              HasSubstr("up to 8"));
}

}  // namespace
}  // namespace seamless::lua
