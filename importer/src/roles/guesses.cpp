#include "roles/guesses.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

void warn_of_unknown_roles(Map& map, const MapRoles& roles) {
  std::set<std::string> seen;
  const auto is_news = [&seen](const Property* role) {
    return role != nullptr && !role->value.empty() && !exact_role(role->value) &&
           seen.insert(role->value).second;
  };
  for (const Layer& layer : map.layers) {
    const Property* role = layer.find("role");
    if (is_news(role)) map.warnings.push_back(describe(layer) + ": " + not_a_role(role->shown()));
  }
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, const ThingRole&) {
    const Property* role = thing.find("role");
    if (is_news(role))
      map.warnings.push_back(describe(layer, thing) + ": " + not_a_role(role->shown()));
  });
}

/// Bare shapes are seldom drawn for show, so players would fall through what was meant as ground.
void warn_of_bare_shapes(Map& map, const MapRoles& roles) {
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const std::size_t bare = count_bare_shapes(map.layers[index], roles[index]);
    if (bare == 0) continue;
    map.warnings.push_back(fmt::format(
        "{}: nothing gives a role to {} of its shapes, so players pass through; if they should "
        "not, give those shapes the class \"solid\"",
        describe(map.layers[index]), bare));
  }
}

void warn_of_scenery_classes(Map& map, const MapRoles& roles, const Overrides& overrides) {
  constexpr std::size_t most_listed = 20;
  std::map<std::string_view, std::size_t> counts;
  for_each_thing(map, roles, [&](const Layer&, const Thing& thing, const ThingRole& role) {
    const bool is_meant = role.verdict && role.verdict->nuance != Nuance::unplayed;
    if (!is_meant && !thing.type().empty()) counts[thing.type()] += thing.uses;
  });
  if (counts.empty()) return;
  std::string list;
  std::size_t listed = 0;
  for (const auto& [type, count] : counts) {
    if (listed++ < most_listed)
      list += fmt::format("{}{} \"{}\"", list.empty() ? "" : ", ", count, type);
  }
  if (listed > most_listed) list += fmt::format(" and {} more classes", listed - most_listed);
  map.warnings.push_back(fmt::format(
      "by their classes, these became scenery that nothing touches: {}. To choose a class's role, "
      "or to confirm \"decoration\", list it under [classes] in {}",
      list, overrides.file.filename().native()));
}

void warn_of_doors(Map& map, const MapRoles& roles) {
  std::size_t count = 0;
  std::string first;
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, const ThingRole& role) {
    if (role.role() != Role::goal || role.verdict->nuance != Nuance::door) return;
    if (count++ == 0) first = describe(layer, thing);
  });
  if (count == 0) return;
  map.warnings.push_back(fmt::format(
      "{}{}: taken as the goal, since the level has no clearer one; give the class \"goal\" to "
      "what ends the race",
      first, count > 1 ? fmt::format(" and {} more", count - 1) : ""));
}

/// Some games draw "Ground" only to be seen, and others add a few colliders to it.
void warn_of_art_beside_colliders(Map& map, const MapRoles& roles) {
  const Layer* colliders = nullptr;
  std::vector<const Layer*> art;
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, const ThingRole& role) {
    if (role.role() != Role::solid) return;
    const std::optional<Meaning> meaning = meaning_of_name(layer.label.name);
    if (!meaning || meaning->role != Role::solid) return;
    if (meaning->nuance == Nuance::collision) {
      // "Solid" only tells one kind of ground from the others.
      if (meaning->word != "solid") colliders = &layer;
    } else if (layer.kind == Layer::Kind::tiles && role.verdict->is_by_name &&
               thing.shapes.empty() && (art.empty() || art.back() != &layer)) {
      art.push_back(&layer);
    }
  });
  if (colliders == nullptr) return;
  for (const Layer* layer : art) {
    map.warnings.push_back(fmt::format(
        "{}: it is solid by its name alone, though the map has the {} for collision; give it "
        "the role \"decoration\" if it is only art, or else \"solid\"",
        describe(*layer), describe(*colliders)));
  }
}

/// A game may go by the tags of the tiles that an IntGrid draws, and not by its values.
void warn_of_untagged_values(Map& map, const MapRoles& roles) {
  std::set<const Layer*> tagged;
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& value, const ThingRole&) {
    if (value.art && says(read_clues(*value.art, owner::tile, {}).collides, Role::solid)) {
      tagged.insert(&layer);
    }
  });
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& value, const ThingRole& role) {
    if (!value.art || role.role() != Role::solid || role.verdict->is_stated) return;
    const Clues art = read_clues(*value.art, owner::tile, {});
    const Clue& other = art.flagged ? art.flagged : art.named;
    const bool differs = other && other->role != Role::solid && other->role != Role::decoration;
    if (says(art.collides, Role::solid) || !(differs || tagged.contains(&layer))) return;
    map.warnings.push_back(fmt::format(
        "{}: it is solid, though {}; give it its role under [int_grid] in the override file",
        describe(layer, value),
        differs ? fmt::format("{} says {}", other->why, name(other->role))
                : "its tiles lack the tag that marks other values' tiles solid"));
  });
}

}  // namespace

void warn_of_guesses(Map& map, const MapRoles& roles, const Overrides& overrides) {
  warn_of_unknown_roles(map, roles);
  warn_of_bare_shapes(map, roles);
  warn_of_art_beside_colliders(map, roles);
  warn_of_untagged_values(map, roles);
  warn_of_doors(map, roles);
  warn_of_scenery_classes(map, roles, overrides);
}

}  // namespace seamless::importer
