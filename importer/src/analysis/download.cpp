#include "analysis/download.hpp"

#include <fmt/core.h>

namespace seamless::importer {

std::size_t download_size(const CompiledLevel& level) {
  return level.compressed.empty() ? level.bytes.size() : level.compressed.size();
}

void warn_of_slow_download(const CompiledLevel& level, const Settings& settings,
                           std::vector<std::string>& warnings) {
  constexpr std::size_t slow_bytes = std::size_t{256} << 10U;
  constexpr double bytes_per_second = 1e6 / 8;
  if (level.bytes.size() <= slow_bytes) return;
  const std::size_t size = download_size(level);
  if (size <= slow_bytes) return;
  std::size_t tiles = 0;
  for (const LevelTileLayer& layer : level.level.tile_layers) tiles += layer.cells.size();
  const std::string art =
      tiles == 0 ? ""
                 : fmt::format(
                       ". It has {} tiles of art, which tile_art = false in the override "
                       "file leaves out",
                       tiles);
  warnings.push_back(fmt::format(
      "the level is slow to download: its {} KiB take {:.0f} s at 1 Mbit/s. It has {} pieces of "
      "terrain; {}{}",
      size >> 10U, static_cast<double>(size) / bytes_per_second, level.level.terrain.size(),
      settings.level.merge_tiles ? "only tiles that are plain rectangles merge into fewer"
                                 : "set level.merge_tiles to true for fewer",
      art));
}

}  // namespace seamless::importer
