#pragma once

#include <cstddef>
#include <vector>

#include "core/shard/snapshot_source.hpp"

namespace seamless::server {

/// Chooses what one client is shown: what is near, and of that what fits.
class Interest {
 public:
  /// Each body that a client knows costs bits in every snapshot, even if nothing is said of it.
  static constexpr std::size_t max_in_view = 1024;

  struct Choice {
    SharedView view;
    /// False if something in view is absent from it.
    bool complete = true;
  };

  explicit Interest(sim::PlayerId own) : own_(own) {}

  void watch(sim::BodyId body) { watched_ = body; }
  /// Everything within the view distance, with whatever is jointed to it, up to `max_in_view`.
  SharedView visible(SnapshotSource& source);
  /// As much of `visible` as a delta of `budget_bytes` can bring up to date. Whatever is left out
  /// gains priority until it is sent, so nothing starves.
  Choice ration(SnapshotSource& source, const View& baseline, const View& visible,
                std::size_t budget_bytes, const protocol::FrameCodec& codec);

 private:
  struct Candidate {
    const protocol::Entity* entity = nullptr;
    const protocol::Entity* known = nullptr;
    std::size_t extra_bits = 0;
  };

  void refocus(const sim::World& world);
  void keep_nearest(std::vector<protocol::Entity>& entities) const;
  float urgency(const protocol::Entity& entity, bool is_new) const;

  sim::PlayerId own_;
  sim::BodyId watched_ = sim::no_body;
  sim::Vec2 focus_;
  // Both stay empty until something fails to fit.
  std::vector<float> priorities_;
  std::vector<Candidate> candidates_;
};

}  // namespace seamless::server
