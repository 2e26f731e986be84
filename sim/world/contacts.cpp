#include "sim/world/contacts.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "sim/character/footing.hpp"

namespace seamless::sim {
namespace {

std::pair<BodyId, BodyId> pair_of(const ThingContact& contact) {
  return {contact.thing, contact.other};
}

std::span<ThingContact> between_same(std::vector<ThingContact>& contacts,
                                     const ThingContact& contact) {
  return {std::ranges::lower_bound(contacts, pair_of(contact), {}, pair_of),
          std::ranges::upper_bound(contacts, pair_of(contact), {}, pair_of)};
}

/// All terrain is one `other`, so the normal is what tells a wall from the floor.
ThingContact* find_like(std::vector<ThingContact>& contacts, const ThingContact& contact) {
  for (ThingContact& each : between_same(contacts, contact)) {
    if (contact.other != no_body || dot(each.normal, contact.normal) > head_on_normal) return &each;
  }
  return nullptr;
}

Vec2 wanted_velocity(const Intent& intent) {
  if (intent.gait != Intent::Gait::walk) return intent.velocity;
  return intent.velocity + tangent_of(intent.ground_normal) * (intent.speed + intent.belt_speed);
}

}  // namespace

void Contacts::add(const ThingContact& press) {
  if (ThingContact* like = find_like(touching_, press)) {
    like->impulse += press.impulse;
  } else {
    touching_.insert(std::ranges::upper_bound(touching_, pair_of(press), {}, pair_of), press);
  }
}

/// A swept character stops against a thing without Box2D ever seeing the two meet.
void Contacts::add_touches_of(const Character& character) {
  const Thing& self = things_[character.id];
  const Box box = bounds_of(self);
  bodies_.visit_in(box.grown(touching_gap_m), [&](BodyId id) {
    const Thing& thing = things_[id];
    if (!bodies_.class_of(thing).reports_contacts || !bodies_.blocks(thing, self.id)) return;
    const Obstacle obstacle = Obstacle::of(thing, self.position, self.size * 0.5F);
    ThingContact touch{id, self.id, {}, -obstacle.nearest_face({}).normal};
    if (obstacle.depth({}) < -touching_gap_m || find_like(touching_, touch) != nullptr) return;
    touch.point = {std::clamp(thing.position.x, box.min.x, box.max.x),
                   std::clamp(thing.position.y, box.min.y, box.max.y)};
    const float closing =
        dot(wanted_velocity(character.turn.intent) - thing.velocity, touch.normal);
    touch.impulse = std::max(closing, 0.0F) * mass_of(self);
    add(touch);
  });
}

void Contacts::update(std::span<const Character> characters, std::span<const Move> moves,
                      std::span<const ThingContact> presses) {
  std::swap(touching_, previous_);
  touching_.clear();
  for (const ThingContact& press : presses) add(press);
  for (const Character& character : characters) add_touches_of(character);

  begun_.clear();
  for (const ThingContact& contact : touching_) {
    if (find_like(previous_, contact) == nullptr) begun_.push_back(contact);
  }

  // Box2D says nothing of what is at rest, which goes on touching all the same.
  std::bitset<max_things> stirs;
  for (const Character& character : characters) stirs.set(character.id);
  for (const Move& move : moves) {
    stirs[move.id] =
        !things_[move.id].has(body_flag::grounded) && things_[move.id].motion != Motion::fixed;
  }
  for (ThingContact contact : previous_) {
    contact.impulse = 0;
    if (!stirs[contact.thing] && (contact.other >= max_things || !stirs[contact.other]))
      add(contact);
  }
}

void Contacts::forget(BodyId id) {
  std::erase_if(touching_,
                [id](const ThingContact& each) { return each.thing == id || each.other == id; });
}

}  // namespace seamless::sim
