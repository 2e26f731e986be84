#include "sandbox/sandbox.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <seamless/lua/abilities.hpp>

#include "runaways.hpp"
#include "sandbox/loading.hpp"
#include "sandbox/portable_math.hpp"
#include "scripted_match.hpp"

namespace seamless::lua {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// What `print` is given, or else the error.
std::string shown(const std::string& code) {
  ScriptedMatch game(on_start(code));
  return game.run().failure().empty() ? game.printed.at(0) : game.failure();
}

TEST(Sandbox, ReachesNothingOutside) {
  EXPECT_EQ(shown("print(io, os, debug, package, load, loadfile, dofile, collectgarbage, "
                  "string.dump, warn)"),
            "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil");
  EXPECT_EQ(shown("print(('').dump, getmetatable(''), getmetatable(room), getmetatable(true))"),
            "nil\tfalse\tfalse\tfalse");
  EXPECT_THAT(shown("require '../../etc/passwd'"), HasSubstr("the game's folder has no"));
}

TEST(Sandbox, RefusesBytecode) {
  EXPECT_THAT(load_error({{"rules.lua", "\x1bLuaT"}}), HasSubstr("attempt to load a binary chunk"));
}

TEST(Sandbox, ShowsNoAddress) {
  EXPECT_EQ(shown("print({}, print, coroutine.running(), room, ('%s'):format({}), 0/0, -(0/0))"),
            "table\tfunction\tthread\tRoom\ttable\tnan\tnan");
  EXPECT_THAT(shown("print(('%5p'):format({}))"), HasSubstr("would show an address"));
  EXPECT_EQ(shown("print(('%%p %d'):format(1))"), "%p 1");
}

TEST(Sandbox, HidesTheCollector) {
  for (const std::string name : {"__gc", "__mode", "__close"}) {
    EXPECT_THAT(shown("setmetatable({}, { " + name + " = 'k' })"),
                HasSubstr("cannot have " + name));
  }
}

TEST(Sandbox, EndsEveryRunawayByCount) {
  for (const Runaway& runaway : counted_runaways) {
    const std::string code(runaway.code);
    EXPECT_THAT(ScriptedMatch(on_start(code)).run(30).failure(),
                testing::AllOf(HasSubstr("rules.lua:1: "), HasSubstr(runaway.verdict)))
        << runaway.name;
    if (runaway.is_for_rules_alone) continue;
    EXPECT_THAT(ScriptedMatch(abilities_of(code)).join().failure(), HasSubstr("abilities.lua:1: "))
        << runaway.name;
    EXPECT_THAT(load_error(abilities_of("", code)), HasSubstr("abilities.lua:1: ")) << runaway.name;
  }
}

TEST(Sandbox, EndsThoseThatNoCountSeesByTheStopwatch) {
  for (const Runaway& runaway : slow_runaways) {
    ScriptedMatch game(on_start(std::string(runaway.code)), live_time_limit);
    EXPECT_THAT(game.run(30).failure(), HasSubstr(runaway.verdict)) << runaway.name;
  }
}

TEST(Sandbox, GivesEachTickItsOwnBudget) {
  ScriptedMatch game(rules_of("function game.on_tick() for _ = 1, 200000 do end end"));
  EXPECT_EQ(game.run(5).failure(), "");
}

TEST(Sandbox, WalksATableByItsKeysAlone) {
  const std::string table = R"(
    local first, second, third = {}, function() end, coroutine.create(print)
    local t = { [third] = 'h', zebra = 'c', [second] = 'g', [true] = 'e', [10] = 'a', apple = 'b', [first] = 'f',
                [false] = 'd', [-1.5] = '0', '1', [vec(0, 0)] = 'i' }
    local seen = '' )";
  EXPECT_EQ(shown(table + "for _, v in pairs(t) do seen = seen .. v end print(seen)"),
            "01abcdefghi");
  EXPECT_EQ(
      shown(table + "for k, v in next, t do seen = seen .. v t[k] = nil end print(seen, next(t))"),
      "01abcdefghi\tnil");
  EXPECT_EQ(shown(table + "for _, v in pairs(t) do seen = seen .. v t.zebra = nil end print(seen)"),
            "01abdefghi");
}

TEST(Sandbox, SortsStably) {
  EXPECT_EQ(shown(R"(
    local words = { 'bb', 'a', 'cc', 'b', 'aa', 'c', 'ddd' }
    table.sort(words, function(x, y) return #x < #y end)
    local numbers = { 3, 1.5, -2, 10, 7 }
    table.sort(numbers)
    print(table.concat(words, ' '), table.concat(numbers, ' ')))"),
            "a b c bb cc aa ddd\t-2 1.5 3 7 10");
}

TEST(Sandbox, KeepsTheRestOfLua) {
  EXPECT_EQ(shown(R"(
    local ok, why = xpcall(function(a) error({ code = a }) end, function(e) return e.code + 1 end, 6)
    local counter = coroutine.wrap(function(n) while true do n = n + coroutine.yield(n) end end)
    local Class = {} Class.__index = Class function Class:name() return 'mine' end
    print(ok, why, counter(1), counter(2), setmetatable({}, Class):name(), select(2, pcall(math.max, 1, 5)),
          ('>I2'):unpack('\1\2'), utf8.len('añb'), ('aZ'):upper(), select(2, coroutine.resume(coroutine.running()))))"),
            "false\t7\t1\t3\tmine\t5\t258\t3\tAZ\tcannot resume non-suspended coroutine");
}

TEST(Powers, AreRewrittenOnlyInCode) {
  EXPECT_EQ(with_portable_powers("a^b --x^y\n'^\\'^' [==[^]]^]==] --[[\n^]] t[c^2]"),
            "a^true^b --x^y\n'^\\'^' [==[^]]^]==] --[[\n^]] t[c^true^2]");
  EXPECT_EQ(
      shown("local x = 3 print(2^10, -x^2, 2^-1, 2^x^2, (2^x)^2, 9^0.5, '2'^x, 10^15, x^(x^0))"),
      "1024.0\t-9.0\t0.5\t512.0\t64.0\t3.0\t8.0\t1e+15\t3.0");
  EXPECT_THAT(shown("print(2 ^ nothing)"),
              HasSubstr("rules.lua:1: ^ needs numbers, and not a nil"));
}

TEST(PortableMath, AgreesWithThePlatformToThirteenDigits) {
  sim::Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double x = random.between(-50, 50);
    const double y = random.between(-8, 8);
    ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-15);
    ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-15);
    ASSERT_NEAR(portable::atan2(y, x), std::atan2(y, x), 2e-15);
    ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-15);
    ASSERT_NEAR(portable::log(std::exp(x)), x, 1e-14);
    ASSERT_NEAR(portable::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 1e-13);
  }
  EXPECT_EQ(
      shown("print(math.log(8, 2), math.log(1000, 10), math.log(0), math.atan(0, -1) == math.pi, "
            "math.asin(2), math.exp(1000), math.sin(math.huge), (-8)^0.5, 0^0, math.acos(1))"),
      "3.0\t3.0\t-inf\ttrue\tnan\tinf\tnan\tnan\t1.0\t0.0");
}

/// A change to these bits changes what old replays play out as.
TEST(PortableMath, KeepsItsBits) {
  EXPECT_EQ(shown("print(('%a %a %a %a %a %d'):format(math.sin(1), math.atan(3, 7), math.exp(2.5), "
                  "math.log(3), "
                  "1.7^2.3, math.random(1000000)))"),
            "0x1.aed548f090ceep-1 0x1.9e9bf3d20dc72p-2 0x1.85d6fd931e0bbp+3 0x1.193ea7aad030bp+0 "
            "0x1.b1c0c46dcb4eap+1 607536");
}

TEST(Patterns, AgreeWithLuasOwn) {
  const std::string trial = R"(
    local function all(...) local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end return table.concat(t, '|') end
    local function try(f, ...) local results = table.pack(pcall(f, ...)) return results[1] and all(table.unpack(results, 2, results.n)) or 'error' end
    local function each(s, p, at) local t = {} for a, b in s:gmatch(p, at) do t[#t + 1] = all(a, b) end return table.concat(t, ';') end
    return function(s, p, at)
      return all(try(string.find, s, p, at), try(string.find, s, p, at, true), try(string.match, s, p, at), try(each, s, p, at),
                 try(string.gsub, s, p, '<%0%%%1>'), try(string.gsub, s, p, { a = 1, b = false }, 2), try(string.gsub, s, p, string.upper))
    end)";
  const std::unique_ptr<lua_State, decltype(&lua_close)> stock(luaL_newstate(), lua_close);
  luaL_openlibs(stock.get());
  ASSERT_FALSE(luaL_dostring(stock.get(), trial.c_str()));
  const sim::Scripts scripts{{"trial.lua", trial}};
  Sandbox sandbox(Dialect::rules, {1'000'000'000, 1U << 24U, std::chrono::hours(1)}, scripts);

  const std::vector<std::string> items{
      "a",  "b",  "B",  "1",  " ",    ".",      "%a",   "%A",     "%d",   "%s",    "%w",   "%p",
      "%x", "%u", "%l", "%c", "%g",   "[ab]",   "[^a]", "[a-c1]", "[]a]", "[%d-]", "[^]]", "[",
      "]",  "*",  "*",  "+",  "-",    "?",      "(",    ")",      "(",    ")",     "()",   "^",
      "$",  "%",  "%1", "%2", "%b()", "%f[%w]", "%.",   "(a*)",   "(.-)"};
  const std::string letters = "aaabbB1 ().]-\n";
  sim::Random random(2);
  int matches = 0;
  sandbox.enter([&](lua_State* ours) {
    sandbox.run_script(ours, "trial.lua");
    for (int count = 0; count < 20'000; ++count) {
      std::string text;
      std::string pattern;
      for (auto size = random.below(9); size > 0; --size)
        text += letters[random.below(letters.size())];
      for (auto size = random.below(6); size > 0; --size)
        pattern += items[random.below(items.size())];
      const int start = random.chance(0.7) ? 1 : static_cast<int>(random.below(23)) - 11;
      std::vector<std::string> answers;
      for (lua_State* lua : {stock.get(), ours}) {
        lua_pushvalue(lua, -1);
        push_text(lua, text);
        push_text(lua, pattern);
        lua_pushinteger(lua, start);
        lua_call(lua, 3, 1);
        answers.emplace_back(text_at(lua, -1));
        lua_pop(lua, 1);
      }
      ASSERT_EQ(answers[1], answers[0])
          << "'" << text << "' against '" << pattern << "' from " << start;
      matches += answers[0].find('<') != std::string::npos ? 1 : 0;
    }
  });
  EXPECT_GT(matches, 4000);
}

}  // namespace
}  // namespace seamless::lua
