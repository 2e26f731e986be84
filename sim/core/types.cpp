#include <array>

#include <seamless/sim/types.hpp>

namespace seamless::sim {

std::string_view name(EventType type) {
  constexpr auto names =
      std::to_array<std::string_view>({"jump", "dash", "bounce", "ejected", "crushed", "died",
                                       "respawn", "checkpoint", "finish", "teleported", "touched"});
  const auto index = static_cast<std::size_t>(type);
  return index < names.size() ? names[index] : "unknown";
}

}  // namespace seamless::sim
