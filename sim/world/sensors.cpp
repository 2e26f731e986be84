#include "sim/world/sensors.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/collision/convex.hpp"

namespace seamless::sim {

bool Sensors::senses(const Thing& sensor, const Thing& other) const {
  if (sensor.is_player() || sensor.owner == other.id) return false;
  return bodies_.class_of(sensor).sensor ||
         (sensor.motion == Motion::controlled && other.is_player());
}

void Sensors::add_mover(BodyId id, Vec2 from) {
  const Thing* thing = things_.find(id);
  if (thing == nullptr || is_mover_[id]) return;
  is_mover_[id] = true;
  const Vec2 move = thing->position - from;
  const Box bounds = bounds_of(*thing);
  movers_.push_back({thing, move, enclose(bounds, bounds.moved(-move))});
}

void Sensors::test(const Mover& one, const Mover& other) {
  const Thing& a = *one.thing;
  const Thing& b = *other.thing;
  if (!senses(a, b) && !senses(b, a)) return;
  const Vec2 move = one.move - other.move;
  const std::optional<Touch> touch = sweep(Convex::of(a).moved(-move), move, Convex::of(b));
  if (!touch) return;
  const auto note = [&](const Thing& sensor, const Thing& entering) {
    const Overlap pair{sensor.thing_id(), entering.thing_id()};
    if (senses(sensor, entering) && overlaps_.size() < thing_limit::overlaps &&
        overlaps_.insert(pair).second) {
      entries_.push_back({touch->time, pair});
    }
  };
  note(a, b);
  note(b, a);
}

/// With the movers in order from left to right, each thing is tested against only a few.
void Sensors::test_movers() {
  const auto left_of = [](const Mover& mover) { return mover.swept.min.x; };
  std::ranges::sort(movers_, {},
                    [&](const Mover& mover) { return std::pair(left_of(mover), mover.thing->id); });
  const auto test_from = [&](auto mover, const Mover& other) {
    for (; mover != movers_.end() && left_of(*mover) <= other.swept.max.x; ++mover) {
      if (overlap(mover->swept, other.swept)) test(*mover, other);
    }
  };
  Box all = nowhere;
  float widest = 0;
  for (auto mover = movers_.begin(); mover != movers_.end(); ++mover) {
    test_from(mover + 1, *mover);
    all = enclose(all, mover->swept);
    widest = std::max(widest, mover->swept.size().x + graze_m);
  }
  bodies_.visit_in(all, [&](BodyId id) {
    if (is_mover_[id]) return;
    const Box& bounds = bodies_.bounds(id);
    test_from(std::ranges::lower_bound(movers_, bounds.min.x - widest, {}, left_of),
              {&things_[id], {}, bounds});
  });
}

void Sensors::end_overlaps() {
  std::erase_if(overlaps_, [this](const Overlap& each) {
    const Thing* sensor = things_.find(each.sensor);
    const Thing* other = things_.find(each.other);
    const bool lasts = sensor != nullptr && other != nullptr &&
                       ((!is_mover_[sensor->id] && !is_mover_[other->id]) ||
                        sweep(Convex::of(*sensor), {}, Convex::of(*other)));
    if (!lasts) changes_.push_back({each.sensor.body, each.other.body, false});
    return !lasts;
  });
}

void Sensors::update(std::span<const Character> characters, std::span<const Move> moves) {
  changes_.clear();
  movers_.clear();
  is_mover_.assign(max_things, false);
  // A thing that is gone leaves before another with its id can enter.
  end_overlaps();

  for (const Character& character : characters) add_mover(character.id, character.turn.start);
  for (const Move& move : moves) add_mover(move.id, move.from);
  for (const BodyId id : disturbed_) {
    if (const Thing* thing = things_.find(id)) add_mover(id, thing->position);
  }
  disturbed_.clear();

  entries_.clear();
  test_movers();
  // A shot that passes through two players in one tick has hit the nearer first.
  std::sort(entries_.begin(), entries_.end());
  for (const Entry& entry : entries_) {
    changes_.push_back({entry.pair.sensor.body, entry.pair.other.body, true});
  }
  end_overlaps();
}

}  // namespace seamless::sim
