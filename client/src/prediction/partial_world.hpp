#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include <seamless/protocol/frame.hpp>

#include "prediction/own_abilities.hpp"
#include "sim/world/world.hpp"

namespace seamless::client {

/// Ascending by id.
using Things = std::vector<sim::Thing>;
using Tunings = std::map<sim::PlayerId, sim::PlayerSettings>;

/// Searches bodies, or records of them, that are ascending by id.
auto* find_body(auto&& bodies, sim::BodyId id) {
  const auto found = std::ranges::lower_bound(bodies, id, {}, [](auto& each) { return each.id; });
  return found != bodies.end() && found->id == id ? &*found : nullptr;
}

/// The server's simulation, holding only the local player and the bodies around it.
class PartialWorld {
 public:
  /// `abilities` is null in a game that has none.
  PartialWorld(sim::SharedLevel level, const sim::Settings& settings, sim::PlayerId player,
               sim::SharedClasses classes, OwnAbilities* abilities)
      : world_(std::move(level), settings, 0, std::move(classes)),
        player_(player),
        abilities_(abilities) {
    world_.predict_for(player);
  }

  /// Makes it hold just `bodies`, and take on `fields`, which must be the same table each time.
  /// Other players keep doing what they seem to be doing.
  void restore(sim::Tick tick, std::span<const sim::Thing> bodies, const sim::FieldTable& fields,
               const Tunings& tunings);
  /// After `restore`: what another player will hold from the next tick on.
  void expect(sim::PlayerId id, const protocol::ComingButtons& buttons);
  void step(const sim::PlayerInput& input);

  const sim::World& operator*() const { return world_; }
  const sim::World* operator->() const { return &world_; }

 private:
  struct Change {
    sim::Tick tick = 0;
    sim::PlayerId player = 0;
    sim::Buttons buttons = 0;
  };

  sim::World world_;
  sim::PlayerId player_;
  OwnAbilities* abilities_;
  std::vector<sim::BodyId> unwanted_;
  std::vector<Change> changes_;
};

}  // namespace seamless::client
