#pragma once

#include <span>
#include <string>
#include <string_view>

namespace seamless::sim {

/// The candidate that takes the fewest edits to reach from `word`, for "did you mean".
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

/// ": did you mean 'NEAREST'?", to end a sentence with. Empty if there is no candidate.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

/// Whether `word` is not `intended`, but so near it that it was surely meant to be.
bool is_slip_for(std::string_view word, std::string_view intended);

}  // namespace seamless::sim
