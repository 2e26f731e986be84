#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <box2d/b2_world.h>

#include "sim/core/shape.hpp"
#include "sim/core/thing_store.hpp"
#include "sim/dynamics/joints.hpp"
#include "sim/level/scenery.hpp"

namespace seamless::sim {

/// Every thing that is not a character: the free ones, such as crates, and with them the fixed and
/// the timed. One is *loaded* while it has a Box2D body. One at rest with nothing moving near it
/// has none, and costs nothing.
class FreeBodies {
 public:
  /// A body at rest that a platform's path comes near.
  struct Watch {
    BodyId id;
    std::uint32_t platform;
  };

  FreeBodies(b2Body& terrain, ThingStore& things, Scenery& scenery, const ClassCatalogue& classes,
             const PhysicsSettings& physics);

  const Joints& joints() const { return joints_; }
  const ThingClass& class_of(const Body& thing) const { return classes_[thing.class_id]; }
  /// Whether `thing` is in the way of `character` at all.
  bool blocks(const Body& thing, BodyId character) const {
    return thing.owner != character && (thing.class_id == crate_class || !class_of(thing).sensor);
  }

  /// A plain box that the level or `Room::spawn_crate` made, as released clients know it.
  bool is_crate(const Body& thing) const {
    return thing.shape == ShapeKind::box && !classes_.is_declared(thing.class_id) &&
           joints_.group_of(thing).empty();
  }

  /// Follows a thing that is new, or that has been changed from outside. Unless it is flagged as
  /// grounded, it is awake.
  void reload(BodyId id);
  /// The same for one that a client has put back in time. Its joints keep their tension, which no
  /// snapshot has. Made anew, a bridge would sag at every rollback.
  void rewind(BodyId id);
  /// Forgets a thing that is about to be removed, and wakes whatever rested on it.
  void remove(BodyId id);
  void wake(BodyId id);
  /// Wakes whatever may have rested on something that was within `area`.
  void wake_near(const Box& area);

  /// Adds to a body's velocity.
  void push(BodyId id, Vec2 velocity_change);
  /// The same, but it lets a body at rest be.
  void accelerate(BodyId id, Vec2 velocity_change);
  /// For a body that is loaded.
  void set_spin(BodyId id, float spin);
  void apply_impulse(BodyId id, Vec2 point, Vec2 impulse);
  /// The mass that a vertical impulse at `point` meets, if nothing holds the body.
  float mass_at(BodyId id, Vec2 point);

  /// Calls `visit(id)` for each body whose bounds overlap `area`.
  template <typename Visit>
  void visit_in(const Box& area, Visit visit) const {
    for (std::size_t slot = 0; slot < bounds_.size(); ++slot) {
      if (overlap(bounds_[slot], area)) visit(static_cast<BodyId>(max_players + slot));
    }
  }
  /// `nowhere` for an id that is not a free body's.
  const Box& bounds(BodyId id) const { return has_slot(id) ? bounds_[id - max_players] : nowhere; }
  std::span<const Box> all_bounds() const { return bounds_; }
  /// Null unless it is loaded.
  b2Body* body(BodyId id) const { return has_slot(id) ? bodies_[id - max_players] : nullptr; }
  std::span<const BodyId> loaded() const { return loaded_; }
  std::span<const Watch> watches() const { return watches_; }
  /// Changes whenever a body that is not loaded comes, goes or moves.
  std::uint32_t revision() const { return revision_; }

  // For a step.
  b2Body& load_to_move(BodyId id);
  /// Has a body stand in Box2D as an obstacle, keeping its velocity for a later step.
  void load_to_hold(BodyId id);
  /// Takes a body out of Box2D, to stay where it is.
  void set_aside(BodyId id);
  /// Copies what Box2D did into the thing.
  void read_back(BodyId id);

 private:
  bool has_slot(BodyId id) const { return id >= max_players && id - max_players < bounds_.size(); }
  b2Body& load(BodyId id);
  void unload(BodyId id);
  void launch_from_springs(b2Body& body);

  b2World& world_;
  ThingStore& things_;
  Scenery& scenery_;
  const ClassCatalogue& classes_;
  const PhysicsSettings& physics_;
  Joints joints_;
  std::uint32_t revision_ = 0;
  /// These two are by id, from the first that is not a player's.
  std::vector<Box> bounds_;
  std::vector<b2Body*> bodies_;
  std::vector<BodyId> loaded_;
  std::vector<Watch> watches_;
};

}  // namespace seamless::sim
