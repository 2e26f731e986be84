// How a game asks for a body to be drawn: by fields with these names. docs/play.md lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include <seamless/sim/things.hpp>

namespace seamless::play {

struct Look {
  std::optional<std::uint32_t> colour;
  bool is_gliding = false;
  /// Where a rope from it is tied.
  std::optional<sim::Vec2> rope;
};

/// `otherwise`, unless there is such a field of that type.
template <typename Value>
Value field_or(const auto& source, sim::BodyId id, std::string_view name, Value otherwise) {
  const std::optional<sim::FieldValue> field = source.field(id, name);
  const Value* value = field ? std::get_if<Value>(&*field) : nullptr;
  return value != nullptr ? *value : otherwise;
}

Look look_of(const auto& source, sim::BodyId id) {
  Look look{.is_gliding = field_or(source, id, "gliding", false)};
  if (const auto rgb = field_or<std::int64_t>(source, id, "colour", 0); rgb != 0) look.colour = rgb;
  if (field_or(source, id, "rope", false)) {
    look.rope = {static_cast<float>(field_or(source, id, "rope_x", 0.0)),
                 static_cast<float>(field_or(source, id, "rope_y", 0.0))};
  }
  return look;
}

}  // namespace seamless::play
