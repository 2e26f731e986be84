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
  SnapshotSender(sim::PlayerId own, protocol::Time now) : own_(own), interest_(own), link_(now) {}

  /// Empty if the link is to be spared this one. The payload points into `scratch`.
  std::optional<protocol::SnapshotPayload> make(SnapshotSource& source, protocol::Time now,
                                                protocol::Bytes& scratch);
  /// Returns the round trip, if this measured one.
  std::optional<protocol::Duration> acknowledge(const protocol::Input& input, protocol::Time now);

  const LinkMonitor& link() const { return link_; }

 private:
  struct Sent {
    sim::Tick tick = 0;
    SharedView view;
    sim::Motor motor{};
    protocol::Time at;
    /// Counts snapshots, as the client does.
    std::uint8_t number = 0;
  };

  sim::PlayerId own_;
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
