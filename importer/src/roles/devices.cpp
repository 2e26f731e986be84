#include "roles/devices.hpp"

#include <algorithm>
#include <set>

#include "links.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

void mark_switched(const Map& map, MapRoles& roles) {
  const Links links(map);
  std::set<const Referent*> followed;
  std::set<const Thing*> switched;
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, const ThingRole& role) {
    if (role.role() != Role::switch_zone) return;
    for (const Property* reference : switch_references(layer, thing)) {
      const std::span<const Referent> targets = links.all(*reference);
      if (!followed.insert(targets.data()).second) continue;
      for (const Referent& target : targets) switched.insert(target.thing);
    }
  });
  for_each_thing(map, roles, [&](const Layer&, const Thing& thing, ThingRole& role) {
    role.is_switched = switched.contains(&thing);
  });
}

/// Many maps call a picture "gate". As terrain that never opens, it would block their way.
void demote_idle_gates(Map& map, MapRoles& roles) {
  for_each_thing(map, roles, [&](const Layer& layer, const Thing& thing, ThingRole& role) {
    if (role.role() != Role::gate || role.is_switched) return;
    const Property* scripted = find_set(layer, thing, "scripted");
    if (scripted != nullptr && to_boolean(scripted->value) == true) return;
    const bool has_other_role = role.if_no_gate && role.if_no_gate->role < Role::decoration;
    role.verdict = has_other_role
                       ? role.if_no_gate
                       : Verdict{Role::decoration, "being a gate that no switch targets"};
    map.warnings.push_back(fmt::format(
        "{}: no switch targets this gate, so it stays {}; make it a switch's target, or give it "
        "scripted = true if the game's rules open it",
        describe(layer, thing), has_other_role ? name(role.role()) : "scenery"));
  });
}

bool is_named_pickup(const Thing& thing, const ThingRole& role) {
  return says(role.verdict, Role::decoration) && !role.verdict->pickup_word.empty() &&
         thing.frame.kind != Outline::Kind::line;
}

/// A guess never makes a map fail, so past a limit they all stay scenery.
void promote_named_pickups(Map& map, MapRoles& roles) {
  std::size_t named = 0;
  std::size_t others = 0;
  std::set<std::string_view> kinds;
  for_each_thing(map, roles, [&](const Layer&, const Thing& thing, const ThingRole& role) {
    const bool is_named = is_named_pickup(thing, role);
    if (is_named) named += thing.uses;
    if (is_device(role.role()) || role.is_switched) others += thing.uses;
    if (is_named) kinds.insert(thing.type().empty() ? role.verdict->pickup_word : thing.type());
  });
  if (named == 0) return;
  if (named + others > level_limit::devices || kinds.size() > level_limit::pickup_kinds) {
    map.warnings.push_back(fmt::format(
        "{} things are named as pickups, but stay scenery: a level's limits are {} devices and {} "
        "kinds of pickup",
        named, level_limit::devices, level_limit::pickup_kinds));
    return;
  }
  for_each_thing(map, roles, [](const Layer&, const Thing& thing, ThingRole& role) {
    if (!is_named_pickup(thing, role)) return;
    role.verdict->role = Role::pickup;
    role.verdict->nuance = Nuance::none;
  });
}

/// A layer named "ladder" gives its role, so one named "wind" may be expected to.
void warn_of_layer_names(Map& map, const MapRoles& roles) {
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Layer& layer = map.layers[index];
    const std::optional<Role> named = exact_role(layer.label.name);
    const auto is_stated = [](const ThingRole& thing) {
      return thing.verdict && thing.verdict->is_stated;
    };
    if (!named || *named <= Role::pickup || layer.things.empty() ||
        std::ranges::any_of(roles[index].things, is_stated)) {
      continue;
    }
    map.warnings.push_back(
        fmt::format("{0}: a name alone does not give the role \"{1}\"; if that is meant, give the "
                    "layer or what "
                    "is in it the class \"{1}\", or list it in the override file",
                    describe(layer), name(*named)));
  }
}

}  // namespace

void settle_devices(Map& map, MapRoles& roles) {
  warn_of_layer_names(map, roles);
  mark_switched(map, roles);
  demote_idle_gates(map, roles);
  promote_named_pickups(map, roles);
}

}  // namespace seamless::importer
