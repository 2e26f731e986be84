#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace seamless::server::uploads {

/// What a player sent.
struct Upload {
  /// One map, or a zip.
  std::string bytes;
  /// Which level of them, if there are several.
  std::string choice{};
};

/// An id is safe as it stands in a file's name and in a URL.
inline bool is_level_id(std::string_view id) {
  constexpr std::size_t longest = 64;
  const auto is_allowed = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-' || letter == '_' || letter == '.';
  };
  return !id.empty() && id.size() <= longest && id.front() != '.' &&
         std::ranges::all_of(id, is_allowed);
}

}  // namespace seamless::server::uploads
