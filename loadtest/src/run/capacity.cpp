#include "run/capacity.hpp"

#include <algorithm>
#include <array>

namespace seamless::loadtest {

Capacity search_capacity(const CapacityRange& range,
                         const std::function<Trial(int bots)>& attempt) {
  Capacity capacity;
  int least_failure = 0;
  for (int bots = std::min(range.first_bots, range.most_bots); bots > capacity.players;) {
    const Trial& trial = capacity.trials.emplace_back(attempt(bots));
    if (trial.interrupted) {
      capacity.limit = Capacity::Limit::interruption;
      break;
    }
    if (trial.failures.empty()) {
      capacity.players = bots;
    } else {
      least_failure = bots;
      capacity.limit = trial.bots_were_bottleneck ? Capacity::Limit::bots : Capacity::Limit::server;
    }
    if (least_failure == 0) {
      bots = std::min(2 * bots, range.most_bots);
    } else if (least_failure > capacity.players * (1 + range.precision)) {
      bots = (capacity.players + least_failure) / 2;
    } else {
      break;
    }
  }
  return capacity;
}

std::string_view name(Capacity::Limit limit) {
  constexpr std::array names{"server", "bots", "range", "interruption"};
  return names.at(static_cast<std::size_t>(limit));
}

}  // namespace seamless::loadtest
