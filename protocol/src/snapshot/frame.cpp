#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include <seamless/protocol/frame.hpp>

namespace seamless::protocol {
namespace {

constexpr float angle_units_per_radian = angle_units_per_turn / (2 * std::numbers::pi_v<float>);

/// Rounds to the nearest, and stops at the type's ends.
template <typename Integer>
Integer to_units(float value, float units_per_one) {
  using Limits = std::numeric_limits<Integer>;
  const double units = std::clamp<double>(value * units_per_one, Limits::min(), Limits::max());
  return static_cast<Integer>(units + std::copysign(0.5, units));
}

sim::Vec2 from_units(std::int32_t x, std::int32_t y, float units_per_one) {
  return {static_cast<float>(x) / units_per_one, static_cast<float>(y) / units_per_one};
}

constexpr std::uint32_t pair(std::uint16_t low, std::uint16_t high) {
  return low | static_cast<std::uint32_t>(high) << 16U;
}

constexpr std::uint32_t mix(std::uint32_t sum, std::uint32_t word) {
  return std::rotl((sum ^ word) * 0x9E3779B1U, 15);
}

}  // namespace

const Entity* Frame::find(sim::BodyId id) const {
  const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
  return found != entities.end() && found->id == id ? &*found : nullptr;
}

void quantise(sim::Tick tick, std::span<const sim::Thing> bodies, Frame& frame) {
  frame.tick = tick;
  frame.entities.resize(bodies.size());
  std::ranges::transform(bodies, frame.entities.begin(), [](const sim::Body& body) {
    const std::uint32_t angle = to_units<std::int32_t>(body.angle, angle_units_per_radian);
    return Entity{.x = to_units<std::int32_t>(body.position.x, position_units_per_metre),
                  .y = to_units<std::int32_t>(body.position.y, position_units_per_metre),
                  .vx = to_units<std::int16_t>(body.velocity.x, velocity_units_per_metre_s),
                  .vy = to_units<std::int16_t>(body.velocity.y, velocity_units_per_metre_s),
                  .angle = static_cast<std::uint16_t>(angle % angle_units_per_turn),
                  .id = body.id,
                  .width = to_units<std::uint16_t>(body.size.x, position_units_per_metre),
                  .height = to_units<std::uint16_t>(body.size.y, position_units_per_metre),
                  .flags = body.flags,
                  .warps = body.warps,
                  .tag = body.tag};
  });
}

sim::Body dequantise(const Entity& entity) {
  const bool past_half_turn = entity.angle > angle_units_per_turn / 2;
  const int angle = entity.angle - (past_half_turn ? angle_units_per_turn : 0);
  return {.id = entity.id,
          .position = from_units(entity.x, entity.y, position_units_per_metre),
          .velocity = from_units(entity.vx, entity.vy, velocity_units_per_metre_s),
          .angle = static_cast<float>(angle) / angle_units_per_radian,
          .size = from_units(entity.width, entity.height, position_units_per_metre),
          .flags = entity.flags,
          .warps = entity.warps,
          .tag = entity.tag,
          .motion = entity.id < sim::max_players ? sim::Motion::controlled : sim::Motion::free,
          .class_id = entity.id < sim::max_players ? sim::player_class : sim::crate_class};
}

std::uint32_t checksum(const Frame& frame) {
  auto sum = mix(1, static_cast<std::uint32_t>(frame.tick));
  for (const Entity& entity : frame.entities) {
    sum = mix(sum, pair(entity.id, entity.angle));
    sum = mix(sum, entity.x);
    sum = mix(sum, entity.y);
    sum = mix(sum, pair(entity.vx, entity.vy));
    sum = mix(sum, pair(entity.width, entity.height));
    sum = mix(sum, pair(entity.flags | entity.warps << 8U, entity.tag | (entity.stale ? 256 : 0)));
  }
  return sum;
}

std::uint32_t checksum(const sim::Motor& motor) {
  std::uint32_t sum = 0;
  for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof motor / 4>>(motor)) {
    sum = mix(sum, word);
  }
  return sum;
}

}  // namespace seamless::protocol
