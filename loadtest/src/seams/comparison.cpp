#include "seams/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "seams/step_cost.hpp"
#include "seams/trials.hpp"

namespace seamless::loadtest {
namespace {

/// In the order of Method.
constexpr auto method_names = std::to_array<std::string_view>(
    {"No filter", "Clipped corners", "Chain shapes", "Plain filter", "Penetration", "Seamless"});

template <typename Cell>
void write_row(std::ostream& out, std::string_view title, Cell cell) {
  out << fmt::format("| {:<22} |", title);
  for (std::size_t method = 0; method < method_names.size(); ++method) {
    out << fmt::format(" {:>{}} |", cell(method),
                       std::max<std::size_t>(method_names[method].size(), 13));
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

  write_row(out, "Snags / hops", [](std::size_t method) { return method_names[method]; });
  write_row(out, "---", [](std::size_t) { return "---:"; });
  std::array<SeamScore, method_names.size()> totals;
  std::array<SeamScore, method_names.size()> common;
  for (const Track& track : tracks) {
    write_row(out, track.name, [&](std::size_t index) -> std::string {
      const auto method = static_cast<Method>(index);
      if (!can_express(method, track)) return "n/a";
      const SeamScore score = run_trials(method, track, per_track, seed);
      totals[index] += score;
      if (is_common(track)) common[index] += score;
      return faults(score);
    });
  }
  write_row(out, "All", [&](std::size_t method) { return faults(totals[method]); });
  write_row(out, "Seams crossed", [&](std::size_t method) { return totals[method].crossings; });
  write_row(out, "µs a step", [&](std::size_t method) {
    return fmt::format("{:.2f}", common[method].cpu_us / common[method].steps);
  });
  out << "\nn/a: the method cannot express the case. The cost is over the cases that all can.\n";
  return totals.back().snags == 0 && totals.back().hops == 0;
}

void compare_step_cost(std::ostream& out, const sim::SharedLevel& level, std::size_t steps) {
  const std::vector<double> costs =
      step_costs_us({{level}, {level, {.physics = {.ghost_filter = false}}}}, steps);
  out << fmt::format(
      "A step of {} takes {:.1f} µs with seam handling and {:.1f} µs without: {:+.0f}%.\n",
      level->level.name, costs[0], costs[1], 100 * (costs[0] / costs[1] - 1));
}

}  // namespace seamless::loadtest
