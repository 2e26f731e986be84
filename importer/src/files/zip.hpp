#pragma once

#include <string_view>

#include "files/file_tree.hpp"

namespace seamless::importer {

bool is_zip(std::string_view bytes);

/// Within `upload_limit`, and without the hidden files that macOS adds. Throws LevelError.
MemoryTree unzip(std::string_view bytes);

}  // namespace seamless::importer
