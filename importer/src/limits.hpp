// What one file may ask of the importer, and how it is refused.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <seamless/importer/sim_names.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::importer {

namespace limit {
constexpr std::size_t file_bytes = std::size_t{64} << 20U;
constexpr std::size_t unpacked_bytes = std::size_t{256} << 20U;
constexpr std::size_t layer_cells = 16'000'000;
constexpr std::size_t nesting = 64;
/// XML elements and attributes, or JSON values, in one file. A list of numbers counts as one.
constexpr std::size_t elements = 10'000'000;
}  // namespace limit

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw LevelError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// Runs `action`, and puts `place` before the message of any LevelError.
template <typename Action>
decltype(auto) within(std::string_view place, Action&& action) {
  try {
    return action();
  } catch (const LevelError& error) {
    refuse("{}: {}", place, error.what());
  }
}

/// Counts what a level grows to as data is decompressed and as templates and tiles are copied.
/// It is charged before the memory is taken.
class MemoryBudget {
 public:
  void spend(std::size_t bytes) {
    if (bytes > left_) {
      refuse("the level unpacks to over {} MiB, which is the limit; split it into several",
             limit::unpacked_bytes >> 20U);
    }
    left_ -= bytes;
  }

 private:
  std::size_t left_ = limit::unpacked_bytes;
};

}  // namespace seamless::importer
