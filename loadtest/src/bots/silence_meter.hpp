#pragma once

#include <cstdint>
#include <optional>

#include <seamless/protocol/basics.hpp>
#include <seamless/sim/settings.hpp>

#include "report/tally.hpp"

namespace seamless::loadtest {

/// Times the gaps between one bot's snapshots, and counts what a silence costs.
///
/// A connection learns of lost packets and missed inputs only from the server's next packet, so by
/// its own counts a dead server loses nothing. In a silence, which is a gap over `max_gap`, every
/// snapshot that was due counts as lost and every input as missed.
class SilenceMeter {
 public:
  /// What the connection has counted since the last `account`.
  struct Counts {
    std::int64_t packets_lost = 0;
    std::int64_t inputs = 0;
    std::int64_t inputs_missed = 0;
  };

  explicit SilenceMeter(protocol::Duration max_gap) : max_gap_(max_gap) {}

  /// The session has begun, so snapshots are due from now on.
  void begin(protocol::Time now) { heard_at_ = heard_at_.value_or(now); }
  void set_snapshot_rate(int per_s) { snapshot_rate_ = per_s; }
  /// A snapshot has come.
  void hear(protocol::Time arrival, Tally& tally);
  /// Adds `counts` to the tally, along with the gap and the silence so far.
  void account(protocol::Time now, const Counts& counts, Tally& tally);

  bool is_silent(protocol::Time now) const { return heard_at_ && now - *heard_at_ > max_gap_; }

 private:
  void measure_gap(protocol::Time until, Tally& tally);

  protocol::Duration max_gap_;
  int snapshot_rate_ = sim::Settings{}.snapshot_rate;
  std::optional<protocol::Time> heard_at_;
  /// Of the open gap: its inputs that are not yet counted as missed, and its snapshots that are
  /// already counted as lost.
  std::int64_t unanswered_inputs_ = 0;
  std::int64_t snapshots_charged_ = 0;
  /// What the silence has added to the tally. The server's next packet may report the same again.
  Counts presumed_;
  bool has_heard_ = false;
};

}  // namespace seamless::loadtest
