// How a compiled level travels to a client: as one Zstandard frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace seamless::sim {

/// Empty if that would save nothing. Too slow for a thread that runs ticks.
std::vector<std::uint8_t> compress_level(std::span<const std::uint8_t> bytes);

/// Empty unless `compressed`, which may come from anyone, holds exactly `size` bytes. It never
/// makes more than that, nor more than a level may have.
std::optional<std::vector<std::uint8_t>> decompress_level(std::span<const std::uint8_t> compressed,
                                                          std::size_t size);

}  // namespace seamless::sim
