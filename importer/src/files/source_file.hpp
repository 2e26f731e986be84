#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace seamless::importer {

/// The file's text, without a byte-order mark and converted if it is UTF-16. Throws LevelError.
std::string read_text(const std::filesystem::path& file);

/// Finds `path` below `folder`, in whatever letter case it has on disk.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder,
                                               const std::filesystem::path& path);

/// Finds the file that `from` refers to, perhaps as Windows wrote it. Throws LevelError.
std::filesystem::path resolve_reference(const std::filesystem::path& from,
                                        std::string_view reference);

}  // namespace seamless::importer
