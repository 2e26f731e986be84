#pragma once

#include <filesystem>

#include "import/files/document.hpp"
#include "import/map.hpp"

namespace seamless::sim::importing {

bool is_tiled_map(const Node& root);

/// Reads a map in either of Tiled's formats, with the files that it refers to. Throws LevelError.
Map read_tiled_map(const Node& root, const std::filesystem::path& file);

}  // namespace seamless::sim::importing
