#pragma once

#include <vector>

#include "roles/clues.hpp"

namespace seamless::importer {

struct ThingRole {
  /// Empty where nothing speaks for any role.
  Clue verdict;
  /// By position in `Thing::shapes`, for those with a role of their own.
  std::vector<std::optional<Role>> shape_roles;
  /// For a gate: what it would be if its class named no role.
  Clue if_no_gate;
  /// A switch has it as a target.
  bool is_switched = false;

  Role role() const { return verdict ? verdict->role : Role::decoration; }
};

struct LayerRoles {
  /// What the layer itself says.
  Clue verdict;
  /// By position in `Layer::things`.
  std::vector<ThingRole> things;
};

/// By position in `Map::layers`.
using MapRoles = std::vector<LayerRoles>;

/// Calls `visit(layer, thing, role)` for each thing that is in the level.
template <typename Roles, typename Visit>
void for_each_thing(const Map& map, Roles& roles, const Visit& visit) {
  for (std::size_t layer = 0; layer < roles.size(); ++layer) {
    const std::vector<Thing>& things = map.layers[layer].things;
    for (std::size_t thing = 0; thing < things.size(); ++thing) {
      if (things[thing].uses > 0)
        visit(map.layers[layer], things[thing], roles[layer].things[thing]);
    }
  }
}

/// How many of a layer's objects are areas with no picture, no name and no role.
std::size_t count_bare_shapes(const Layer& layer, const LayerRoles& roles);

/// Which names that would make a layer decoration are passed over, for want of other ground.
enum class Doubt { none, foreground, backdrop };

/// Weighs each thing's clues against its layer's, in the order that docs/levels.md gives.
LayerRoles judge_layer(const Layer& layer, const Overrides& overrides, Doubt doubt);

}  // namespace seamless::importer
