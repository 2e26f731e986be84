#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace seamless::lua {

/// Has the file, the line and a traceback.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace limit {
/// For all of the rules in one tick, and for one player's abilities. Work that a script has done
/// for it, such as a cast or a sort, counts as so many instructions.
constexpr std::int64_t rules_instructions = 250'000;
constexpr std::int64_t abilities_instructions = 10'000;
constexpr std::size_t rules_memory_bytes = std::size_t{4} << 20U;
constexpr std::size_t abilities_memory_bytes = std::size_t{1} << 20U;
constexpr std::size_t string_bytes = std::size_t{64} << 10U;
}  // namespace limit

/// A few of Lua's instructions can be made very slow, such as by keys that all collide, and no
/// count sees that. So the processor's time in one tick has a limit too, far above what the counts
/// otherwise allow.
using TimeLimit = std::chrono::milliseconds;
/// For where others wait, and for where nobody does.
constexpr TimeLimit live_time_limit{20};
constexpr TimeLimit offline_time_limit{5000};

}  // namespace seamless::lua
