#include "report/tally.hpp"

#include <algorithm>
#include <numeric>

namespace seamless::loadtest {

Tally& Tally::operator+=(const Tally& other) {
  const auto add = [&](auto... members) { ((this->*members += other.*members), ...); };
  add(&Tally::bot_seconds, &Tally::cpu_seconds, &Tally::joins, &Tally::vanished);
  add(&Tally::parties_split, &Tally::seats_given_twice);
  add(&Tally::bytes_up, &Tally::bytes_down, &Tally::packets_up, &Tally::packets_down,
      &Tally::packets_lost, &Tally::snapshots, &Tally::decode_errors, &Tally::inputs,
      &Tally::input_changes, &Tally::inputs_missed, &Tally::junk_sent);
  add(&Tally::sightings, &Tally::speed_sum_m_s, &Tally::jumps, &Tally::finishers, &Tally::finishes);
  add(&Tally::join_s, &Tally::latency_s, &Tally::send_lag_s, &Tally::correction_m);
  longest_gap_s = std::max(longest_gap_s, other.longest_gap_s);
  for (std::size_t reason = 0; reason < protocol::reason_count; ++reason) {
    refusals[reason] += other.refusals[reason];
    disconnects[reason] += other.disconnects[reason];
  }
  return *this;
}

std::int64_t total(const ReasonCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

}  // namespace seamless::loadtest
