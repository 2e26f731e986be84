#include "sim/rules/pose_history.hpp"

#include <algorithm>

namespace seamless::sim {

void PoseHistory::record(std::span<const Thing> things) {
  if (frames_.empty()) return;
  std::vector<Pose>& frame = frames_[recorded_++ % frames_.size()];
  frame.clear();
  for (const Thing& thing : things)
    frame.push_back({thing.thing_id(), thing.position, thing.angle});
}

std::optional<Body> PoseHistory::rewound(Body body, std::size_t ticks_ago) const {
  ticks_ago = std::min({ticks_ago, recorded_, frames_.size()});
  if (ticks_ago == 0) return body;
  const std::vector<Pose>& frame = frames_[(recorded_ - ticks_ago) % frames_.size()];
  const auto pose = std::ranges::lower_bound(frame, body.thing_id(), {}, &Pose::id);
  if (pose == frame.end() || pose->id != body.thing_id()) return std::nullopt;
  body.position = pose->position;
  body.angle = pose->angle;
  return body;
}

}  // namespace seamless::sim
