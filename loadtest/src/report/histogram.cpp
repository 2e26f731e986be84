#include "report/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seamless::loadtest {
namespace {

constexpr double smallest = 1e-6;

}  // namespace

void Histogram::add(double value) {
  std::size_t bucket = 0;
  if (value >= smallest) {
    int exponent = 0;
    const double mantissa = std::frexp(std::min(value / smallest, 0x1p30), &exponent);
    const int step = static_cast<int>((2 * mantissa - 1) * steps_per_octave);
    bucket =
        std::min<std::size_t>(1 + (exponent - 1) * steps_per_octave + step, buckets_.size() - 1);
  }
  ++buckets_[bucket];
}

std::uint64_t Histogram::count() const {
  return std::accumulate(buckets_.begin(), buckets_.end(), std::uint64_t{0});
}

double Histogram::quantile(double share) const {
  const double wanted = share * static_cast<double>(count());
  std::uint64_t seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (seen > 0 && static_cast<double>(seen) >= wanted) return upper_bound(bucket);
  }
  return 0;
}

Histogram& Histogram::operator+=(const Histogram& other) {
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    buckets_[bucket] += other.buckets_[bucket];
  }
  return *this;
}

double Histogram::upper_bound(std::size_t bucket) {
  if (bucket == 0) return 0;
  const int octave = static_cast<int>(bucket - 1) / steps_per_octave;
  const int step = static_cast<int>(bucket - 1) % steps_per_octave;
  return std::ldexp(smallest * (1 + (step + 1.0) / steps_per_octave), octave);
}

}  // namespace seamless::loadtest
