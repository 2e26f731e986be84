// Shared by the fuzz targets of the two level loaders.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <unistd.h>

#include <seamless/importer/import.hpp>
#include <seamless/importer/sim_names.hpp>
#include <seamless/importer/svg.hpp>

#include "sim/fuzz/play.hpp"

namespace seamless::importer::fuzz {

class Folder {
 public:
  Folder() { std::filesystem::create_directories(path); }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("seamless-fuzz-" + std::to_string(getpid()));
};

/// The input is up to four files with a form feed after each: the level, two files that it may
/// refer to as "a" and "b", and its override file.
inline void import_files(std::string_view input) {
  static const Folder folder;
  for (const char* name : {"level", "a", "b", "level.seamless.toml"}) {
    const std::string_view text = input.substr(0, input.find('\f'));
    input.remove_prefix(std::min(text.size() + 1, input.size()));
    std::filesystem::remove(folder.path / name);
    if (!text.empty()) std::ofstream(folder.path / name, std::ios::binary) << text;
  }
  SharedLevel compiled;
  try {
    compiled = import_level(folder.path / "level").compiled;
  } catch (const LevelError&) {
    return;
  }
  if (decode_level(compiled->bytes, compiled->secrets)->level != compiled->level) std::abort();
  if (compiled->bytes.size() <= 16'000) level_svg(compiled->level);
  sim::fuzz::play(compiled);
}

}  // namespace seamless::importer::fuzz
