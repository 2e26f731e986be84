#pragma once

#include <vector>

#include "roles/clues.hpp"

namespace seamless::importer {

struct ThingRole {
  /// Empty where nothing speaks for any role.
  Clue verdict;
  /// By position in `Thing::shapes`, for those with a role of their own.
  std::vector<std::optional<Role>> shape_roles;

  Role role() const { return verdict ? verdict->role : Role::decoration; }
};

struct LayerRoles {
  /// What the layer itself says.
  Clue verdict;
  /// By position in `Layer::things`.
  std::vector<ThingRole> things;
};

/// Weighs each thing's clues against its layer's, in the order that docs/levels.md gives.
/// With `doubt_foreground`, a name such as "Foreground" says nothing.
LayerRoles judge_layer(const Layer& layer, const Overrides& overrides, bool doubt_foreground);

}  // namespace seamless::importer
