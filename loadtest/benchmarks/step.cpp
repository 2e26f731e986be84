// What a step of the reference room costs: against a bare Box2D step, among many rooms, and on a
// level ten times as large.
#include <iostream>

#include <fmt/core.h>

#include <seamless/importer/import.hpp>

#include "seams/cpu_clock.hpp"
#include "seams/step_cost.hpp"
#include "sim/world/world.hpp"

namespace seamless::loadtest {
namespace {

/// Ten copies side by side, with the spawns of the first.
sim::SharedLevel tenfold(const sim::Level& original) {
  sim::Level level = original;
  level.size.x *= 10;
  for (int copy = 1; copy < 10; ++copy) {
    const sim::Vec2 offset{copy * original.size.x, 0};
    const auto move = [offset](sim::Polygon& shape) {
      for (sim::Vec2& point : std::span(shape.points.data(), shape.count)) point += offset;
    };
    for (const sim::Piece& piece : original.terrain) move(level.terrain.emplace_back(piece).shape);
    for (const sim::Crate& crate : original.crates)
      level.crates.emplace_back(crate).position += offset;
    for (const sim::Platform& platform : original.platforms) {
      for (sim::Polygon& shape : level.platforms.emplace_back(platform).shapes) move(shape);
    }
  }
  return sim::compile_level(level);
}

double opening_us(const sim::SharedLevel& level) {
  constexpr int count = 1000;
  return cpu_time_us([&] {
           for (int room = 0; room < count; ++room) {
             sim::World world(level, {});
             world.add_player(0);
             world.step();
           }
         }) /
         count;
}

void measure_steps() {
  constexpr const char* file = SEAMLESS_SOURCE_DIR "/levels/reference.tmj";
  const sim::SharedLevel level = importer::import_level(file).compiled;
  const sim::SharedLevel large = tenfold(level->level);
  const sim::SharedLevel unmerged =
      importer::import_level(file, {.settings = {{"level.merge_tiles", "false"}}}).compiled;
  const std::vector<double> costs = step_costs_us({{level, {}, Method::plain_filter},
                                                   {level},
                                                   {large},
                                                   {unmerged},
                                                   {level, {}, Method::plain_filter, 400},
                                                   {level, {}, Method::seamless, 400}},
                                                  240'000);
  const auto line = [&](std::string_view title, std::size_t index, std::size_t against) {
    std::cout << fmt::format("{:<28}{:6.2f} µs  {:.2f}x\n", title, costs[index],
                             costs[index] / costs[against]);
  };
  line("Bare Box2D, one room", 0, 0);
  line("Seamless, one room", 1, 0);
  line("  ten times the level", 2, 1);
  line("  unmerged tiles", 3, 1);
  line("Bare Box2D, 400 rooms", 4, 4);
  line("Seamless, 400 rooms", 5, 4);
  std::cout << fmt::format("Opening a room takes {:.0f} µs, or {:.0f} µs on ten times the level\n",
                           opening_us(level), opening_us(large));
}

}  // namespace
}  // namespace seamless::loadtest

int main() try { seamless::loadtest::measure_steps(); } catch (const std::exception& error) {
  std::cerr << "step_benchmark: " << error.what() << '\n';
  return 1;
}
