#include "assembly/devices.hpp"

#include <algorithm>

#include "assembly/motion.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr float default_delay_s = 0.5F;
/// A crumbling floor comes back, so that the first player does not end the race for the rest.
constexpr float default_crumble_respawn_s = 3;

float read_seconds(const Feature& feature, std::string_view name, float fallback = 0) {
  return feature.number_within(name, 0, level_limit::time_s, "seconds").value_or(fallback);
}

void read_terrain(const Feature& feature, LevelDevice& device) {
  if (const Property* surface = feature.find("surface")) {
    const std::optional<Role> role = exact_role(surface->value);
    if (!role || !is_terrain(*role)) {
      refuse("its surface is \"{}\", but must be solid, one_way, ice, bounce or conveyor",
             surface->shown());
    }
    device.surface = *role;
  }
  if (device.surface == Role::solid && feature.flag("one_way")) device.surface = Role::one_way;
  device.speed = read_surface_speed(feature, device.surface);
  if (device.role == Role::gate) {
    device.starts_off = feature.flag("open");
  } else if (device.role == Role::crumble) {
    device.delay = read_seconds(feature, "delay", default_delay_s);
    device.respawn = read_seconds(feature, "respawn", default_crumble_respawn_s);
  } else {
    device.respawn = read_seconds(feature, "respawn");
  }
}

/// Its class, unless that only says that it is a pickup.
std::string kind_of(const Feature& pickup) {
  const std::string_view type = pickup.thing.type();
  if (!type.empty() && exact_role(type) != Role::pickup) return std::string(type);
  if (const Property* kind = pickup.find("kind"); kind != nullptr && pickup.is_stated()) {
    return kind->shown();
  }
  const std::string_view word = pickup.roles.verdict ? pickup.roles.verdict->pickup_word : "";
  return std::string(word.empty() ? name(Role::pickup) : word);
}

}  // namespace

void DeviceMaker::add(const Feature& feature, std::uint32_t object) {
  check_room(devices_.size(), level_limit::devices, "devices, such as pickups and crumbling tiles");
  shapes_ += feature.shapes.size();
  check_room(shapes_ - 1, level_limit::device_shapes, "convex pieces in its devices");
  LevelDevice device{.role = feature.role, .shapes = feature.shapes, .object = object};
  if (device.role == Role::pickup) read_pickup(feature, device);
  if (device.role == Role::switch_zone) read_switch(feature, device);
  if (device.role == Role::wind) read_wind(feature, device);
  if (device.role == Role::hazard) device.starts_off = feature.flag("off");
  if (is_passing_terrain(device.role)) read_terrain(feature, device);
  devices_of_[&feature.thing].push_back(static_cast<std::uint32_t>(devices_.size()));
  devices_.push_back(std::move(device));
}

void DeviceMaker::read_pickup(const Feature& feature, LevelDevice& pickup) {
  const std::string kind = kind_of(feature);
  pickup.kind = kinds_.try_emplace(squashed(kind), kind).first->second;
  check_room(kinds_.size() - 1, level_limit::pickup_kinds, "kinds of pickup");
  try {
    pickup.respawn = read_seconds(feature, "respawn");
    if (!feature.flag("each")) return;
    check_room(own_pickups_++, level_limit::own_pickups, "pickups with each = true");
    pickup.each = true;
  } catch (const LevelError& error) {
    // A coin of another game may mean something else by these names.
    if (feature.is_stated()) throw;
    warnings_.add(feature, fmt::format("{}, so the property is passed over", error.what()));
  }
}

void DeviceMaker::read_switch(const Feature& feature, LevelDevice& device) {
  device.hold = feature.flag("hold");
  device.time = read_seconds(feature, "time");
  if (device.hold && device.time > 0) {
    warnings_.add(feature, "this switch has both hold and time, and only hold counts; remove one");
  }
  switches_.emplace_back(feature, devices_.size());
}

void DeviceMaker::read_wind(const Feature& feature, LevelDevice& wind) {
  const auto read = [&](std::string_view name) {
    constexpr float most = level_limit::wind_m_s2;
    return feature.number_within(name, -most, most, "m/s²").value_or(0);
  };
  wind.acceleration = {read("ax"), read("ay")};
  wind.starts_off = feature.flag("off");
  if (wind.acceleration == Vec2{}) {
    warnings_.add(feature, "this wind does not blow; give it ax or ay, in m/s² with y up");
  }
}

std::vector<LevelDevice> DeviceMaker::link() {
  for (const auto& entry : switches_) {
    const Feature& feature = entry.first;
    LevelDevice& device = devices_[entry.second];
    within(describe(feature.layer, feature.thing), [&] {
      find_targets(feature, device);
      find_needed_kind(feature, device);
    });
  }
  return std::move(devices_);
}

const std::vector<std::uint32_t>& DeviceMaker::switchable_among(std::span<const Referent> things) {
  const auto [entry, is_new] = switchable_.try_emplace(things.data());
  if (!is_new) return entry->second;
  for (const Referent& referent : things) {
    for (const std::uint32_t index : devices_of_[referent.thing]) {
      if (is_switchable(devices_[index].role)) entry->second.push_back(index);
    }
  }
  return entry->second;
}

void DeviceMaker::find_targets(const Feature& feature, LevelDevice& device) {
  const std::vector<const Property*> references = switch_references(feature.layer, feature.thing);
  if (references.empty() && !feature.flag("scripted")) {
    warnings_.add(feature,
                  "this switch has no target; give it one, or scripted = true if it is for the "
                  "game's rules");
  }
  for (const Property* reference : references) {
    const std::span<const Referent> things = links_.all(*reference);
    const std::vector<std::uint32_t>& found = switchable_among(things);
    if (leads_outside(reference)) {
      warnings_.add(feature, "this switch's target is in another level, and a room plays only one");
    } else if (things.empty()) {
      warnings_.add(feature, fmt::format("this switch's target \"{}\" is no object's id or name, "
                                         "and no layer's name",
                                         reference->shown()));
    } else if (found.empty()) {
      warnings_.add(feature,
                    fmt::format("this switch cannot turn over its target, {}; that must be "
                                "a gate, a wind, or a hazard that stands still",
                                describe(*things[0].layer, *things[0].thing)));
    }
    targets_ += found.size();
    if (!found.empty())
      check_room(targets_ - 1, level_limit::switch_targets, "targets of switches");
    device.targets.insert(device.targets.end(), found.begin(), found.end());
  }
  std::ranges::sort(device.targets);
  device.targets.erase(std::unique(device.targets.begin(), device.targets.end()),
                       device.targets.end());
}

void DeviceMaker::find_needed_kind(const Feature& feature, LevelDevice& device) {
  const Property* needs = feature.find("needs");
  if (!is_set(needs)) return;
  const std::optional<std::string> kind = kind_named(*needs);
  device.kind = kind.value_or(needs->shown());
  if (kind) return;
  warnings_.add(feature, fmt::format("this switch needs \"{}\", which no pickup gives, so nobody "
                                     "can press it; give a pickup that class",
                                     needs->shown()));
}

/// `needs` names a kind, or else refers to pickups. Those with no kind then get its name as theirs.
std::optional<std::string> DeviceMaker::kind_named(const Property& needs) {
  const std::string key = squashed(needs.value);
  if (const auto found = kinds_.find(key); found != kinds_.end()) return found->second;
  std::optional<std::string> kind;
  for (const Referent& referent : links_.all(needs)) {
    for (const std::uint32_t index : devices_of_[referent.thing]) {
      LevelDevice& pickup = devices_[index];
      if (pickup.role != Role::pickup) continue;
      const std::string& own_name = referent.thing->label.name;
      if (pickup.kind == name(Role::pickup)) {
        pickup.kind = kind.value_or(own_name.empty() ? needs.shown() : own_name);
      }
      if (!kind) kind = pickup.kind;
    }
  }
  if (kind) kinds_.emplace(key, *kind);
  return kind;
}

}  // namespace seamless::importer
