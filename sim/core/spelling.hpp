#pragma once

#include <span>
#include <string>
#include <string_view>

namespace seamless::sim {

/// The candidate that takes the fewest edits to reach from `word`, for "did you mean".
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace seamless::sim
