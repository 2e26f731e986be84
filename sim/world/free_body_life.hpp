#pragma once

#include <vector>

#include "sim/collision/placement.hpp"
#include "sim/core/event_log.hpp"
#include "sim/dynamics/free_bodies.hpp"

namespace seamless::sim {

/// What happens to a free body other than in Box2D: it is kept out of scenery, and in the level.
class FreeBodyLife {
 public:
  FreeBodyLife(FreeBodies& bodies, Placement& placement, EventLog& events)
      : bodies_(bodies), placement_(placement), events_(events) {}

  /// For a thing that has just been added. Where it is becomes its home.
  void begin(Thing& body);
  /// For a copy of a thing in another world, which stays just as it is.
  void adopt(const Thing& body);
  void teleport(Thing& body, Vec2 position);
  /// Moves the body out of scenery, or else back home.
  void move_out(Thing& body);
  /// After a step: deals with a body that has left the level, been squeezed into scenery, or passed
  /// through it.
  void keep_in_play(Thing& body);

 private:
  struct Home {
    Vec2 position;
    float angle = 0;
  };

  void send_home(Thing& body);

  FreeBodies& bodies_;
  Placement& placement_;
  EventLog& events_;
  /// By id, from the first that is not a player's.
  std::vector<Home> homes_;
};

}  // namespace seamless::sim
