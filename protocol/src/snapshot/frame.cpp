#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include <seamless/protocol/frame.hpp>

#include "snapshot/mixing.hpp"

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

std::uint8_t pack(sim::MoveCounts moves) {
  return moves.jumps | moves.dashes << 2U | moves.bounces << 4U;
}

sim::MoveCounts unpack_moves(unsigned bits) {
  sim::MoveCounts moves;
  moves.jumps = bits & 3U;
  moves.dashes = (bits >> 2U) & 3U;
  moves.bounces = (bits >> 4U) & 3U;
  return moves;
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
                  .tag = body.tag,
                  .spin = to_units<std::int16_t>(body.spin, spin_units_per_radian_s),
                  .class_id = body.is_player() ? sim::crate_class : body.class_id,
                  .generation = body.generation,
                  .owner = static_cast<std::uint8_t>(body.owner + 1),
                  .moves = pack(body.moves)};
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
          .moves = unpack_moves(entity.moves),
          .generation = entity.generation,
          .spin = static_cast<float>(entity.spin) / spin_units_per_radian_s,
          .class_id = entity.id < sim::max_players ? sim::player_class : entity.class_id,
          .owner = static_cast<sim::PlayerId>(entity.owner - 1)};
}

std::uint32_t checksum(const Frame& frame) {
  auto sum = mix(1, static_cast<std::uint32_t>(frame.tick));
  for (const Entity& entity : frame.entities) {
    sum = mix(sum, entity);
    sum = mix(sum, pair(entity.spin, entity.class_id));
    sum = mix(sum, pair(entity.generation, entity.owner | entity.moves << 8U));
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
