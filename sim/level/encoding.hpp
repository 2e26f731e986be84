// Between a Level and the bytes of level.fbs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

/// The newest that this release reads.
constexpr std::uint32_t level_format_version = 2;

/// The oldest version whose readers can predict movement on this level.
std::uint32_t format_version_of(const Level& level);

/// Leaves out the secret properties.
std::vector<std::uint8_t> level_to_bytes(const Level& level);

/// Checks the structure, but leaves the numbers to `validate`. Throws LevelError.
Level level_from_bytes(std::span<const std::uint8_t> bytes);

/// Empty if the level has no secret property.
std::vector<std::uint8_t> secrets_to_bytes(const Level& level);

/// Puts each secret after the other properties of its object. Throws LevelError.
void add_secrets(std::span<const std::uint8_t> bytes, Level& level);

}  // namespace seamless::sim
