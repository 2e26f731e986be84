#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <seamless/lua/limits.hpp>

namespace seamless::lua {

struct Limits {
  std::int64_t instructions = 0;
  std::size_t memory_bytes = 0;
  TimeLimit time{};
};

/// Times the stretches in which a script runs. Reading the processor's clock is a system call, so
/// it does that only once the wall clock shows them to be long. A pause of the machine is not
/// held against the script.
class Stopwatch {
 public:
  void start() { started_ = Clock::now(); }
  void stop();
  /// For when it stands, and for when it runs.
  void reset() { *this = {}; }
  void restart() {
    reset();
    start();
  }
  /// While it runs.
  bool is_over(TimeLimit limit);

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point started_;
  Clock::duration on_the_wall_{};
  std::optional<Clock::duration> processor_at_start_;
  Clock::duration on_the_processor_{};
};

/// What one Lua state may spend, and the allocator that holds it to that.
class Budget {
 public:
  explicit Budget(const Limits& limits) : limits_(limits) { renew_instructions(); }

  /// A `lua_Alloc`.
  static void* allocate(void* budget, void* block, std::size_t old_size, std::size_t size);
  /// How many objects were made before the one in `block`. Unlike an address, that repeats.
  static std::uint64_t serial_of(const void* block);
  std::uint64_t next_serial() { return ++serials_; }

  void renew_instructions() { instructions_left_ = limits_.instructions; }
  Stopwatch& stopwatch() { return stopwatch_; }
  /// False once the script is over a limit.
  [[nodiscard]] bool spend(std::int64_t instructions);
  /// A sentence for that, and one for an allocation that failed.
  std::string overrun() const;
  std::string refusal() const;

 private:
  bool grants(bool is_string, std::size_t old_size, std::size_t size);

  Limits limits_;
  std::int64_t instructions_left_ = 0;
  std::size_t memory_bytes_ = 0;
  std::uint64_t serials_ = 0;
  Stopwatch stopwatch_;
  bool is_overdue_ = false;
  bool refused_a_string_ = false;
};

/// Copying or scanning this many bytes counts as one instruction.
constexpr std::size_t bytes_per_instruction = 16;

}  // namespace seamless::lua
