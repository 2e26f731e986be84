#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace seamless::importer {

/// A grid's numbers as a file holds them, with Tiled's names for the encoding and compression.
struct CellData {
  std::string_view text;
  /// "base64"; or "csv", as which an empty one counts.
  std::string_view encoding;
  /// "zlib", "gzip", "zstd" or empty.
  std::string_view compression;
};

/// Never unpacks more than `count` cells. Throws LevelError if there are more or fewer.
std::vector<std::uint32_t> decode_cells(const CellData& data, std::size_t count);

}  // namespace seamless::importer
