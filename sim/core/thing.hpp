#pragma once

#include <array>
#include <cstdint>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// All that a character's controller remembers between ticks, packed. Only its owner is sent it,
/// and only the bytes that changed, so each byte should hold one value that is usually constant.
using Motor = std::array<std::uint8_t, 24>;

/// How hard a swept character presses on the free body that it stands on.
struct Load {
  BodyId carrier = no_body;
  /// As a multiple of its weight.
  float share = 0;
  /// Where it last pressed, and how fast the body rose there just before.
  Vec2 point;
  float rise_speed = 0;

  friend constexpr bool operator==(const Load&, const Load&) = default;
};

/// An entry in the store of things: enough to put a body back as it was, short of the solver state
/// that Box2D hides.
struct Thing : Body {
  Motor motor{};
  /// No snapshot has it, so a client that rolls back uses what it had predicted.
  Load load{};

  friend constexpr bool operator==(const Thing&, const Thing&) = default;
};

inline void set_flag(Body& body, BodyFlags flag, bool on) {
  body.flags = on ? body.flags | flag : body.flags & ~flag;
}

/// The velocity of the part of a body that is at `point`.
inline Vec2 velocity_at(const Body& body, Vec2 point) {
  const Vec2 arm = point - body.position;
  return body.velocity + Vec2{-arm.y, arm.x} * body.spin;
}

/// No part of a body is faster.
inline float top_speed_of(const Body& body) {
  return length(body.velocity) + std::abs(body.spin) * length(body.size) / 2;
}

/// No thing is ever faster. Snapshots, and the search for what a thing may hit, rely on that.
constexpr float max_speed_m_s = 120;

inline Vec2 limited(Vec2 velocity) {
  const float squared = dot(velocity, velocity);
  if (squared <= max_speed_m_s * max_speed_m_s) return velocity;
  return velocity * (max_speed_m_s / std::sqrt(squared));
}

}  // namespace seamless::sim
