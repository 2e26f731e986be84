#pragma once

#include <filesystem>

#include "files/document.hpp"
#include "files/files.hpp"
#include "map.hpp"

namespace seamless::importer {

bool is_tiled_map(const Node& root);

/// Reads a map in either of Tiled's formats, with the files that it refers to. With the
/// override's scale, it can refuse a map that is too large before unpacking it. Throws LevelError.
Map read_tiled_map(const Node& root, Files& files, const std::filesystem::path& file,
                   std::optional<double> pixels_per_metre);

}  // namespace seamless::importer
