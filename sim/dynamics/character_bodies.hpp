#pragma once

#include <vector>

#include <box2d/b2_world.h>

#include "sim/dynamics/drive.hpp"

namespace seamless::sim {

/// The Box2D bodies of characters. One has a body only in the steps for which it is driven.
class CharacterBodies {
 public:
  struct Entry {
    BodyId id = no_body;
    bool is_driven = false;
    /// What the body was made for. A change to either takes a new one.
    BodyFlags flags = 0;
    Vec2 size;
    b2Body* body = nullptr;
    Drive drive;
  };

  explicit CharacterBodies(b2World& world) : world_(world) { entries_.reserve(8); }

  void drive(const Body& character, const Drive& drive);
  /// Before a step: destroys the bodies of those that were not driven for it.
  void drop_undriven();
  void remove(BodyId id);

  /// For a character that was driven.
  const Entry& operator[](BodyId id) const;
  std::size_t count() const { return entries_.size(); }

 private:
  b2Body* create(const Body& character, Vec2 position);

  b2World& world_;
  /// Ascending by id.
  std::vector<Entry> entries_;
};

}  // namespace seamless::sim
