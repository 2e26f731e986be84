#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/core/field_table.hpp"
#include "sim/level/class_catalogue.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::sim {

/// Reads a room's fields and devices in the game's own terms. The rules, clients, replays and tools
/// all read through this, each from its own copy of the table.
struct StateView {
  const CompiledLevel& compiled;
  const ClassCatalogue& classes;
  const FieldTable& fields;
  int tick_rate = 60;

  /// For an index into `Level::devices`. `viewer` matters for a pickup that everyone has its own
  /// of.
  DeviceState device(std::uint32_t index, Tick tick, PlayerId viewer = no_body) const;

  /// A device, platform or moving hazard, as the box round it. Empty if `id` names none of those.
  std::optional<Body> scenery_body(BodyId id, double tick) const;

  /// What a body was drawn as or stands for, as an index into `Level::objects`, or `no_object`.
  std::uint32_t object_of(const Body& body) const;

  /// Whether `body` is one of `Level::crates`, and not a later thing with its id.
  bool is_from_level(const Body& body) const;

  /// The place of a field among its class's. Throws std::invalid_argument, with a suggestion.
  Slot slot_of(ClassId class_id, std::string_view field) const;

  /// For a slot among the fields of the thing's class.
  FieldValue field(BodyId thing, ClassId class_id, Slot place) const;

  /// How many pickups of a kind a player has taken on this level.
  std::int64_t carried(PlayerId player, std::string_view kind) const;
};

}  // namespace seamless::sim
