#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <seamless/protocol/payload.hpp>

#include "core/shard/interest.hpp"
#include "core/shard/link_monitor.hpp"

namespace seamless::server {

/// Makes one client's snapshots, each as a delta against the last that it acknowledged.
class SnapshotSender {
 public:
  SnapshotSender(sim::PlayerId own, protocol::Time now,
                 const protocol::Dialect& dialect = protocol::current_version,
                 std::size_t datagram_bytes = protocol::max_datagram_bytes);

  /// Empty if the link is to be spared this one. The payload points into `scratch`.
  std::optional<protocol::SnapshotPayload> make(SnapshotSource& source, protocol::Time now,
                                                protocol::Bytes& scratch);
  /// Only notes the acknowledgement, since what it refers to is not in the cache just now.
  void receive(const protocol::Input& input, protocol::Time now);
  /// Acts on the newest one, before a snapshot. Returns the round trip, if that measured one.
  std::optional<protocol::Duration> advance_baseline();
  /// For a client that is away. Its room can then use those views again, rather than make more.
  void forget_unacknowledged() { unacknowledged_.clear(); }
  /// For a new stage, whose table of fields starts afresh.
  void forget_fields();

  const protocol::Dialect& dialect() const { return dialect_; }
  const LinkMonitor& link() const { return link_; }

 private:
  friend class Prefetcher;

  struct Sent {
    sim::Tick tick = 0;
    SharedView view;
    sim::Motor motor{};
    protocol::Time at;
    /// Counts snapshots, as the client does.
    std::uint8_t number = 0;
    /// A client that has it has all fields up to this revision.
    std::uint64_t fields_revision = 0;
  };

  struct Acknowledgement {
    std::uint32_t tick = 0;
    std::uint8_t hold_ms = 0;
    std::uint8_t received_count = 0;
    protocol::Time arrival;
  };

  const protocol::Dialect& dialect_;
  std::optional<Acknowledgement> acknowledgement_;
  sim::PlayerId own_;
  /// For bodies and fields together.
  std::uint16_t budget_bytes_;
  Interest interest_;
  LinkMonitor link_;
  /// Has no view until the first acknowledgement.
  Sent baseline_;
  /// Oldest first.
  std::vector<Sent> unacknowledged_;
  std::uint8_t sent_count_ = 0;
  /// The client's count when it acknowledged the baseline.
  std::uint8_t received_count_ = 0;
};

}  // namespace seamless::server
