#include "sim/core/trigonometry.hpp"

#include <cmath>
#include <cstdint>

namespace seamless::sim {
namespace {

/// Sums the Taylor series 1 - x²/(n(n+1)) + ... from the inside out. Up to an eighth of a turn,
/// the first term left out is a ten-thousandth of a float's last bit.
template <int first_factor>
double taylor_series(double squared) {
  constexpr int terms = 6;
  double sum = 1;
  // Unrolled, its divisions are done by the compiler.
#pragma GCC unroll 6
  for (int factor = first_factor + 2 * (terms - 1); factor >= first_factor; factor -= 2) {
    sum = 1 - sum * squared * (1.0 / (factor * (factor + 1)));
  }
  return sum;
}

}  // namespace

Vec2 direction_of(float angle) {
  // Every player, and most crates.
  if (angle == 0) return {1, angle};
  if (!std::isfinite(angle)) return {NAN, NAN};

  constexpr double quarter_turn = std::numbers::pi / 2;
  constexpr double many_turns = 1e6;
  const double bounded =
      std::abs(angle) < many_turns ? angle : std::remainder(double{angle}, 4 * quarter_turn);
  const auto quarters =
      static_cast<std::int32_t>(bounded / quarter_turn + std::copysign(0.5, bounded));
  const double rest = bounded - quarters * quarter_turn;
  const auto cosine = static_cast<float>(taylor_series<1>(rest * rest));
  const auto sine = static_cast<float>(rest * taylor_series<2>(rest * rest));
  const Vec2 direction = (quarters & 1) != 0 ? Vec2{-sine, cosine} : Vec2{cosine, sine};
  return (quarters & 2) != 0 ? -direction : direction;
}

}  // namespace seamless::sim
