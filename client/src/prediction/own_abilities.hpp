#pragma once

#include <memory>
#include <string>

#include "sim/core/scripts.hpp"
#include "sim/world/abilities.hpp"

namespace seamless::client {

/// The local player's abilities, as the server sent them. If they fail, the player plays on with
/// them unpredicted: the server has the last word, and its log has the error if it meets it too.
class OwnAbilities {
 public:
  explicit OwnAbilities(std::shared_ptr<const sim::Scripts> scripts);

  void begin_frame();
  void run(sim::World& world, sim::PlayerId player, const sim::PlayerInput& input);
  /// Empty while they work.
  const std::string& failure() const { return failure_; }

 private:
  std::unique_ptr<sim::Abilities> abilities_;
  std::string failure_;
};

}  // namespace seamless::client
