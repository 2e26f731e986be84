#include "sim/dynamics/character_bodies.hpp"

#include <algorithm>
#include <utility>

#include "sim/dynamics/fixtures.hpp"

namespace seamless::sim {

void CharacterBodies::drive(const Body& character, const Drive& drive) {
  auto entry = std::ranges::lower_bound(entries_, character.id, {}, &Entry::id);
  if (entry == entries_.end() || entry->id != character.id) {
    entry = entries_.insert(entry, {.id = character.id});
  }
  const BodyFlags flags = character.flags & (body_flag::frozen | body_flag::passing_through);
  b2Body* body = entry->body;
  if (body == nullptr || entry->flags != flags || entry->size != character.size) {
    if (body != nullptr) world_.DestroyBody(body);
    body = create(character, drive.start);
  } else if (length(from_box2d(body->GetPosition()) - drive.start) > stray_m) {
    body->SetTransform(to_box2d(drive.start), 0);
  }
  body->SetLinearVelocity(to_box2d(drive.velocity));
  body->SetBullet(drive.is_bullet);
  *entry = {character.id, true, flags, character.size, body, drive};
}

void CharacterBodies::drop_undriven() {
  std::erase_if(entries_, [this](const Entry& entry) {
    if (!entry.is_driven) world_.DestroyBody(entry.body);
    return !entry.is_driven;
  });
  for (Entry& entry : entries_) entry.is_driven = false;
}

void CharacterBodies::remove(BodyId id) {
  const auto entry = std::ranges::find(entries_, id, &Entry::id);
  if (entry == entries_.end()) return;
  world_.DestroyBody(entry->body);
  entries_.erase(entry);
}

const CharacterBodies::Entry& CharacterBodies::operator[](BodyId id) const {
  return *std::ranges::lower_bound(entries_, id, {}, &Entry::id);
}

b2Body* CharacterBodies::create(const Body& character, Vec2 position) {
  b2BodyDef definition;
  definition.type = character.has(body_flag::frozen) ? b2_staticBody : b2_dynamicBody;
  definition.position = to_box2d(position);
  definition.fixedRotation = true;
  // The controller integrates gravity exactly, which Box2D's steps would not.
  definition.gravityScale = 0;
  b2Body* body = world_.CreateBody(&definition);
  add_thing_fixture(*body, character, {category::character, character.id, character_density});
  return body;
}

}  // namespace seamless::sim
