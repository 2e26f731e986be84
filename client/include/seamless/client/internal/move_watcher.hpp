#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// Tells of jumps, dashes and bounces as they come to be drawn. Snapshots count them, so one that
/// is lost loses no move.
class MoveWatcher {
 public:
  /// Calls `tell(event)` for each move that `bodies` have made since the last call.
  template <typename Tell>
  void watch(std::span<const sim::Body> bodies, sim::Tick tick, Tell tell) {
    std::swap(seen_, earlier_);
    seen_.clear();
    for (const sim::Body& body : bodies) {
      if (body.motion != sim::Motion::controlled) continue;
      seen_.push_back({body.thing_id(), body.moves});
      const auto was = std::ranges::lower_bound(earlier_, body.thing_id(), {}, &Seen::id);
      if (was == earlier_.end() || was->id != body.thing_id()) continue;
      const auto tell_if = [&](bool has_moved, sim::EventType type) {
        if (has_moved) tell(sim::Event{tick, type, body.id, 0, body.position});
      };
      tell_if(was->moves.jumps != body.moves.jumps, sim::EventType::jump);
      tell_if(was->moves.dashes != body.moves.dashes, sim::EventType::dash);
      tell_if(was->moves.bounces != body.moves.bounces, sim::EventType::bounce);
    }
  }

 private:
  struct Seen {
    sim::ThingId id;
    sim::MoveCounts moves;
  };

  std::vector<Seen> seen_;
  std::vector<Seen> earlier_;
};

}  // namespace seamless::client
