#include "bots/silence_meter.hpp"

#include <algorithm>
#include <utility>

namespace seamless::loadtest {

void SilenceMeter::hear(protocol::Time arrival, Tally& tally) {
  measure_gap(arrival, tally);
  heard_at_ = arrival;
  unanswered_inputs_ = 0;
  snapshots_charged_ = 0;
  has_heard_ = true;
}

void SilenceMeter::account(protocol::Time now, const Counts& counts, Tally& tally) {
  tally.inputs += counts.inputs;
  tally.packets_lost += counts.packets_lost;
  tally.inputs_missed += counts.inputs_missed;
  if (std::exchange(has_heard_, false)) {
    const Counts presumed = std::exchange(presumed_, {});
    tally.packets_lost -= std::clamp<std::int64_t>(counts.packets_lost, 0, presumed.packets_lost);
    tally.inputs_missed -= std::min(counts.inputs_missed, presumed.inputs_missed);
  }
  unanswered_inputs_ += counts.inputs;
  measure_gap(now, tally);
}

void SilenceMeter::measure_gap(protocol::Time until, Tally& tally) {
  if (!heard_at_) return;
  const double gap_s = protocol::to_seconds(until - *heard_at_);
  tally.longest_gap_s = std::max(tally.longest_gap_s, gap_s);
  if (!is_silent(until)) return;

  const auto due = static_cast<std::int64_t>(gap_s * snapshot_rate_);
  const std::int64_t lost = due - std::exchange(snapshots_charged_, due);
  const std::int64_t missed = std::exchange(unanswered_inputs_, 0);
  tally.packets_lost += lost;
  tally.inputs_missed += missed;
  presumed_.packets_lost += std::max<std::int64_t>(lost, 0);
  presumed_.inputs_missed += missed;
}

}  // namespace seamless::loadtest
