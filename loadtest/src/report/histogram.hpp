#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace seamless::loadtest {

/// Seconds or metres, from a millionth to about 67, in buckets that are at most 3% wide.
class Histogram {
 public:
  void add(double value);
  std::uint64_t count() const;
  /// The value that `share` of the samples do not exceed, rounded up to its bucket's end. Zero
  /// when empty, and for samples below a millionth.
  double quantile(double share) const;
  Histogram& operator+=(const Histogram& other);

 private:
  static constexpr int octaves = 26;
  static constexpr int steps_per_octave = 32;

  static double upper_bound(std::size_t bucket);

  std::array<std::uint64_t, 1 + octaves * steps_per_octave> buckets_{};
};

}  // namespace seamless::loadtest
