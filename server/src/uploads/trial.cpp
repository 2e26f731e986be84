#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <seamless/sim/random.hpp>

#include "core/shard/time_share.hpp"
#include "sim/world/world.hpp"
#include "uploads/limits.hpp"

namespace seamless::server::uploads {
namespace {

constexpr sim::PlayerId trial_players = 8;
constexpr int trial_seconds = 5;

/// The places with the most shapes, most first. A dear spot may lie far from every spawn.
std::vector<sim::Vec2> crowded_places(const sim::Level& level) {
  struct Square {
    int shapes = 0;
    sim::Vec2 place;
  };
  constexpr float side_m = 4;
  std::map<std::pair<float, float>, Square> grid;
  const auto count = [&grid](sim::Vec2 place) {
    Square& square = grid[{std::floor(place.x / side_m), std::floor(place.y / side_m)}];
    square = {square.shapes + 1, place};
  };
  const auto count_shapes = [&count](const auto& parts) {
    for (const auto& part : parts) {
      for (const sim::Polygon& shape : part.shapes) count(shape.bounds().centre());
    }
  };
  for (const sim::Piece& piece : level.terrain) count(piece.shape.bounds().centre());
  for (const sim::Crate& crate : level.crates) count(crate.position);
  count_shapes(level.zones);
  count_shapes(level.devices);
  count_shapes(level.platforms);
  count_shapes(level.moving_hazards);

  std::multimap<int, sim::Vec2, std::greater<>> ranked;
  for (const auto& [corner, square] : grid) ranked.emplace(square.shapes, square.place);
  std::vector<sim::Vec2> places;
  places.reserve(ranked.size());
  for (const auto& [shapes, place] : ranked) places.push_back(place);
  return places;
}

}  // namespace

void check_cost_to_run(const sim::SharedLevel& level, const sim::Settings& settings) {
  const std::vector<sim::Vec2> places = crowded_places(level->level);
  const std::size_t visitors = std::min<std::size_t>(trial_players / 2, places.size());
  // A room that stays within this share is never slowed.
  constexpr auto allowance =
      static_cast<std::clock_t>(min_room_share * trial_seconds * CLOCKS_PER_SEC);
  const std::clock_t start = std::clock();
  sim::World world(level, settings);
  sim::Random random(1);
  for (sim::PlayerId player = 0; player < trial_players; ++player) world.add_player(player);
  for (int tick = 0; tick < trial_seconds * settings.tick_rate; ++tick) {
    for (sim::PlayerId player = 0; player < trial_players; ++player) {
      if (tick % settings.tick_rate == 0 && player < visitors) world.warp(player, places[player]);
      constexpr std::uint32_t combinations = 2U * sim::button::dash;
      if (random.chance(3.0 / settings.tick_rate)) {
        world.set_buttons(player, static_cast<sim::Buttons>(random.below(combinations)));
      }
    }
    world.step();
    const std::clock_t spent = std::clock() - start;
    if (spent <= allowance) continue;
    throw sim::LevelError(fmt::format(
        "it costs too much to run: with {} players it took {:.0f}% of a core, and an upload may "
        "take {:.0f}%; spread out the crates, and the shapes that lie on one another",
        trial_players, std::ceil(100.0 * spent / CLOCKS_PER_SEC * settings.tick_rate / (tick + 1)),
        100 * min_room_share));
  }
}

}  // namespace seamless::server::uploads
