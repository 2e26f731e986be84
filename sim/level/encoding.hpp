// Between a Level and the bytes of schemas/level.fbs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

constexpr std::uint32_t level_format_version = 1;

std::vector<std::uint8_t> level_to_bytes(const Level& level);

/// Checks the structure, but leaves the numbers to `validate`. Throws LevelError.
Level level_from_bytes(std::span<const std::uint8_t> bytes);

}  // namespace seamless::sim
