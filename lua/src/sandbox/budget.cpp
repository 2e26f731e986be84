#include "sandbox/budget.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <utility>

#include <fmt/core.h>
#include <lua.hpp>

namespace seamless::lua {
namespace {

/// It goes before each block, and keeps the alignment that Lua needs.
using Serial = std::uint64_t;
/// More than Lua adds to a string's text.
constexpr std::size_t string_overhead_bytes = 32;
/// Shorter ones may exist already, or not, as the collector happens to have run.
constexpr std::size_t least_counted_string_bytes = 128;

std::chrono::nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

void Stopwatch::stop() {
  on_the_wall_ += Clock::now() - started_;
  if (const auto start = std::exchange(processor_at_start_, std::nullopt)) {
    on_the_processor_ += processor_time() - *start;
  }
}

bool Stopwatch::is_over(TimeLimit limit) {
  constexpr std::chrono::milliseconds unwatched(2);
  const Clock::duration on_the_wall = on_the_wall_ + (Clock::now() - started_);
  if (on_the_wall < unwatched) return false;
  if (!processor_at_start_) processor_at_start_ = processor_time();
  return on_the_wall > limit &&
         on_the_processor_ + (processor_time() - *processor_at_start_) > limit;
}

void* Budget::allocate(void* budget, void* block, std::size_t old_size, std::size_t size) {
  Budget& self = *static_cast<Budget*>(budget);
  // For a new block, Lua gives its type in place of its old size.
  const bool is_string = block == nullptr && old_size == LUA_TSTRING;
  if (block == nullptr) old_size = 0;
  Serial* start = block != nullptr ? static_cast<Serial*>(block) - 1 : nullptr;
  if (size == 0) {
    std::free(start);
    self.memory_bytes_ -= old_size;
    return nullptr;
  }
  if (!self.grants(is_string, old_size, size)) return nullptr;
  auto* moved = static_cast<Serial*>(std::realloc(start, sizeof(Serial) + size));
  if (moved == nullptr) return nullptr;
  self.memory_bytes_ += size - old_size;
  *moved = self.next_serial();
  return moved + 1;
}

bool Budget::grants(bool is_string, std::size_t old_size, std::size_t size) {
  if (size <= old_size) return true;
  refused_a_string_ = is_string && size > limit::string_bytes + string_overhead_bytes;
  if (refused_a_string_ || size - old_size > limits_.memory_bytes - memory_bytes_) {
    // Lua now collects all garbage and asks again, which a script could have it do without end.
    is_overdue_ = is_overdue_ || stopwatch_.is_over(limits_.time);
    return false;
  }
  if (is_string && size >= least_counted_string_bytes) {
    instructions_left_ -= static_cast<std::int64_t>(size / bytes_per_instruction);
  }
  return !is_overdue_;
}

std::uint64_t Budget::serial_of(const void* block) { return static_cast<const Serial*>(block)[-1]; }

bool Budget::spend(std::int64_t instructions) {
  instructions_left_ -= std::clamp<std::int64_t>(instructions, 0, limits_.instructions + 1);
  is_overdue_ = is_overdue_ || stopwatch_.is_over(limits_.time);
  return instructions_left_ >= 0 && !is_overdue_;
}

std::string Budget::overrun() const {
  if (instructions_left_ >= 0) {
    return fmt::format("the script took over {} ms in one tick", limits_.time.count());
  }
  return fmt::format(
      "the script ran over {} instructions in one tick: end its loop, or spread it over ticks",
      limits_.instructions);
}

std::string Budget::refusal() const {
  if (is_overdue_) return overrun();
  if (refused_a_string_) return fmt::format("a string is over {} KiB", limit::string_bytes >> 10U);
  return fmt::format("the script holds over {} KiB: look for a table or a recursion with no end",
                     limits_.memory_bytes >> 10U);
}

}  // namespace seamless::lua
