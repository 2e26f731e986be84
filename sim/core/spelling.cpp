#include "sim/core/spelling.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace seamless::sim {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string nearest_word(std::string_view word, std::span<const std::string> candidates) {
  // A script chooses the word, and must not make this slow.
  constexpr std::size_t longest_word = 64;
  word = word.substr(0, longest_word);
  std::string_view nearest;
  std::size_t fewest_edits = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : candidates) {
    const std::size_t edits = edit_distance(word, candidate);
    if (edits < fewest_edits) {
      fewest_edits = edits;
      nearest = candidate;
    }
  }
  return std::string(nearest);
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
  return candidates.empty() ? "" : ": did you mean '" + nearest_word(word, candidates) + "'?";
}

bool is_slip_for(std::string_view word, std::string_view intended) {
  constexpr std::size_t most_edits = 2;
  return word != intended && word.size() <= intended.size() + most_edits &&
         edit_distance(word, intended) <= most_edits;
}

}  // namespace seamless::sim
