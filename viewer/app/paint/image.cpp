#include "paint/image.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <png.h>

namespace seamless::play {
namespace {

constexpr png_uint_32 longest_side_px = 8192;
constexpr std::size_t longest_name = 1024;

}  // namespace

Image read_png(const std::filesystem::path& file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
  const auto check = [&](int succeeded) {
    if (succeeded == 0) throw std::runtime_error(fmt::format("it must be a PNG ({})", png.message));
  };
  check(png_image_begin_read_from_file(&png, file.c_str()));
  if (std::max(png.width, png.height) > longest_side_px) {
    throw std::runtime_error(fmt::format("its sides must be at most {} pixels", longest_side_px));
  }
  png.format = PNG_FORMAT_RGBA;
  Image image{static_cast<int>(png.width), static_cast<int>(png.height),
              std::vector<std::uint8_t>(std::size_t{4} * png.width * png.height)};
  check(png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr));
  return image;
}

std::optional<std::filesystem::path> find_image(const std::filesystem::path& folder,
                                                std::string_view name) {
  if (name.size() > longest_name || name.find('\0') != std::string_view::npos) return std::nullopt;
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  const std::filesystem::path path =
      std::filesystem::path(slashed).lexically_normal().relative_path();
  for (auto first = path.begin(); first != path.end(); ++first) {
    // In a normal path, these come only at the start.
    if (*first == "..") continue;
    std::filesystem::path file = folder;
    std::for_each(first, path.end(), [&](const std::filesystem::path& part) { file /= part; });
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) return file;
  }
  return std::nullopt;
}

}  // namespace seamless::play
