#include "seams/tracks.hpp"

#include <algorithm>

namespace seamless::loadtest {
namespace {

using sim::Polygon;
using sim::Vec2;
using Gait = Track::Gait;

constexpr int length_m = 32;
constexpr int ramp_foot_x = 10;
constexpr int ramp_height_m = 6;

Vec2 at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
Polygon tile(int x, int y) { return Polygon::of({at(x, y), at(x + 1, y + 1)}); }
sim::Level empty_level() { return {.size = {length_m, 40}, .spawns = {{track_start_x, 1}}}; }

/// A floor whose top is at `height(x)` at each whole `x`, of square and slope tiles.
Track tiled(std::string name, Gait gait, int (*height)(int), bool with_crate = false) {
  sim::Level level = empty_level();
  std::vector<Vec2> outline{at(0, 0), at(length_m, 0), at(length_m, height(length_m))};
  for (int x = length_m - 1; x >= 0; --x) {
    const int y = height(x);
    level.terrain.push_back({tile(x, y - 1)});
    if (height(x + 1) > y)
      level.terrain.push_back({{{at(x, y), at(x + 1, y), at(x + 1, y + 1)}, 3}});
    outline.push_back(at(x, y));
  }
  if (with_crate) level.crates.push_back({{track_start_x + 2, 1.5F}});
  return {std::move(name), gait, compile_level(level), outline};
}

int level_height(int /*x*/) { return 1; }

Track ramp() {
  Track track = tiled("45° ramp", Gait::run,
                      [](int x) { return 1 + std::clamp(x - ramp_foot_x, 0, ramp_height_m); });
  track.rise = [](float x) {
    return std::clamp<float>(x + sim::PlayerSettings{}.width / 2 - ramp_foot_x, 0, ramp_height_m);
  };
  return track;
}

Track wall() {
  constexpr int height_m = 16;
  constexpr int x = 4;
  sim::Level level = empty_level();
  level.terrain.push_back({Polygon::of({at(0, 0), at(x + 1, 1)})});
  std::vector<Vec2> outline{at(x, 1), at(0, 1), at(0, 0), at(x + 1, 0), at(x + 1, height_m)};
  for (int y = height_m; y > 1; --y) {
    level.terrain.push_back({tile(x, y - 1)});
    outline.push_back(at(x, y));
  }
  return {"Jumps along a wall", Gait::wall_jump, compile_level(level), outline};
}

Track platforms() {
  sim::Level level = empty_level();
  for (int x = 0; x < length_m; ++x) level.platforms.push_back({{tile(x, 0)}, {{0, 0}}});
  return {"Flush platforms", Gait::run, compile_level(level)};
}

Track overlapping() {
  sim::Level level = empty_level();
  for (int x = 0; x < length_m; ++x) {
    level.terrain.push_back(
        {Polygon::of({{1.0F * x, 0.1F * (x % 7)}, {x + 1.3F + 0.2F * (x % 3), 1}})});
  }
  return {"Overlapping rectangles", Gait::run, compile_level(level)};
}

Track crate_row() {
  sim::Level level = empty_level();
  level.terrain.push_back({Polygon::of({at(0, -1), at(length_m, 0)})});
  for (int x = 0; x < length_m; ++x) level.crates.push_back({{x + 0.5F, 0.5F}, {0.98F, 1}});
  return {"Landings on crates", Gait::leap, compile_level(level)};
}

}  // namespace

std::vector<Track> make_tracks() {
  return {tiled("Floor", Gait::run, level_height),
          tiled("Landings on a floor", Gait::leap, level_height),
          wall(),
          ramp(),
          tiled("A crate on a floor", Gait::slide_crate, level_height, true),
          platforms(),
          overlapping(),
          crate_row()};
}

}  // namespace seamless::loadtest
