// What the names that designers give to things say about their roles.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  /// Decoration here, though it plays a part in the designer's game: a chest, or an enemy.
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

/// "coin" for "Gold Coins", and so on. Empty unless the name speaks of nothing but a pickup.
std::string_view pickup_in_name(std::string_view name);

std::vector<Role> all_roles();

/// The properties that a role reads, as the manual spells them.
std::vector<std::string_view> properties_of(Role role);

constexpr bool is_device(Role role) { return role >= Role::pickup && role <= Role::wind; }
/// Terrain that comes and goes.
constexpr bool is_passing_terrain(Role role) {
  return role >= Role::gate && role <= Role::breakable;
}
constexpr bool is_free_body(Role role) {
  return role == Role::crate || role == Role::ball || role == Role::free_body;
}
constexpr bool is_joint(Role role) { return role == Role::hinge || role == Role::tether; }

/// The role that the text spells out, in any letter case and with any punctuation.
std::optional<Role> exact_role(std::string_view text);

/// Says so, with the role that was likely meant, or else with all of them.
std::string not_a_role(std::string_view text);

}  // namespace seamless::importer
