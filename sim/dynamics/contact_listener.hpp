#pragma once

#include <cstdint>

#include <box2d/b2_world_callbacks.h>

#include "sim/core/thing_store.hpp"
#include "sim/dynamics/character_bodies.hpp"
#include "sim/dynamics/contact.hpp"
#include "sim/level/scenery.hpp"
#include "sim/level/surface.hpp"

namespace seamless::sim {

/// What the surface of a fixture does. That of a thing does nothing special.
Surface surface_of(b2Fixture& fixture, const Scenery& scenery);

/// Decides, for every contact, whether and how Box2D acts on it in this step. Box2D also asks about
/// trial poses, so no decision leaves a trace but the count.
class ContactListener final : public b2ContactListener {
 public:
  ContactListener(const Scenery& scenery, const ThingStore& things, const ClassCatalogue& classes,
                  const CharacterBodies& characters, bool filters_ghosts);

  void PreSolve(b2Contact* solved, const b2Manifold* previous) override;

  void PostSolve(b2Contact* solved, const b2ContactImpulse* impulse) override;

  std::uint64_t ghost_count() const { return ghost_count_; }
  /// What has pressed on the things whose class reports contacts, each time that it was solved.
  std::vector<ThingContact>& presses() { return presses_; }

 private:
  bool filter_out(const Contact& contact);
  bool allow_for_character(b2Contact& solved, const Contact& contact);
  bool allow_for_free_body(b2Contact& solved, const Contact& contact);

  const Scenery& scenery_;
  const ThingStore& things_;
  const ClassCatalogue& classes_;
  const CharacterBodies& characters_;
  bool filters_ghosts_;
  bool reports_contacts_;
  std::uint64_t ghost_count_ = 0;
  std::vector<ThingContact> presses_;
};

}  // namespace seamless::sim
