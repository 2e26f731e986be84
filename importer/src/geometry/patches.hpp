// Joins a grid's equal cells into rectangles. No shape is clipped or united in any other way.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "map.hpp"

namespace seamless::importer {

/// What cells hold, as far as joining them goes.
struct CellKind {
  /// Equal for cells that may be joined; 0 for those to pass over.
  std::uint32_t brush = 0;
  bool joins_across = false;
  bool joins_down = false;
};

/// A rectangle of cells.
struct Patch {
  int column = 0;
  int row = 0;
  int width = 0;
  int height = 0;
  /// The position in `Layer::things` of what its first cell holds.
  std::uint32_t thing = 0;
  /// Equal for patches that share a side, directly or through others. Counts up from 0.
  std::uint32_t island = 0;
};

/// `kinds` goes by position in `Layer::things`. The patches are in reading order. Gives nothing
/// rather than more than `most`.
std::optional<std::vector<Patch>> find_patches(std::span<const Block> blocks,
                                               std::span<const CellKind> kinds, std::size_t most);

}  // namespace seamless::importer
