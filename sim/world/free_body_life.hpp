#pragma once

#include <vector>

#include "sim/collision/placement.hpp"
#include "sim/core/event_log.hpp"
#include "sim/dynamics/free_bodies.hpp"
#include "sim/world/losses.hpp"

namespace seamless::sim {

/// What happens to a free body other than in Box2D: it is kept out of scenery, and in the level.
class FreeBodyLife {
 public:
  FreeBodyLife(ThingStore& things, FreeBodies& bodies, Placement& placement, EventLog& events,
               const ClassCatalogue& classes, Losses& losses)
      : things_(things),
        bodies_(bodies),
        placement_(placement),
        events_(events),
        classes_(classes),
        losses_(losses) {}

  /// For a thing that has just been added. Where it is becomes its home.
  void begin(Thing& body);
  /// For a copy of a thing in another world, which stays just as it is.
  void adopt(const Thing& body);
  void teleport(Thing& body, Vec2 position);
  /// Moves the body out of scenery, or else back home or, if it is of a declared class, away.
  void move_out(Thing& body);
  /// After a step: deals with a body that has left the level, been squeezed into scenery, or passed
  /// through it.
  void keep_in_play(Thing& body);

 private:
  struct Home {
    Vec2 position;
    float angle = 0;
  };

  bool is_kept_out_of_scenery(const Thing& body) const;
  bool is_squeezed(const Thing& body) const;
  void wake_what_it_blocks(const Thing& body);
  void lose(Thing& body);
  void send_home(Thing& body);

  ThingStore& things_;
  FreeBodies& bodies_;
  Placement& placement_;
  EventLog& events_;
  const ClassCatalogue& classes_;
  Losses& losses_;
  /// By id, from the first that is not a player's.
  std::vector<Home> homes_;
};

}  // namespace seamless::sim
