// What the checksums of snapshots are made of.
#pragma once

#include <bit>
#include <cstdint>

#include <seamless/protocol/frame.hpp>

namespace seamless::protocol {

constexpr std::uint32_t pair(std::uint16_t low, std::uint16_t high) {
  return low | static_cast<std::uint32_t>(high) << 16U;
}

constexpr std::uint32_t mix(std::uint32_t sum, std::uint32_t word) {
  return std::rotl((sum ^ word) * 0x9E3779B1U, 15);
}

/// The members that every version of the wire has.
constexpr std::uint32_t mix(std::uint32_t sum, const Entity& entity) {
  sum = mix(sum, pair(entity.id, entity.angle));
  sum = mix(sum, entity.x);
  sum = mix(sum, entity.y);
  sum = mix(sum, pair(entity.vx, entity.vy));
  sum = mix(sum, pair(entity.width, entity.height));
  sum = mix(sum, pair(entity.flags | entity.warps << 8U, entity.tag | (entity.stale ? 256 : 0)));
  return sum;
}

}  // namespace seamless::protocol
