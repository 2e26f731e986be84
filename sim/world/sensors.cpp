#include "sim/world/sensors.hpp"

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
  if (!sweep(Convex::of(a).moved(-move), move, Convex::of(b))) return;
  const auto begin = [this](const Thing& sensor, const Thing& entering) {
    if (senses(sensor, entering) && overlaps_.size() < thing_limit::overlaps &&
        overlaps_.insert({sensor.thing_id(), entering.thing_id()}).second) {
      changes_.push_back({sensor.id, entering.id, true});
    }
  };
  begin(a, b);
  begin(b, a);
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

  for (auto mover = movers_.begin(); mover != movers_.end(); ++mover) {
    for (auto other = mover + 1; other != movers_.end(); ++other) {
      if (overlap(mover->swept, other->swept)) test(*mover, *other);
    }
    bodies_.visit_in(mover->swept, [&](BodyId id) {
      if (!is_mover_[id]) test(*mover, {&things_[id], {}, {}});
    });
  }
  end_overlaps();
}

}  // namespace seamless::sim
