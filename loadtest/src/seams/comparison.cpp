#include "seams/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "seams/step_cost.hpp"
#include "seams/trials.hpp"

namespace seamless::loadtest {
namespace {

constexpr auto contenders = std::to_array<Contender>({{"No filter", Method::no_filter},
                                                      {"Clipped corners", Method::clipped_corners},
                                                      {"Chain shapes", Method::chain_shapes},
                                                      {"Plain filter", Method::plain_filter},
                                                      {"Penetration", Method::penetration_filter},
                                                      {"Rigid mover", Method::seamless, true},
                                                      {"Swept mover", Method::seamless, false}});

template <typename Cell>
void write_row(std::ostream& out, std::string_view title, Cell cell) {
  out << fmt::format("| {:<22} |", title);
  for (std::size_t column = 0; column < contenders.size(); ++column) {
    out << fmt::format(" {:>{}} |", cell(column),
                       std::max<std::size_t>(contenders[column].name.size(), 13));
  }
  out << std::endl;
}

std::string faults(const SeamScore& score) {
  return fmt::format("{} / {}", score.snags, score.hops);
}

}  // namespace

bool compare_methods(std::ostream& out, std::uint64_t crossings, std::uint64_t seed) {
  const std::vector<Track> tracks = make_tracks();
  const auto is_common = [](const Track& track) {
    return can_express(Method::chain_shapes, track);
  };
  const std::uint64_t common_count = std::count_if(tracks.begin(), tracks.end(), is_common);
  const std::uint64_t per_track = (crossings + common_count - 1) / common_count;

  write_row(out, "Snags / hops", [](std::size_t column) { return contenders[column].name; });
  write_row(out, "---", [](std::size_t) { return "---:"; });
  std::array<SeamScore, contenders.size()> totals;
  std::array<SeamScore, contenders.size()> common;
  bool is_clean = true;
  for (const Track& track : tracks) {
    write_row(out, track.name, [&](std::size_t column) -> std::string {
      const Contender& contender = contenders[column];
      if (!can_express(contender.method, track)) return "n/a";
      const SeamScore score = run_trials(contender, track, per_track, seed);
      if (contender.method == Method::seamless && score.snags + score.hops > 0) is_clean = false;
      totals[column] += score;
      if (is_common(track)) common[column] += score;
      return faults(score);
    });
  }
  write_row(out, "All", [&](std::size_t column) { return faults(totals[column]); });
  write_row(out, "Seams crossed", [&](std::size_t column) { return totals[column].crossings; });
  write_row(out, "µs a step", [&](std::size_t column) {
    return fmt::format("{:.2f}", common[column].cpu_us / common[column].steps);
  });
  out << "\nn/a: the method cannot express the case. The cost is over the cases that all can.\n";
  return is_clean;
}

void compare_step_cost(std::ostream& out, const sim::SharedLevel& level, std::size_t steps) {
  const std::vector<double> costs = step_costs_us({{level},
                                                   {level, {.physics = {.ghost_filter = false}}},
                                                   {level, {.player = {.rigid = true}}}},
                                                  steps);
  out << fmt::format(
      "A step of {} takes {:.1f} µs with seam handling and {:.1f} µs without: {:+.0f}%.\n",
      level->level.name, costs[0], costs[1], 100 * (costs[0] / costs[1] - 1));
  out << fmt::format("With rigid players it takes {:.1f} µs.\n", costs[2]);
}

}  // namespace seamless::loadtest
