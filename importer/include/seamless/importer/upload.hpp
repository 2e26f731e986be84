// Reads a level that a stranger made. docs/player-levels.md has the rules.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <seamless/importer/import.hpp>

namespace seamless::importer {

namespace upload_limit {
constexpr std::size_t bytes = std::size_t{4} << 20U;
/// These two are of a zip.
constexpr std::size_t unpacked_bytes = std::size_t{16} << 20U;
constexpr std::size_t files = 1000;
}  // namespace upload_limit

/// `upload` is one map, or a zip of a map and what it refers to. Nothing else is read. The level is
/// called `name`, and `options.level_name` picks it where there are several. Throws LevelError.
ImportedLevel import_upload(std::string_view upload, const std::string& name,
                            ImportOptions options = {});

}  // namespace seamless::importer
