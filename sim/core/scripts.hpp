#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace seamless::sim {

/// One text file of a game's folder.
struct Script {
  /// Its path within the folder, with forward slashes.
  std::string name;
  std::string text;

  friend bool operator==(const Script&, const Script&) = default;
};
/// Ascending by name.
using Scripts = std::vector<Script>;

namespace script_limit {
constexpr std::size_t files = 256;
/// For the names and texts of all of a game's, and of those that clients are sent.
constexpr std::size_t bytes = std::size_t{512} << 10U;
constexpr std::size_t bytes_for_clients = std::size_t{64} << 10U;
}  // namespace script_limit

inline std::size_t size_in_bytes(const Scripts& scripts) {
  std::size_t total = 0;
  for (const Script& script : scripts) total += script.name.size() + script.text.size();
  return total;
}

}  // namespace seamless::sim
