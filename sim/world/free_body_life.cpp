#include "sim/world/free_body_life.hpp"

#include <algorithm>

#include "sim/character/controller_state.hpp"

namespace seamless::sim {

/// A joint has the last word on where its bodies are, and the rules on a fixed or a timed thing.
bool FreeBodyLife::is_kept_out_of_scenery(const Thing& body) const {
  return body.motion == Motion::free && bodies_.joints().group_of(body).empty();
}

void FreeBodyLife::begin(Thing& body) {
  const bool is_still = body.velocity == Vec2{} && body.spin == 0 && is_kept_out_of_scenery(body);
  const bool stays_lost = placement_.is_lost(body) && !classes_.is_declared(body.class_id);
  const bool rests = stays_lost || (is_still && placement_.rests_on_terrain(body));
  set_flag(body, body_flag::grounded, rests);
  adopt(body);
  if (!rests && placement_.depth(body) > graze_m) move_out(body);
  wake_what_it_blocks(body);
}

/// A thing that never moves is in no step, and so would not be noticed by one that sleeps.
void FreeBodyLife::wake_what_it_blocks(const Thing& body) {
  if (body.motion == Motion::fixed && !bodies_.class_of(body).sensor) {
    bodies_.wake_near(bounds_of(body));
  }
}

void FreeBodyLife::adopt(const Thing& body) {
  const std::size_t slot = body.id - max_players;
  if (slot >= homes_.size()) homes_.resize(slot + 1);
  homes_[slot] = {body.position, body.angle};
  bodies_.reload(body.id);
}

void FreeBodyLife::teleport(Thing& body, Vec2 position) {
  const Box vacated = bounds_of(body);
  const Vec2 move = position - body.position;
  if (length(move) <= short_move_m && !body.has(body_flag::passing_through) &&
      is_kept_out_of_scenery(body)) {
    placement_.sweep(body, move);
  } else {
    body.position = position;
    ++body.warps;
  }
  move_out(body);
  bodies_.wake_near(vacated);
  wake_what_it_blocks(body);
}

void FreeBodyLife::move_out(Thing& body) {
  set_flag(body, body_flag::grounded, false);
  const Placement::Result result =
      is_kept_out_of_scenery(body) ? placement_.move_out(body) : Placement::Result::clear;
  if (result == Placement::Result::buried) return lose(body);
  if (result == Placement::Result::ejected) events_.raise(EventType::ejected, body);
  bodies_.reload(body.id);
}

void FreeBodyLife::lose(Thing& body) {
  if (classes_.is_declared(body.class_id)) {
    losses_.push_back({body.thing_id()});
    bodies_.reload(body.id);
  } else if (bodies_.joints().group_of(body).empty()) {
    send_home(body);
  } else {
    bodies_.joints().visit_group(body, [this](BodyId id) { send_home(things_[id]); });
  }
}

void FreeBodyLife::send_home(Thing& body) {
  const Home& home = homes_[body.id - max_players];
  body.position = home.position;
  body.angle = home.angle;
  body.velocity = {};
  body.spin = 0;
  body.flags &= body_flag::frozen;
  body.motor = {};
  ++body.warps;
  if (is_kept_out_of_scenery(body) && placement_.force_out(body) == Placement::Result::ejected) {
    events_.raise(EventType::ejected, body);
  }
  events_.raise(EventType::respawn, body);
  // One whose home is outside the level would otherwise be lost again at every tick.
  set_flag(body, body_flag::grounded, placement_.is_lost(body));
  bodies_.reload(body.id);
}

bool FreeBodyLife::is_squeezed(const Thing& body) const {
  const float skin = std::min({2 * body_squeeze_m, body.size.x / 2, body.size.y / 2});
  if (body.outline != nullptr) return placement_.depth(body) > skin / 2;
  // Only the core is tested, which for a crate on a floor finds nothing to test against.
  Body core = body;
  core.size -= {skin, skin};
  return placement_.depth(core) > 0;
}

void FreeBodyLife::keep_in_play(Thing& body) {
  if (body.has(body_flag::grounded)) return;
  if (placement_.is_lost(body)) {
    lose(body);
  } else if (!body.has(body_flag::passing_through)) {
    if (is_kept_out_of_scenery(body) && is_squeezed(body)) move_out(body);
  } else if (!has_mark(body, ControllerState::pass_through) && placement_.depth(body) <= graze_m) {
    set_flag(body, body_flag::passing_through, false);
    bodies_.reload(body.id);
  }
}

}  // namespace seamless::sim
