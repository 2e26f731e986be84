#include "roles/roles.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

MapRoles judge_layers(const Map& map, const Overrides& overrides, bool doubt_foreground) {
  MapRoles roles;
  roles.reserve(map.layers.size());
  for (const Layer& layer : map.layers) {
    roles.push_back(judge_layer(layer, overrides, doubt_foreground));
  }
  return roles;
}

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

[[noreturn]] void refuse_unclear(const Map& map, const MapRoles& roles,
                                 const Overrides& overrides) {
  constexpr std::size_t most_listed = 100;
  const std::vector<std::size_t> undecided = undecided_layers(map, roles);
  std::vector<std::size_t> listed;
  for (std::size_t layer = 0; layer < roles.size() && listed.size() < most_listed; ++layer) {
    if (!map.layers[layer].things.empty()) listed.push_back(layer);
  }
  if (listed.empty()) refuse("the map is empty: it has no tiles and no objects");
  const std::vector<std::size_t>& candidates = undecided.empty() ? listed : undecided;
  const std::size_t guess =
      *std::max_element(candidates.begin(), candidates.end(), [&](auto a, auto b) {
        return std::pair(!roles[a].verdict, map.layers[a].cell_count()) <
               std::pair(!roles[b].verdict, map.layers[b].cell_count());
      });

  std::string lines;
  std::set<std::string> names;
  for (const std::size_t index : listed) {
    const Layer& layer = map.layers[index];
    const bool is_guess = layer.label.name == map.layers[guess].label.name;
    const bool is_open = is_guess || std::count(undecided.begin(), undecided.end(), index) > 0;
    // A rule for a layer would flatten the roles that its things have now.
    const bool is_live = is_open && names.insert(layer.label.name).second;
    lines +=
        fmt::format("\n{}{} = \"{}\"  # {} {}", is_live ? "" : "# ", toml_quoted(layer.label.name),
                    is_guess ? "solid" : name(report_layer(layer, roles[index]).role),
                    layer.is_grid() ? layer.cell_count() : layer.things.size(),
                    layer.is_grid() ? "cells" : "objects");
  }
  refuse(
      "it is not clear which layers are solid. Name one \"solid\" in the editor, or correct this "
      "guess and save it as {}:\n\n[layers]{}",
      overrides.file.string(), lines);
}

/// The last resort: the only tile layer is what players stand on.
MapRoles find_solids(const Map& map, const Overrides& overrides) {
  MapRoles roles = judge_layers(map, overrides, false);
  if (has_any(map, roles, is_solid)) return roles;
  MapRoles with_foreground = judge_layers(map, overrides, true);
  if (has_any(map, with_foreground, is_solid)) return with_foreground;

  const bool has_footing = has_any(map, roles, [](const ThingRole& thing) {
    return is_terrain(thing.role()) || thing.role() == Role::moving_platform;
  });
  if (undecided_layers(map, roles).empty()) {
    if (has_footing) return roles;
    roles = std::move(with_foreground);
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
    if (is_door(thing)) thing.verdict = {Role::decoration, "the level having a clearer goal"};
  });
}

void warn_of_unknown_roles(Map& map, const MapRoles& roles) {
  std::set<std::string> seen;
  const auto is_news = [&seen](const Property* role) {
    return role != nullptr && !role->value.empty() && !exact_role(role->value) &&
           seen.insert(role->value).second;
  };
  for (const Layer& layer : map.layers) {
    const Property* role = layer.find("role");
    if (is_news(role)) map.warnings.push_back(describe(layer) + ": " + not_a_role(role->value));
  }
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, const ThingRole&) {
    const Property* role = thing.find("role");
    if (is_news(role))
      map.warnings.push_back(describe(layer, thing) + ": " + not_a_role(role->value));
  });
}

/// Bare shapes are seldom drawn for show, so players would fall through what was meant as ground.
void warn_of_bare_shapes(Map& map, const MapRoles& roles) {
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Layer& layer = map.layers[index];
    std::size_t bare = 0;
    for (std::size_t position = 0; position < layer.things.size(); ++position) {
      const Thing& thing = layer.things[position];
      if (!roles[index].things[position].verdict && !thing.tile && thing.label.name.empty() &&
          thing.label.type.empty() && thing.frame.kind == Outline::Kind::area) {
        ++bare;
      }
    }
    if (bare == 0) continue;
    map.warnings.push_back(fmt::format(
        "{}: nothing gives a role to {} of its shapes, so players pass through; if they should "
        "not, name the layer \"solid\"",
        describe(layer), bare));
  }
}

}  // namespace

MapRoles assign_roles(Map& map, const Overrides& overrides) {
  check_rules_match(overrides, map);
  MapRoles roles = find_solids(map, overrides);
  demote_doors(map, roles);
  warn_of_unknown_roles(map, roles);
  warn_of_bare_shapes(map, roles);
  return roles;
}

LayerReport report_layer(const Layer& layer, const LayerRoles& roles) {
  struct Tally {
    std::size_t count = 0;
    std::string why;
  };
  std::map<Role, Tally> tallies;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    const ThingRole& thing = roles.things[index];
    if (layer.things[index].uses == 0) continue;
    Tally& tally = tallies[thing.role()];
    tally.count += layer.things[index].uses;
    if (tally.why.empty() && thing.verdict) tally.why = thing.verdict->why;
  }

  LayerReport report{layer.label.name, layer.cell_count()};
  if (layer.kind == Layer::Kind::image) return {report.name, 0, Role::decoration, "being an image"};
  if (tallies.empty()) {
    report.role = roles.verdict ? roles.verdict->role : Role::decoration;
    report.why = roles.verdict ? roles.verdict->why : "being empty";
    return report;
  }
  // What the layer says if anything in it agrees, and else what most of it is.
  const auto weight = [&](const auto& entry) {
    return std::tuple(entry.first != Role::decoration, says(roles.verdict, entry.first),
                      entry.second.count);
  };
  const auto main =
      std::max_element(tallies.begin(), tallies.end(),
                       [&](const auto& a, const auto& b) { return weight(a) < weight(b); });
  report.role = main->first;
  report.why = main->second.why.empty() ? "nothing in it naming a role" : main->second.why;
  if (report.role == Role::decoration && says(roles.verdict, Role::decoration)) {
    report.why = roles.verdict->why;
  }
  for (const auto& [role, tally] : tallies) {
    if (role == report.role || tally.why.empty()) continue;
    report.why += fmt::format("; {} {} from {}", tally.count, name(role), tally.why);
  }
  return report;
}

}  // namespace seamless::importer
