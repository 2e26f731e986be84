#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/mail.hpp"

namespace seamless::server {

/// The gate's picture of the shards: which can take a room, and which connection ids are free.
class Placement {
 public:
  Placement(std::size_t shard_count, double max_load) : shards_(shard_count), max_load_(max_load) {}

  std::size_t shard_count() const { return shards_.size(); }
  void update(const ShardLoad& load);
  /// Call it as often as shards report, to notice one that has stopped.
  void sweep();
  bool is_stalled(std::size_t shard) const;
  /// Empty if every shard is overloaded or stalled.
  std::optional<std::size_t> least_loaded() const;
  void add_room(std::size_t shard) { ++shards_[shard].rooms; }
  void remove_room(std::size_t shard) { --shards_[shard].rooms; }

  bool has_free_slot(std::size_t shard) const;
  protocol::ConnectionId take_connection(std::size_t shard);
  void release(protocol::ConnectionId connection);
  std::size_t connections() const { return connections_; }

 private:
  /// How many rooms would have fitted, when a shard was last over its limit.
  struct Ceiling {
    std::size_t rooms = 0;
    protocol::Time until;
  };

  struct Shard {
    ShardLoad load;
    std::size_t rooms = 0;
    std::optional<Ceiling> ceiling;
    int missed_reports = 0;
    /// By slot.
    std::vector<std::uint8_t> generations;
    std::vector<std::size_t> free_slots;

    double expected_load() const;
  };

  std::vector<Shard> shards_;
  double max_load_;
  std::size_t connections_ = 0;
};

}  // namespace seamless::server
