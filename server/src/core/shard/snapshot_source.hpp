#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <seamless/protocol/versions.hpp>

#include "sim/world/world.hpp"

namespace seamless::server {

/// What a client holds once it has decoded some snapshot. Clients that see all share one.
class View {
 public:
  protocol::Frame frame;

  /// Worked out once for all the clients that share the view and the codec.
  std::uint32_t checksum(const protocol::FrameCodec& codec) const {
    if (std::exchange(summed_by_, &codec) != &codec) checksum_ = codec.checksum(frame);
    return checksum_;
  }
  void reset(sim::Tick tick) {
    frame.tick = tick;
    frame.entities.clear();
    summed_by_ = nullptr;
  }

 private:
  mutable const protocol::FrameCodec* summed_by_ = nullptr;
  mutable std::uint32_t checksum_ = 0;
};
using SharedView = std::shared_ptr<const View>;

/// The work on a snapshot that a room does once for all its clients. It reuses its memory.
class SnapshotSource {
 public:
  /// What a player, who holds these buttons now, will hold next.
  using Foresee = std::function<protocol::ComingButtons(sim::PlayerId, sim::Buttons)>;

  void capture(const sim::World& world, const Foresee& foresee);

  const SharedView& whole() const { return whole_; }
  const sim::World& world() const { return *world_; }
  /// An empty view at the captured tick, for a client that sees only part of the room.
  std::shared_ptr<View> blank_view();
  /// Valid until the next call. A delta to the whole room is made once for each baseline.
  protocol::ByteView delta(const View& baseline, const View& view,
                           const protocol::FrameCodec& codec);
  /// Valid until the next call.
  protocol::Bytes& field_scratch() { return field_scratch_; }

 private:
  friend class Prefetcher;

  struct Delta {
    const View* baseline = nullptr;
    const protocol::FrameCodec* codec = nullptr;
    protocol::Bytes bytes;
  };

  const sim::World* world_ = nullptr;
  SharedView whole_;
  /// Those that nobody else holds are free. The search goes on from `next_view_`.
  std::vector<std::shared_ptr<View>> views_;
  std::size_t next_view_ = 0;
  /// The first `shared_deltas_` lead to `whole_`.
  std::vector<Delta> deltas_;
  std::size_t shared_deltas_ = 0;
  protocol::Bytes field_scratch_;
};

}  // namespace seamless::server
