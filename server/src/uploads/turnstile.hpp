#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "uploads/import.hpp"

namespace seamless::server::uploads {

/// Lets a few requests import at once, and some more wait in the order in which they came.
class Turnstile {
 public:
  static constexpr std::uint64_t most_at_work = 2;
  /// With those at work. Each holds one of the admin port's threads.
  static constexpr std::uint64_t most_in_line = 16;

  class Turn {
   public:
    /// Waits. Throws Unavailable if the line is full.
    explicit Turn(Turnstile& turnstile) : turnstile_(turnstile) {
      std::unique_lock lock(turnstile.mutex_);
      if (turnstile.arrived_ - turnstile.left_ == most_in_line) {
        throw Unavailable("too many uploads are waiting");
      }
      const std::uint64_t place = turnstile.arrived_++;
      turnstile.moved_.wait(lock, [&] { return place < turnstile.left_ + most_at_work; });
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
      const std::scoped_lock lock(turnstile_.mutex_);
      ++turnstile_.left_;
      turnstile_.moved_.notify_all();
    }

   private:
    Turnstile& turnstile_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::uint64_t arrived_ = 0;
  std::uint64_t left_ = 0;
};

}  // namespace seamless::server::uploads
