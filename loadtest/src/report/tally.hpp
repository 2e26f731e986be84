#pragma once

#include <array>
#include <cstdint>

#include <seamless/protocol/reason.hpp>

#include "report/histogram.hpp"

namespace seamless::loadtest {

using ReasonCounts = std::array<std::int64_t, protocol::reason_count>;

/// What some bots saw during some time. Tallies add up, over threads and over time.
struct Tally {
  /// The time that they spent in a session, which every rate is taken over.
  double bot_seconds = 0;
  double cpu_seconds = 0;

  std::int64_t joins = 0;
  std::int64_t vanished = 0;
  /// Bots that are not with their party, and that have another's seat.
  std::int64_t parties_split = 0;
  std::int64_t seats_given_twice = 0;
  /// Of bots that never got in, and of sessions that the bot did not end.
  ReasonCounts refusals{};
  ReasonCounts disconnects{};

  std::int64_t bytes_up = 0;
  std::int64_t bytes_down = 0;
  std::int64_t packets_up = 0;
  std::int64_t packets_down = 0;
  std::int64_t packets_lost = 0;
  std::int64_t snapshots = 0;
  std::int64_t decode_errors = 0;
  std::int64_t inputs = 0;
  std::int64_t input_changes = 0;
  std::int64_t inputs_missed = 0;
  std::int64_t junk_sent = 0;
  /// The longest that any of them has been without a snapshot, whether or not one came at last.
  double longest_gap_s = 0;

  /// Snapshots that held the bot's own body, and its horizontal speed summed over them.
  std::int64_t sightings = 0;
  double speed_sum_m_s = 0;
  std::int64_t jumps = 0;
  /// Bots that have reached a goal, and their finishes over all rounds.
  std::int64_t finishers = 0;
  std::int64_t finishes = 0;

  Histogram join_s;
  Histogram latency_s;
  /// From when a send was due until the bot got round to it.
  Histogram send_lag_s;
  Histogram correction_m;

  Tally& operator+=(const Tally& other);
};

std::int64_t total(const ReasonCounts& counts);

}  // namespace seamless::loadtest
