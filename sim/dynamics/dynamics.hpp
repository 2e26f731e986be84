#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <box2d/b2_world.h>

#include "sim/dynamics/character_bodies.hpp"
#include "sim/dynamics/contact_listener.hpp"
#include "sim/dynamics/free_bodies.hpp"
#include "sim/dynamics/scenery_pager.hpp"
#include "sim/dynamics/step_roster.hpp"

namespace seamless::sim {

/// A thing that may have moved in a step, and where it was before.
struct Move {
  BodyId id = no_body;
  Vec2 from;
};

/// A room's Box2D world. For each step it holds the characters that are driven, the free bodies
/// that may move, and the scenery near those, and nothing else.
class Dynamics {
 public:
  /// What Box2D made of a `Drive`.
  struct Driven {
    Vec2 position;
    Vec2 velocity;
  };

  Dynamics(b2World& world, ThingStore& things, Scenery& scenery, const ClassCatalogue& classes,
           const Settings& settings);

  FreeBodies& free_bodies() { return free_bodies_; }
  const FreeBodies& free_bodies() const { return free_bodies_; }

  /// Puts a character into the coming step.
  void drive(const Body& character, const Drive& drive);
  /// Lets characters stand on the top of `shape`, one of a ladder's, in the coming step.
  void need_ladder_top(std::uint32_t zone, const Polygon& shape);
  void remove_character(BodyId id) { characters_.remove(id); }

  /// Simulates one tick, and updates the free things. Returns those that may have moved.
  std::span<const Move> step();
  /// What pressed, in the last step, on things whose class reports contacts.
  std::span<const ThingContact> presses() { return listener_.presses(); }

  // For a character that was driven in the last step.
  Driven driven(BodyId id) const;
  /// Lasts until the next call.
  std::span<const CharacterContact> contacts_of(BodyId id);

  std::uint64_t ghost_count() const { return listener_.ghost_count(); }
  /// How many free bodies the step limits kept from moving in the last step.
  std::size_t waiting_count() const { return roster_.waiting().size(); }
  /// Whether Box2D holds just the bodies that are accounted for.
  bool has_no_stray_body() const;

 private:
  int velocity_iterations_for(const StepRoster::Needs& needs) const;
  void solve(const StepRoster::Needs& needs);

  b2World& world_;
  const ThingStore& things_;
  const Settings& settings_;
  SceneryPager pager_;
  FreeBodies free_bodies_;
  StepRoster roster_;
  CharacterBodies characters_;
  ContactListener listener_;
  /// Those of the characters driven so far.
  StepRoster::Needs needs_;
  std::vector<Move> moved_;
  std::vector<CharacterContact> contacts_;
};

}  // namespace seamless::sim
