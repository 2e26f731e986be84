#include "core/stats.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace seamless::server {
namespace {

using protocol::Duration;

constexpr std::uint64_t buckets_per_octave = 4;

template <typename Array, typename Operation>
void combine(Array& into, const Array& other, Operation operation) {
  std::ranges::transform(into, other, into.begin(), operation);
}

}  // namespace

Duration Histogram::upper_bound(std::size_t bucket) {
  return std::chrono::microseconds((buckets_per_octave + bucket % buckets_per_octave)
                                   << (bucket / buckets_per_octave));
}

void Histogram::add(Duration duration) {
  duration = std::max(duration, Duration::zero());
  sum += duration;
  const auto microseconds = static_cast<std::uint64_t>(duration.count()) / 1000;
  std::uint64_t bucket = 0;
  if (microseconds >= buckets_per_octave) {
    const auto octave = std::bit_width(microseconds / buckets_per_octave) - 1;
    bucket = octave * buckets_per_octave + (microseconds >> octave) - buckets_per_octave + 1;
  }
  ++buckets[std::min<std::size_t>(bucket, bucket_count - 1)];
}

std::uint64_t Histogram::count() const {
  return std::accumulate(buckets.begin(), buckets.end(), std::uint64_t{0});
}

Duration Histogram::quantile(double share) const {
  double rank = share * static_cast<double>(count());
  Duration lower{};
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    const auto held = static_cast<double>(buckets[bucket]);
    const Duration upper = upper_bound(bucket);
    if (held > 0 && rank <= held) {
      return lower + std::chrono::duration_cast<Duration>((upper - lower) * (rank / held));
    }
    rank -= held;
    lower = upper;
  }
  return {};
}

Histogram& Histogram::operator+=(const Histogram& other) {
  combine(buckets, other.buckets, std::plus{});
  sum += other.sum;
  return *this;
}

Histogram& Histogram::operator-=(const Histogram& earlier) {
  combine(buckets, earlier.buckets, std::minus{});
  sum -= earlier.sum;
  return *this;
}

std::string_view name(Drop drop) {
  constexpr std::array<std::string_view, drop_count> names{
      "malformed",   "unknown_connection", "replayed",
      "unauthentic", "handshake_budget",   "queue_full",
      "kernel",      "send_failed",        "slow_reader"};
  return names.at(static_cast<std::size_t>(drop));
}

std::string_view name(RoomFailure::Cause cause) {
  constexpr std::array<std::string_view, 3> names{"rules_failed", "too_slow", "internal_error"};
  return names.at(static_cast<std::size_t>(cause));
}

Counters& Counters::operator+=(const Counters& other) {
  for (const auto counter :
       {&Counters::packets_in, &Counters::packets_out, &Counters::bytes_in, &Counters::bytes_out,
        &Counters::handshakes, &Counters::joins, &Counters::path_changes, &Counters::room_ticks,
        &Counters::skipped_ticks, &Counters::slowed_ticks, &Counters::slow_rooms_closed,
        &Counters::snapshots, &Counters::shed_snapshots, &Counters::timely_inputs,
        &Counters::late_inputs, &Counters::ghost_contacts}) {
    this->*counter += other.*counter;
  }
  combine(drops, other.drops, std::plus{});
  combine(refusals, other.refusals, std::plus{});
  combine(disconnects, other.disconnects, std::plus{});
  tick_duration += other.tick_duration;
  tick_lateness += other.tick_lateness;
  round_trip += other.round_trip;
  return *this;
}

std::optional<Duration> ServerStats::median_round_trip() const {
  std::vector<Duration> all;
  for (const ShardStats& shard : shards) {
    all.insert(all.end(), shard.round_trips.begin(), shard.round_trips.end());
  }
  if (all.empty()) return std::nullopt;
  std::ranges::sort(all);
  return (all[(all.size() - 1) / 2] + all[all.size() / 2]) / 2;
}

}  // namespace seamless::server
