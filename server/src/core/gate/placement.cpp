#include "core/gate/placement.hpp"

#include <algorithm>
#include <utility>

namespace seamless::server {
namespace {

/// With fewer, a shard's fixed costs would pass for the rooms'.
constexpr double rooms_to_judge_by = 16;
constexpr double max_behind_share = 0.5;
/// Loads closer than this are noise, and the room count decides.
constexpr double load_step = 0.1;
/// The same rooms cost more in one second than in the next. Without a ceiling, a shard would take
/// more at every dip, and end up over its limit at all other times.
constexpr std::chrono::seconds ceiling_lifetime(10);
/// Half a second. It is counted in sweeps, so that a pause of the whole machine stalls no shard.
constexpr int missed_reports_to_stall = 5;

}  // namespace

/// A rush opens rooms faster than the average can follow, so count the newest at the going rate.
double Placement::Shard::expected_load() const {
  const double unmeasured = std::max(static_cast<double>(rooms + 1) - load.rooms, 0.0);
  return load.cpu_share * (1 + unmeasured / std::max(load.rooms, rooms_to_judge_by));
}

void Placement::update(const ShardLoad& load) {
  Shard& shard = shards_.at(load.shard);
  shard.load = load;
  shard.missed_reports = 0;
  if (load.cpu_share > max_load_) {
    const double fitting_rooms = load.rooms * max_load_ / load.cpu_share;
    shard.ceiling = {static_cast<std::size_t>(fitting_rooms), load.at + ceiling_lifetime};
  } else if (shard.ceiling && (load.at >= shard.ceiling->until || load.cpu_share < max_load_ / 2)) {
    // Half the limit is no dip: the crowd has gone.
    shard.ceiling.reset();
  }
}

void Placement::sweep() {
  for (Shard& shard : shards_) {
    shard.missed_reports = std::min(shard.missed_reports + 1, missed_reports_to_stall);
  }
}

bool Placement::is_stalled(std::size_t shard) const {
  return shards_[shard].missed_reports == missed_reports_to_stall;
}

std::optional<std::size_t> Placement::least_loaded() const {
  const auto rank = [](const Shard& shard) {
    return std::pair(static_cast<int>(shard.expected_load() / load_step), shard.rooms);
  };
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < shards_.size(); ++i) {
    const Shard& shard = shards_[i];
    if (is_stalled(i)) continue;
    if (shard.expected_load() > max_load_ || shard.load.behind_share > max_behind_share) continue;
    if (shard.ceiling && shard.rooms >= shard.ceiling->rooms) continue;
    if (!best || rank(shard) < rank(shards_[*best])) best = i;
  }
  return best;
}

bool Placement::has_free_slot(std::size_t shard) const {
  return !shards_[shard].free_slots.empty() || shards_[shard].generations.size() < slots_per_shard;
}

protocol::ConnectionId Placement::take_connection(std::size_t shard) {
  std::vector<std::uint8_t>& generations = shards_[shard].generations;
  std::vector<std::size_t>& free_slots = shards_[shard].free_slots;
  if (free_slots.empty()) {
    free_slots.push_back(generations.size());
    generations.push_back(protocol::random_bytes<std::uint8_t>());
  }
  const std::size_t slot = free_slots.back();
  free_slots.pop_back();
  ++connections_;
  return make_connection_id(shard, slot, ++generations[slot]);
}

void Placement::release(protocol::ConnectionId connection) {
  shards_[shard_of(connection)].free_slots.push_back(slot_of(connection));
  --connections_;
}

}  // namespace seamless::server
