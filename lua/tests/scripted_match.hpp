#pragma once

#include <string>
#include <vector>

#include <seamless/lua/game.hpp>

#include "sim/rules/match.hpp"

namespace seamless::lua {

/// A floor at y = 1 between walls, with a roof at y = 12, a coin, a checkpoint and a marker.
inline sim::SharedLevel hall(const std::string& name = "hall") {
  const auto box = [](sim::Vec2 min, sim::Vec2 max) { return sim::Polygon::of({min, max}); };
  return sim::compile_level({.name = name,
                             .size = {40, 13},
                             .terrain = {{box({0, 0}, {40, 1})},
                                         {box({0, 12}, {40, 13})},
                                         {box({0, 1}, {1, 12})},
                                         {box({39, 1}, {40, 12})}},
                             .zones = {{.role = sim::Role::checkpoint,
                                        .shapes = {box({12, 1}, {13, 5})},
                                        .target = {12, 1},
                                        .name = "Flag"}},
                             .spawns = {{5, 1}, {20, 1}},
                             .devices = {{.shapes = {box({9, 1}, {10, 2})}, .kind = "coin"}},
                             .objects = {{.id = "7",
                                          .class_name = "marker",
                                          .name = "Home",
                                          .position = {30, 3},
                                          .properties = {{"points", std::int64_t{5}},
                                                         {"answer", std::int64_t{42}, true}}}}});
}

/// A match of some scripts, and all that they have printed.
struct ScriptedMatch {
  explicit ScriptedMatch(sim::Scripts scripts, TimeLimit time = offline_time_limit,
                         sim::Mode mode = {.name = "game"})
      : levels{hall(), hall("other")},
        match({.mode = with_scripts(std::move(mode), std::move(scripts), time),
               .level = levels.front(),
               .playlist = std::make_shared<const sim::Playlist>(levels),
               .seats = 4}) {}

  ScriptedMatch& run(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      match.step();
      printed.insert(printed.end(), match.log().begin(), match.log().end());
    }
    return *this;
  }
  ScriptedMatch& join(sim::PlayerId id = 0, const std::string& name = "Ann") {
    match.join({id, name});
    return run();
  }
  std::string failure() const { return match.failure().value_or(""); }
  const sim::Thing& player() const { return *match.world().find(0); }

  sim::Playlist levels;
  sim::Match match;
  std::vector<std::string> printed;
};

/// `body` starts on the first line, and has `game`.
inline sim::Scripts rules_of(const std::string& body) {
  return {{"rules.lua", "local game = {} " + body + "\nreturn game"}};
}

inline sim::Scripts on_start(const std::string& body) {
  return rules_of("function game.on_start(room) " + body + " end");
}

/// `top` comes before `on_tick`, whose `body` has `player` and `world`.
inline sim::Scripts abilities_of(const std::string& body, const std::string& top = "",
                                 const std::string& rules = "") {
  return {{"abilities.lua", top + " return { on_tick = function(player, world) " + body + " end }"},
          rules_of(R"(game.classes = {
            player = { fields = { count = {}, hidden = { seen_by = "nobody" } } },
            dart = { size = { 0.2, 0.2 }, gravity_scale = 0, sensor = true },
            slime = { walker = {} },
          } )" + rules)
              .front()};
}

/// What loading them throws.
inline std::string load_error(sim::Scripts scripts) try {
  with_scripts({.name = "game"}, std::move(scripts), offline_time_limit);
  return "";
} catch (const ScriptError& error) {
  return error.what();
}

}  // namespace seamless::lua
