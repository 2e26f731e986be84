#include "sim/level/state_view.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "sim/core/field_values.hpp"
#include "sim/core/spelling.hpp"
#include "sim/core/trigonometry.hpp"
#include "sim/level/device_window.hpp"

namespace seamless::sim {
namespace {

/// Null unless `id` is that of one of `elements`, whose ids start at `first`.
template <typename Element>
const Element* element_with_id(const std::vector<Element>& elements, BodyId first, BodyId id) {
  const bool within = id >= first && static_cast<std::size_t>(id - first) < elements.size();
  return within ? &elements[id - first] : nullptr;
}

const Platform* mover_with_id(const Level& level, BodyId id) {
  return id >= first_moving_hazard ? element_with_id(level.moving_hazards, first_moving_hazard, id)
                                   : element_with_id(level.platforms, first_platform, id);
}

}  // namespace

DeviceState StateView::device(std::uint32_t index, Tick tick, PlayerId viewer) const {
  const LevelDevice& drawn = compiled.level.devices[index];
  const DeviceWindow window = window_of(fields, index);
  DeviceState state{.by = static_cast<BodyId>(
                        static_cast<Tick>(fields.number({device_id(index), slot::by})) - 1)};
  if (drawn.each && viewer < max_players && window.contains(tick) != starts_active(drawn)) {
    const DeviceWindow own = window_of(fields, index, viewer);
    if (own.from <= tick) {
      return {.active = !own.contains(tick),
              .changes_at = own.contains(tick) && own.until != never ? std::optional(own.until)
                                                                     : std::nullopt,
              .changed_at = own.contains(tick) ? own.from : own.until,
              .by = viewer};
    }
  }
  state.active = window.contains(tick) != starts_active(drawn);
  if (window.from == never) return state;
  for (const Tick change : {window.from, window.until}) {
    if (change <= tick) state.changed_at = change;
    if (change > tick && change != never && !state.changes_at) state.changes_at = change;
  }
  return state;
}

std::optional<Body> StateView::scenery_body(BodyId id, double tick) const {
  Body body{.id = id};
  if (const Platform* mover = mover_with_id(compiled.level, id)) {
    const Box box = bounds(mover->shapes);
    const Vec2 offset = mover->offset_at(tick, tick_rate);
    body.angle = mover->angle_at(tick, tick_rate);
    body.position =
        mover->pivot + rotated(box.centre() - mover->pivot, direction_of(body.angle)) + offset;
    body.velocity = (mover->offset_at(tick + 1, tick_rate) - offset) * tick_rate;
    body.size = box.size();
    body.spin = mover->spin;
    body.motion = Motion::timed;
  } else if (element_with_id(compiled.level.devices, first_device, id) != nullptr) {
    const Box& box = compiled.devices.bounds(id - first_device);
    body.position = box.centre();
    body.size = box.size();
    body.motion = Motion::fixed;
  } else {
    return std::nullopt;
  }
  body.class_id = classes.class_in_level(id);
  return body;
}

bool StateView::is_from_level(const Body& body) const {
  return body.generation == 0 &&
         element_with_id(compiled.level.crates, max_players, body.id) != nullptr;
}

std::uint32_t StateView::object_of(const Body& body) const {
  const Level& level = compiled.level;
  if (const Platform* mover = mover_with_id(level, body.id)) return mover->object;
  if (const auto* device = element_with_id(level.devices, first_device, body.id)) {
    return device->object;
  }
  if (is_from_level(body)) return level.crates[body.id - max_players].object;
  const auto object = static_cast<std::uint64_t>(fields.number({body.id, slot::object})) - 1;
  return object < level.objects.size() ? static_cast<std::uint32_t>(object) : no_object;
}

Slot StateView::slot_of(ClassId class_id, std::string_view field) const {
  const ThingClass& owner = classes[class_id];
  const auto found = std::ranges::find(owner.fields, field, &FieldSpec::name);
  if (found != owner.fields.end()) return static_cast<Slot>(found - owner.fields.begin());
  std::vector<std::string> names;
  names.reserve(owner.fields.size());
  for (const FieldSpec& each : owner.fields) names.push_back(each.name);
  const std::string remedy = names.empty()
                                 ? "declare it in the mode's classes"
                                 : fmt::format("did you mean '{}'?", nearest_word(field, names));
  throw std::invalid_argument(
      fmt::format("the class '{}' has no field '{}': {}", owner.name, field, remedy));
}

FieldValue StateView::field(BodyId thing, ClassId class_id, Slot place) const {
  return to_value(classes[class_id].fields[place], fields.find({thing, place}));
}

std::int64_t StateView::carried(PlayerId player, std::string_view kind) const {
  const auto place = compiled.devices.find_kind(kind);
  return place ? fields.number({player, static_cast<Slot>(slot::carried + *place)}) : 0;
}

}  // namespace seamless::sim
