// What a layer, tile or object says about its own role, before anything around it is weighed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "map.hpp"
#include "roles/overrides.hpp"
#include "roles/vocabulary.hpp"

namespace seamless::importer {

struct Verdict {
  Role role = Role::decoration;
  /// Completes "it has this role because of".
  std::string why;
  Nuance nuance = Nuance::none;
  /// The designer asked for this very role, so what keeps it from working is an error.
  bool is_stated = false;
  /// It rests on nothing but a word in a name.
  bool is_by_name = false;
  /// Such as "coin", if the name is that of a pickup.
  std::string_view pickup_word;
};
using Clue = std::optional<Verdict>;

/// From the strongest to the weakest.
struct Clues {
  Clue overridden;
  /// A `role` property, or a class that is a role's name.
  Clue stated;
  /// A property such as `isSpike` or `one_way` that is true.
  Clue flagged;
  /// A property such as `collides`: solid, or decoration if it is false.
  Clue collides;
  Clue named;

  /// Takes from `weaker` what these do not say.
  void inherit(const Clues& weaker);
};

/// What reasons call a label's owner and its two texts, in the editor's own terms.
struct Owner {
  std::string_view possessive;
  std::string_view name = "name";
  std::string_view type = "class";
};
namespace owner {
constexpr Owner layer{"the layer's"};
constexpr Owner group{"the group's"};
constexpr Owner object{"the object's"};
constexpr Owner tile{"the tile's"};
constexpr Owner value{"the value's", "group", "name"};
}  // namespace owner

Clues read_clues(const Label& label, const Owner& owner, const Overrides& overrides);

/// The layer's own clues, and those of the groups around it.
Clues read_clues(const Layer& layer, const Overrides& overrides);

Verdict overridden_by(const OverrideRule& rule);

constexpr bool says(const Clue& clue, Role role) { return clue && clue->role == role; }

}  // namespace seamless::importer
