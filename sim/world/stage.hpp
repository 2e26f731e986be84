#pragma once

#include <cstdint>
#include <vector>

#include <box2d/b2_body.h>
#include <box2d/b2_world.h>

#include "sim/core/body_state.hpp"
#include "sim/level/compiled_level.hpp"
#include "sim/world/contact_filter.hpp"
#include "sim/world/platforms.hpp"

namespace seamless::sim {

/// What the bodies ask of a step.
struct Demands {
  /// Some body has contacts. If none does, Box2D has nothing to decide.
  bool any = false;
  /// The greatest speed of any that has contacts.
  float fastest = 0;
  /// One may hit something that it does not touch yet.
  bool continuous = false;
};

/// The Box2D world. It holds only the terrain and platforms that some body may touch, so neither
/// a step nor opening a room costs more on a larger level.
class Stage {
 public:
  Stage(const CompiledLevel& level, const Settings& settings, Platforms& platforms);

  /// A player starts asleep, with no contacts.
  b2Body* add(const Body& body);
  void remove(b2Body* body) { world_.DestroyBody(body); }
  /// Chooses the categories that the body has contacts with.
  void set_contacts(b2Body& target, const Body& body, std::uint16_t categories) const;

  /// Puts the scenery within `area` into the coming step, which is that of `tick`. Returns how
  /// many shapes that is.
  std::size_t need(const Box& area, Tick tick);
  void step(Tick tick, const Demands& demands);

  /// What Box2D reads in a step that has contacts.
  void add_to(Footprint& footprint) const;

  ContactFilter& filter() { return filter_; }
  const ContactFilter& filter() const { return filter_; }

 private:
  /// A piece's fixture or a platform's body, in a list sorted by `index`.
  template <typename Thing>
  struct Loaded {
    std::uint32_t index;
    std::uint64_t needed_step;
    Thing* thing;
  };

  template <typename Thing, typename Load>
  void keep(std::vector<Loaded<Thing>>& list, std::uint32_t index, Load load);
  b2Fixture* load_piece(std::uint32_t index);
  b2Body* load_platform(std::uint32_t index);
  void unload_unneeded();
  void drive_platforms(Tick tick);

  const CompiledLevel& level_;
  const Settings& settings_;
  Platforms& platforms_;
  std::uint64_t steps_ = 0;
  b2Body* terrain_body_;
  std::vector<Loaded<b2Fixture>> pieces_;
  std::vector<Loaded<b2Body>> platform_bodies_;
  std::vector<std::uint32_t> found_;
  ContactFilter filter_;
  b2World world_;
};

}  // namespace seamless::sim
