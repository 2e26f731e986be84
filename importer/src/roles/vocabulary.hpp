// What the names that designers give to things say about their roles.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <seamless/importer/sim_names.hpp>

namespace seamless::importer {

enum class Nuance {
  none,
  /// Says that the layer exists for collision, so that all of it collides.
  collision,
  /// Solid, but one-way among other solids.
  platform,
  /// Gives way to a solid layer: a tree in a collision layer is solid.
  scenery,
  /// Decoration, unless the level has nothing else to stand on.
  foreground,
  /// A goal, unless the level has a clearer one.
  door,
  /// Decoration here, though it plays a part in the designer's game: a coin, or an enemy.
  unplayed,
};

struct Meaning {
  Role role = Role::decoration;
  Nuance nuance = Nuance::none;
  /// The word that says so.
  std::string word;
};

/// Finds the weightiest known word in a name, however it is spaced or capitalised.
std::optional<Meaning> meaning_of_name(std::string_view name);

/// The same for a squashed property name, which must be one word, with or without "is" before it.
std::optional<Meaning> meaning_of_flag(std::string_view key);

/// The role that the text spells out, in any letter case and with any punctuation.
std::optional<Role> exact_role(std::string_view text);

/// Says so, with the role that was likely meant, or else with all of them.
std::string not_a_role(std::string_view text);

}  // namespace seamless::importer
