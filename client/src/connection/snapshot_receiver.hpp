#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <seamless/client/internal/connection_types.hpp>
#include <seamless/protocol/payload.hpp>

#include "sim/core/field_table.hpp"

namespace seamless::client {

/// Decodes snapshots, and keeps those that the server may still use as a baseline.
class SnapshotReceiver {
 public:
  enum class Verdict : std::uint8_t { decoded, overtaken, broken };

  /// `tick` is the room's, as of the Welcome.
  SnapshotReceiver(sim::Tick tick, int tick_rate) : newest_tick_(tick), tick_rate_(tick_rate) {}

  Verdict receive(const protocol::SnapshotPayload& payload, protocol::Time now);
  /// Both need a snapshot to have been decoded.
  const Snapshot& newest() const { return snapshots_[held_ - 1]; }
  void acknowledge(protocol::Input& input, protocol::Time now) const;
  const sim::FieldTable& fields() const { return fields_; }

 private:
  bool decode(const protocol::SnapshotPayload& payload, const Snapshot& baseline,
              Snapshot& snapshot) const;
  void forget_older_than(sim::Tick age);

  /// The first `held_`, oldest first. The rest are kept for their memory.
  std::vector<Snapshot> snapshots_;
  std::size_t held_ = 0;
  sim::Tick newest_tick_;
  protocol::Time newest_arrival_;
  int tick_rate_;
  std::uint8_t received_count_ = 0;
  std::uint8_t stage_ = 0;
  sim::FieldTable fields_;
};

}  // namespace seamless::client
