#include <box2d/b2_contact.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>

#include "sim/world/systems.hpp"

namespace seamless::sim {

void World::list_hot_memory(MemoryList& list) const {
  // All but the two ends of a b2World is scratch space that a small room never reaches.
  constexpr std::size_t box2d_end_bytes = 1280;
  const auto all = std::as_bytes(std::span(systems_.get(), 1));
  const auto* plain_end = reinterpret_cast<const std::byte*>(&systems_->devices);
  list.add_bytes({all.data() + sizeof(b2World), plain_end});
  list.add_all(systems_->things.all());
  list.add_all(systems_->characters.all());
  for (const Character& character : systems_->characters.all()) {
    list.add_all(character.vicinity.entries());
  }
  list.add_all(systems_->dynamics.free_bodies().all_bounds());

  const b2World& box2d = systems_->box2d;
  if (box2d.GetBodyCount() == 1) return;
  list.add_bytes(all.first(box2d_end_bytes));
  list.add_bytes(all.first(sizeof(b2World)).last(box2d_end_bytes));
  for (const b2Body* body = box2d.GetBodyList(); body != nullptr; body = body->GetNext()) {
    list.add(*body);
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      if (list.is_full()) return;
      list.add(*fixture);
      list.add_bytes(
          {reinterpret_cast<const std::byte*>(fixture->GetShape()), sizeof(b2PolygonShape)});
    }
  }
  for (const b2Contact* contact = box2d.GetContactList(); contact != nullptr && !list.is_full();
       contact = contact->GetNext()) {
    list.add(*contact);
  }
}

}  // namespace seamless::sim
