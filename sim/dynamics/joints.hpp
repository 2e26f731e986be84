#pragma once

#include <span>

#include <box2d/box2d.h>

#include "sim/core/thing_store.hpp"
#include "sim/dynamics/contact.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::sim {

class FreeBodies;
struct JointEnd;

/// A level's hinges and tethers. They have no state of their own: each is made anew from the level
/// whenever both of its bodies are in Box2D, and goes for good with either of its things.
class Joints {
 public:
  Joints(b2Body& terrain, const ThingStore& things, const CompiledLevel& level)
      : terrain_(terrain), things_(things), level_(level) {}

  /// The ids that were tied to this thing as the level started, with its own. Empty if it has no
  /// joint. Some of them may be gone, or be later things'.
  std::span<const BodyId> group_of(const Body& thing) const {
    return thing.generation == 0 ? level_.devices.group_of(thing.id) : std::span<const BodyId>();
  }
  /// Calls `visit(id)` for each thing that is still in the group.
  template <typename Visit>
  void visit_group(const Body& thing, Visit visit) const {
    for (const BodyId id : group_of(thing)) {
      if (things_.find(ThingId{id, 0}) != nullptr) visit(id);
    }
  }

  /// Gives a link of a chain the mass and damping that keep it steady. Box2D forgets that mass
  /// whenever a body changes its type.
  void steady(const Body& thing, b2Body& body) const;
  /// Ties a body that has just been loaded to the level, and to its partners that are loaded.
  void attach(const Body& thing, const FreeBodies& bodies) const;

 private:
  bool is_link(const Body& thing) const;
  JointEnd end_at(BodyId id, Vec2 anchor, const FreeBodies& bodies) const;

  b2Body& terrain_;
  const ThingStore& things_;
  const CompiledLevel& level_;
};

/// Whether a body meets scenery right beside the hinge that pins it to the level. That is the post
/// or the ledge that it was drawn on, which would jam it.
bool is_beside_hinge(const Contact& contact, const Body& thing);

}  // namespace seamless::sim
