#include "sandbox/portable_math.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace seamless::lua::portable {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A constant in two parts. The first is short, so its product with a whole number is exact.
struct Split {
  double high;
  double low;

  double taken_from(double number, double times) const {
    return number - times * high - times * low;
  }
};
constexpr Split quarter_turn{0x1.921fb544p0, 0x1.0b4611a626331p-34};
constexpr Split log_of_two{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/// 1 - x²/(n(n+1)) + x⁴/(n(n+1)(n+2)(n+3)) - ..., for x up to an eighth of a turn.
double factorial_series(double squared, int first_factor) {
  double sum = 1;
  for (int factor = first_factor + 16; factor >= first_factor; factor -= 2) {
    sum = 1 - sum * squared / (factor * (factor + 1));
  }
  return sum;
}

/// 1 + r/3 + r²/5 + ..., for r up to 0.04 either way.
double odd_series(double ratio) {
  double sum = 0;
  for (int odd = 25; odd >= 1; odd -= 2) sum = 1.0 / odd + sum * ratio;
  return sum;
}

/// The sine of an angle that is so many quarter turns further on.
double turned_sine(double angle, int more_quarters) {
  if (!std::isfinite(angle)) return not_a_number;
  if (std::abs(angle) > 1e6) angle = std::fmod(angle, 2 * pi);
  const double quarters = std::round(angle / (pi / 2));
  const double rest = quarter_turn.taken_from(angle, quarters);
  const int quadrant = static_cast<int>(quarters) + more_quarters;
  const double size = (quadrant & 1) != 0 ? factorial_series(rest * rest, 1)
                                          : rest * factorial_series(rest * rest, 2);
  return (quadrant & 2) != 0 ? -size : size;
}

/// For a slope from 0 to 1.
double angle_of_slope(double slope) {
  if (slope == 1) return pi / 4;
  // Each of these halves the angle.
  slope /= 1 + std::sqrt(1 + slope * slope);
  slope /= 1 + std::sqrt(1 + slope * slope);
  return 4 * slope * odd_series(-slope * slope);
}

/// A positive number is 2 to the `twos`, times e to the `rest`.
struct Logarithm {
  double twos = 0;
  double rest = 0;
};

Logarithm split_logarithm(double number) {
  if (number == 0 || number == infinity) return {0, number == 0 ? -infinity : infinity};
  if (!(number > 0)) return {0, not_a_number};
  int twos = 0;
  double fraction = std::frexp(number, &twos);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --twos;
  }
  const double ratio = (fraction - 1) / (fraction + 1);
  return {static_cast<double>(twos), 2 * ratio * odd_series(ratio * ratio)};
}

double by_squaring(double base, std::uint32_t power) {
  double product = 1;
  for (; power > 0; power >>= 1U, base *= base) {
    if ((power & 1U) != 0) product *= base;
  }
  return product;
}

}  // namespace

double sin(double angle) { return turned_sine(angle, 0); }
double cos(double angle) { return turned_sine(angle, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = 0;
  if (rise > run) {
    angle = pi / 2 - angle_of_slope(run / rise);
  } else if (rise > 0) {
    angle = angle_of_slope(rise == run ? 1 : rise / run);
  }
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double power) {
  constexpr double out_of_range = 750;
  if (std::isnan(power)) return not_a_number;
  if (std::abs(power) > out_of_range) return power > 0 ? infinity : 0;
  const double twos = std::round(power / ln2);
  const double rest = log_of_two.taken_from(power, twos);
  double sum = 1;
  for (int factor = 14; factor >= 1; --factor) sum = 1 + sum * rest / factor;
  return std::ldexp(sum, static_cast<int>(twos));
}

double log(double number) {
  const auto [twos, rest] = split_logarithm(number);
  return twos * log_of_two.high + (rest + twos * log_of_two.low);
}

double log2(double number) {
  const auto [twos, rest] = split_logarithm(number);
  return twos + rest / ln2;
}

double log10(double number) {
  const double power = log(number) / std::numbers::ln10;
  return pow(10, std::round(power)) == number ? std::round(power) : power;
}

double pow(double base, double power) {
  constexpr double most_by_squaring = 1024;
  const bool is_whole = power == std::floor(power);
  if (is_whole && std::abs(power) <= most_by_squaring) {
    const double product = by_squaring(base, static_cast<std::uint32_t>(std::abs(power)));
    return power < 0 ? 1 / product : product;
  }
  if (power == 0.5 && base >= 0) return std::sqrt(base);
  if (base < 0 && !is_whole) return not_a_number;
  const double size = std::abs(base) == 1 ? 1 : exp(power * log(std::abs(base)));
  return base < 0 && std::abs(std::fmod(power, 2)) == 1 ? -size : size;
}

}  // namespace seamless::lua::portable
