#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace seamless::sim {

/// Stretches of memory, for the server to prefetch. It drops those that do not fit, and keeps only
/// the start of a long one, since the processor guesses the rest.
class MemoryList {
 public:
  using Stretch = std::span<const std::byte>;

  void clear() { count_ = 0; }
  bool is_full() const { return count_ == stretches_.size(); }
  void add_bytes(Stretch stretch) {
    if (stretch.empty() || is_full()) return;
    stretches_[count_++] = stretch.first(std::min(stretch.size(), most_bytes));
  }
  void add_all(const auto& range) { add_bytes(std::as_bytes(std::span(range))); }
  void add(const auto& object) {
    add_bytes({reinterpret_cast<const std::byte*>(&object), sizeof object});
  }

  std::span<const Stretch> stretches() const { return std::span(stretches_).first(count_); }

 private:
  static constexpr std::size_t most_bytes = 3072;

  std::size_t count_ = 0;
  std::array<Stretch, 96> stretches_;
};

}  // namespace seamless::sim
