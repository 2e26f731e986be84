#include "sim/level/compression.hpp"

#include <zstd.h>

#include "sim/level/compiled_level.hpp"

namespace seamless::sim {

std::vector<std::uint8_t> compress_level(std::span<const std::uint8_t> bytes) {
  constexpr int effort = 9;
  std::vector<std::uint8_t> frame(bytes.size());
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), effort);
  frame.resize(ZSTD_isError(size) != 0 ? 0 : size);
  frame.shrink_to_fit();
  return frame;
}

std::optional<std::vector<std::uint8_t>> decompress_level(std::span<const std::uint8_t> compressed,
                                                          std::size_t size) {
  if (size > max_compiled_level_bytes) return std::nullopt;
  // In one call, zstd needs no window of its own, however large a one the frame asks for.
  std::vector<std::uint8_t> bytes(size);
  if (ZSTD_decompress(bytes.data(), size, compressed.data(), compressed.size()) != size) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace seamless::sim
