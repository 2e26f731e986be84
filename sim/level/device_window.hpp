#pragma once

#include <cstdint>
#include <limits>

#include <seamless/sim/level.hpp>

#include "sim/core/field_table.hpp"

namespace seamless::sim {

constexpr Tick never = std::numeric_limits<Tick>::max();

/// The ticks during which a device is the other way from how it starts. One write so covers a
/// floor's going and its coming back, and a client knows both ahead of time.
struct DeviceWindow {
  Tick from = never;
  Tick until = never;

  bool contains(Tick tick) const { return from <= tick && tick < until; }
  /// It has begun, or will.
  bool is_ahead_of(Tick tick) const { return from != never && tick < until; }

  friend bool operator==(const DeviceWindow&, const DeviceWindow&) = default;
};

constexpr BodyId device_id(std::uint32_t index) {
  return static_cast<BodyId>(first_device + index);
}

inline bool starts_active(const LevelDevice& device) {
  return !device.starts_off && device.role != Role::switch_zone;
}

/// `player` is given only for a pickup that every player has its own of.
inline DeviceWindow window_of(const FieldTable& fields, std::uint32_t device,
                              PlayerId player = no_body) {
  const bool own = player < max_players;
  // Zero wraps round to `never`.
  const auto tick_in = [&](int place) {
    return static_cast<Tick>(fields.number({device_id(device), static_cast<Slot>(place)})) - 1;
  };
  return {tick_in(own ? slot::own_from + player : slot::from),
          tick_in(own ? slot::own_until + player : slot::until)};
}

inline void set_window(FieldTable& fields, std::uint32_t device, DeviceWindow window,
                       PlayerId player = no_body) {
  const bool own = player < max_players;
  const auto store = [&](int place, Tick tick) {
    fields.set({device_id(device), static_cast<Slot>(place)},
               {.number = static_cast<std::int64_t>(tick + 1),
                .seen_by = own ? SeenBy::owner : SeenBy::everyone,
                .owner = player});
  };
  store(own ? slot::own_from + player : slot::from, window.from);
  store(own ? slot::own_until + player : slot::until, window.until);
}

}  // namespace seamless::sim
