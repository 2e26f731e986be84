#include "roles/roles.hpp"

#include <algorithm>
#include <tuple>

#include "roles/devices.hpp"
#include "roles/guesses.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

MapRoles judge_layers(const Map& map, const Overrides& overrides, Doubt doubt) {
  MapRoles roles;
  roles.reserve(map.layers.size());
  for (const Layer& layer : map.layers) {
    roles.push_back(judge_layer(layer, overrides, doubt));
  }
  return roles;
}

template <typename Test>
bool has_any(const Map& map, const MapRoles& roles, const Test& test) {
  bool found = false;
  for_each_thing(map, roles, [&](const Layer&, const Thing&, const ThingRole& role) {
    found = found || test(role);
  });
  return found;
}

bool is_solid(const ThingRole& thing) { return thing.role() == Role::solid; }

/// The tile layers that have tiles about which nothing is known.
std::vector<std::size_t> undecided_layers(const Map& map, const MapRoles& roles) {
  std::vector<std::size_t> layers;
  for (std::size_t layer = 0; layer < roles.size(); ++layer) {
    const std::vector<ThingRole>& things = roles[layer].things;
    if (map.layers[layer].is_grid() &&
        std::any_of(things.begin(), things.end(),
                    [](const ThingRole& thing) { return !thing.verdict; })) {
      layers.push_back(layer);
    }
  }
  return layers;
}

/// The layer that is likeliest to be the ground. Sprites and markers never are.
std::optional<std::size_t> likeliest_ground(const Map& map, const MapRoles& roles) {
  const std::vector<std::size_t> undecided = undecided_layers(map, roles);
  std::optional<std::size_t> best;
  std::tuple<bool, std::size_t, std::size_t> best_weight;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Layer& layer = map.layers[index];
    const Clue& verdict = roles[index].verdict;
    const bool is_open = std::binary_search(undecided.begin(), undecided.end(), index);
    const bool may_be_misnamed = says(verdict, Role::decoration) && verdict->is_by_name &&
                                 verdict->nuance != Nuance::unplayed;
    const std::tuple weight(is_open, count_bare_shapes(layer, roles[index]),
                            is_open || may_be_misnamed ? layer.cell_count() : 0);
    if (weight > best_weight) {
      best = index;
      best_weight = weight;
    }
  }
  return best;
}

[[noreturn]] void refuse_unclear(const Map& map, const MapRoles& roles,
                                 const Overrides& overrides) {
  constexpr std::size_t most_listed = 100;
  if (!has_any(map, roles, [](const ThingRole&) { return true; })) {
    refuse("the map is empty: it has no tiles and no objects");
  }
  const std::optional<std::size_t> guess = likeliest_ground(map, roles);
  if (!guess) refuse("nothing in it can be stood on; draw the ground in a layer named \"solid\"");
  const std::string guessed_name = toml_quoted(map.layers[*guess].label.name);
  // An override of the layer would flatten these roles, which a name leaves as they are.
  const std::vector<ThingRole>& things = roles[*guess].things;
  if (std::any_of(things.begin(), things.end(), [&](const ThingRole& thing) {
        return thing.role() != Role::decoration || (!map.layers[*guess].is_grid() && thing.verdict);
      })) {
    refuse(
        "it is not clear which layers are solid. Name one \"solid\" in the editor; {} is the "
        "likeliest",
        guessed_name);
  }

  std::string lines;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Layer& layer = map.layers[index];
    const bool is_guess = index == *guess;
    if (layer.things.empty() || (index >= most_listed && !is_guess)) continue;
    lines += fmt::format("\n{}{} = \"solid\"  # {} {}", is_guess ? "" : "# ",
                         toml_quoted(layer.label.name),
                         layer.is_grid() ? layer.cell_count() : layer.things.size(),
                         layer.is_grid() ? "cells" : "objects");
  }
  refuse(
      "it is not clear which layers are solid. Name one \"solid\" in the editor, or correct this "
      "guess and save it as {}:\n\n[layers]{}",
      overrides.file.string(), lines);
}

/// A map's one tile layer is its ground even if it is called "Background", unless shapes are.
void doubt_only_backdrop(Map& map, const Overrides& overrides, MapRoles& roles) {
  const auto has_tiles = [](const Layer& layer) { return layer.cell_count() > 0; };
  const std::optional<std::size_t> guess = likeliest_ground(map, roles);
  if (!guess || !has_tiles(map.layers[*guess]) ||
      std::count_if(map.layers.begin(), map.layers.end(), has_tiles) != 1) {
    return;
  }
  roles[*guess] = judge_layer(map.layers[*guess], overrides, Doubt::backdrop);
  map.warnings.push_back(describe(map.layers[*guess]) +
                         ": its name suggests scenery, but it is taken as the ground, since there "
                         "is nothing else to stand on; if that is right, name it \"solid\"");
}

/// Where nothing is solid, trusts the layers' names less and less. The last resort is that the
/// only tile layer is what players stand on.
MapRoles find_solids(Map& map, const Overrides& overrides) {
  MapRoles roles = judge_layers(map, overrides, Doubt::none);
  if (has_any(map, roles, is_solid)) return roles;
  MapRoles with_foreground = judge_layers(map, overrides, Doubt::foreground);
  if (has_any(map, with_foreground, is_solid)) return with_foreground;

  const bool has_footing = has_any(map, roles, [](const ThingRole& thing) {
    return is_terrain(thing.role()) || thing.role() == Role::moving_platform ||
           thing.role() == Role::crumble || thing.role() == Role::breakable;
  });
  if (undecided_layers(map, roles).empty()) {
    if (has_footing) return roles;
    roles = std::move(with_foreground);
  }
  if (undecided_layers(map, roles).empty()) {
    doubt_only_backdrop(map, overrides, roles);
    if (has_any(map, roles, is_solid)) return roles;
  }
  const std::vector<std::size_t> undecided = undecided_layers(map, roles);
  if (undecided.size() != 1) refuse_unclear(map, roles, overrides);
  for (ThingRole& thing : roles[undecided.front()].things) {
    if (!thing.verdict)
      thing.verdict = {Role::solid, "being the only tile layer that could be solid"};
  }
  return roles;
}

void demote_doors(const Map& map, MapRoles& roles) {
  const auto is_door = [](const ThingRole& thing) {
    return thing.verdict && thing.verdict->nuance == Nuance::door;
  };
  if (!has_any(map, roles, [&](const ThingRole& thing) {
        return thing.role() == Role::goal && !is_door(thing);
      })) {
    return;
  }
  for_each_thing(map, roles, [&](const Layer&, const Thing&, ThingRole& thing) {
    if (!is_door(thing)) return;
    thing.verdict = {Role::decoration, thing.verdict->why + " beside a clearer goal",
                     Nuance::unplayed};
  });
}

}  // namespace

MapRoles assign_roles(Map& map, const Overrides& overrides) {
  check_rules_match(overrides, map);
  MapRoles roles = find_solids(map, overrides);
  demote_doors(map, roles);
  settle_devices(map, roles);
  warn_of_guesses(map, roles, overrides);
  return roles;
}

}  // namespace seamless::importer
