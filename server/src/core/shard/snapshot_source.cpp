#include "core/shard/snapshot_source.hpp"

#include <algorithm>
#include <span>

#include "sim/character/controller_state.hpp"

namespace seamless::server {

void SnapshotSource::capture(const sim::World& world, const Foresee& foresee) {
  world_ = &world;
  whole_.reset();
  next_view_ = 0;
  shared_deltas_ = 0;

  std::shared_ptr<View> view = blank_view();
  protocol::quantise(world.tick(), world.bodies(), view->frame);
  auto entity = view->frame.entities.begin();
  for (const sim::Thing& thing : world.bodies()) {
    if (!thing.is_player()) break;
    protocol::Controls& controls = entity++->controls;
    if (!world.player_settings(thing.id).collide) continue;
    std::copy_n(thing.motor.begin(), controls.motor.size(), controls.motor.begin());
    controls.coming = foresee(thing.id, sim::ControllerState::of(thing).buttons);
  }
  whole_ = std::move(view);
}

std::shared_ptr<View> SnapshotSource::blank_view() {
  while (next_view_ < views_.size() && views_[next_view_].use_count() > 1) ++next_view_;
  if (next_view_ == views_.size()) views_.push_back(std::make_shared<View>());
  const std::shared_ptr<View>& view = views_[next_view_];
  view->reset(world_->tick());
  return view;
}

protocol::ByteView SnapshotSource::delta(const View& baseline, const View& view,
                                         const protocol::FrameCodec& codec) {
  const bool is_shared = &view == whole_.get();
  for (std::size_t i = 0; is_shared && i < shared_deltas_; ++i) {
    if (deltas_[i].baseline == &baseline && deltas_[i].codec == &codec) return deltas_[i].bytes;
  }
  if (shared_deltas_ == deltas_.size()) deltas_.emplace_back();
  Delta& delta = deltas_[shared_deltas_];
  if (is_shared) ++shared_deltas_;
  delta.baseline = &baseline;
  delta.codec = &codec;
  codec.encode(baseline.frame, view.frame, world_->settings().tick_rate, delta.bytes);
  return delta.bytes;
}

}  // namespace seamless::server
