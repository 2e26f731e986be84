#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include <seamless/sim/settings.hpp>

#include "sim/core/thing.hpp"

namespace seamless::sim {

inline int ticks_in(float seconds, float tick_rate) {
  return static_cast<int>(std::lround(seconds * tick_rate));
}

/// A thing's Motor, unpacked. With the Body, it is all that decides what a character does next.
/// Released clients read these bytes, so a new member can only take the place of unused ones.
struct ControllerState {
  /// The bits of `marks`.
  enum Mark : std::uint8_t {
    /// `fine` is in use.
    precise = 1U << 0U,
    /// Rising from a jump that letting go cuts short.
    jumping = 1U << 1U,
    /// Was put here, and so enters whatever it overlaps.
    arrived = 1U << 2U,
    /// As well as `arrived`: does not enter its own checkpoint again.
    respawned = 1U << 3U,
    /// Goes on passing through terrain even once it is clear.
    pass_through = 1U << 4U,
    /// Deep inside another player, and drifting out.
    tangled = 1U << 5U,
  };

  static ControllerState of(const Thing& thing) {
    return std::bit_cast<ControllerState>(thing.motor);
  }
  void store(Thing& thing) const { thing.motor = std::bit_cast<Motor>(*this); }

  bool has(Mark mark) const { return (marks & mark) != 0; }
  void set(Mark mark, bool on) { marks = on ? marks | mark : marks & ~mark; }

  /// The velocity of what the player stands on, or last stood on. It runs relative to this.
  Vec2 base_velocity() const { return Vec2{1.0F * base[0], 1.0F * base[1]} * (1 / base_per_m_s); }
  void set_base_velocity(Vec2 velocity);

  /// Lets it jump in this tick, and for the coyote time afterwards.
  void allow_jump(const PlayerSettings& settings, float tick_rate) {
    coyote_ticks = ticks_in(settings.coyote_time, tick_rate) + 1;
    air_jumps_made = 0;
  }
  /// Takes a tick off each timer.
  void count_down();

  static constexpr float base_per_m_s = 256;

  Buttons buttons = 0;
  std::uint8_t marks = 0;
  std::uint8_t coyote_ticks = 0;
  std::uint8_t jump_buffer_ticks = 0;
  std::uint8_t no_steering_ticks = 0;
  std::uint8_t dash_ticks = 0;
  std::uint16_t dash_cooldown_ticks = 0;
  std::array<std::int16_t, 2> base{};
  /// The lowest bits of the position and velocity, which snapshots round away.
  std::array<std::uint8_t, 4> fine{};
  /// One more than an index into the zones, or 0.
  std::uint16_t checkpoint = 0;
  /// Since it could last jump from the ground.
  std::uint8_t air_jumps_made = 0;
  /// For how long it has been in the air, against something, at about one height. And how far it
  /// has risen in that time, in 4,096ths of a metre.
  std::uint8_t hanging_ticks = 0;
  std::int8_t hanging_rise = 0;
  /// The eight after `buttons`, which only abilities read.
  std::uint8_t high_buttons = 0;
  std::array<std::uint8_t, 2> unused{};
};
static_assert(std::endian::native == std::endian::little, "a Motor's bytes go on the wire");

inline bool has_mark(const Thing& thing, ControllerState::Mark mark) {
  return ControllerState::of(thing).has(mark);
}
void set_mark(Thing& thing, ControllerState::Mark mark, bool on);

/// Rounds a player to a grid 128 times finer than a snapshot's, and keeps the difference.
void make_precise(Thing& thing);
/// Gives a player that a snapshot rounded its exact position and velocity back.
void recover_precision(Thing& thing);

}  // namespace seamless::sim
