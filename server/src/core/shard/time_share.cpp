#include "core/shard/time_share.hpp"

#include <algorithm>
#include <cstddef>

namespace seamless::server {
namespace {

/// Honest rooms differ by less, with the number of their players and the phase of their match.
constexpr double outlier_factor = 4;

double fair_limit(const std::vector<Demand>& sorted, double available) {
  double limit = available;
  for (std::size_t served = 0; served < sorted.size(); ++served) {
    limit = available / static_cast<double>(sorted.size() - served);
    if (sorted[served].share > limit) break;
    available -= sorted[served].share;
  }
  return limit;
}

/// Rooms that wait for their players cost next to nothing, and would make any other look dear.
double median_in_play(const std::vector<Demand>& sorted) {
  auto rank = (std::ranges::count(sorted, true, &Demand::has_clients) + 1) / 2;
  for (const Demand& demand : sorted) {
    if (demand.has_clients && --rank == 0) return demand.share;
  }
  return 0;
}

}  // namespace

TimeShare divide_time(std::vector<Demand>& demands, double overhead) {
  std::ranges::sort(demands, {}, &Demand::share);
  return {.limit = std::clamp(fair_limit(demands, usable_share - overhead), min_room_share,
                              demands.size() > 1 ? max_room_share : usable_share),
          // No shard could carry a room that wants a whole core, whatever the others want.
          .outlier = std::clamp(outlier_factor * median_in_play(demands), min_room_share, 1.0)};
}

}  // namespace seamless::server
