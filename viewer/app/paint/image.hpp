#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace seamless::play {

struct Image {
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha, row by row from the top left.
  std::vector<std::uint8_t> bytes;
};

/// Throws std::runtime_error.
Image read_png(const std::filesystem::path& file);

/// The file that a level means by `name`: the longest end of that path which is in `folder`. A
/// server chose the name, so it never leads out of the folder.
std::optional<std::filesystem::path> find_image(const std::filesystem::path& folder,
                                                std::string_view name);

}  // namespace seamless::play
