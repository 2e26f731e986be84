// Small levels drawn in letters, and what is expected of a route through one.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "heat.hpp"

namespace seamless::navigation {

using Rows = std::vector<std::string>;

/// One letter a metre: # solid, = one-way, ~ ice, < conveyor, B bounce, H ladder, ^ hazard,
/// S spawn, digits for checkpoints, G goal, and a teleport from T to t.
inline Level sketch(const Rows& rows) {
  Level level{.name = "sketch", .size = {1.0F * rows[0].size(), 1.0F * rows.size()}};
  Vec2 way_out;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      const Vec2 feet{column + 0.5F, rows.size() - row - 1.0F};
      const Polygon cell = Polygon::of(Box::around(feet + Vec2{0, 0.5F}, {1, 1}));
      const char letter = rows[row][column];
      const auto zone = [&](Role role) { level.zones.push_back({role, {cell}, feet, {letter}}); };
      if (letter == '#') level.terrain.push_back({cell, Role::solid});
      if (letter == '=') level.terrain.push_back({cell, Role::one_way});
      if (letter == '~') level.terrain.push_back({cell, Role::ice});
      if (letter == '<') level.terrain.push_back({cell, Role::conveyor, -6});
      if (letter == 'B') level.terrain.push_back({cell, Role::bounce, 28});
      if (letter == 'H') zone(Role::ladder);
      if (letter == '^') zone(Role::hazard);
      if (letter == 'G') zone(Role::goal);
      if (letter == 'T') zone(Role::teleport);
      if (letter >= '1' && letter <= '9') zone(Role::checkpoint);
      if (letter == 't') way_out = feet;
      if (letter == 'S') level.spawns.push_back(feet);
    }
  }
  std::ranges::stable_sort(level.zones, {}, &Zone::name);
  for (Zone& zone : level.zones) {
    if (zone.role == Role::teleport) zone.target = way_out;
  }
  return level;
}

inline Settings changed(const SettingChanges& changes) { return with_changes({}, changes); }

/// The search finds a way, and a pilot with 200 ms of lag follows it without dying.
inline void expect_finish(const Level& plan, const Settings& settings = {}) {
  const SharedLevel level = compile_level(plan);
  EXPECT_EQ(route_warning(level, settings).value_or(""), "");
  Heat heat(level, settings, map_routes(level, settings), {.lag = 12, .limit_s = 40});
  EXPECT_EQ(heat.run(), 1);
  EXPECT_EQ(heat.deaths, 0);
}

inline std::string warning(const Level& level, const Settings& settings = {}) {
  return route_warning(compile_level(level), settings).value_or("");
}

}  // namespace seamless::navigation
