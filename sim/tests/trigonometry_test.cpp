#include "sim/core/trigonometry.hpp"

#include <cmath>
#include <limits>

#include <gtest/gtest.h>

namespace seamless::sim {
namespace {

/// The platform's own functions, in double precision, are the oracle.
void expect_accurate(float angle) {
  const Vec2 direction = direction_of(angle);
  // Half of the last bit of a float just under 1, and what reducing the angle may lose.
  const double tolerance = std::numeric_limits<float>::epsilon() / 4 + 1e-9;
  ASSERT_NEAR(direction.x, std::cos(double{angle}), tolerance) << angle;
  ASSERT_NEAR(direction.y, std::sin(double{angle}), tolerance) << angle;
}

TEST(Trigonometry, IsRightToTheLastBitInEveryQuadrant) {
  for (int step = -20'000; step <= 20'000; ++step) expect_accurate(step * 0.000'7F);
  for (int eighths = -16; eighths <= 16; ++eighths) expect_accurate(eighths * half_turn / 4);
}

TEST(Trigonometry, IsRightAfterManyTurns) {
  for (const float angle : {1000.0F, -31'415.9F, 999'999.0F, 1'000'001.0F, -5e6F}) {
    expect_accurate(angle);
  }
  EXPECT_NEAR(length(direction_of(std::numeric_limits<float>::max())), 1, 1e-6);
}

TEST(Trigonometry, KeepsASmallAngleExactly) {
  EXPECT_EQ(direction_of(0), (Vec2{1, 0}));
  EXPECT_EQ(direction_of(-1e-20F), (Vec2{1, -1e-20F}));
}

TEST(Trigonometry, GivesNoNumberForNoNumber) {
  for (const float angle : {NAN, INFINITY, -INFINITY}) EXPECT_FALSE(is_finite(direction_of(angle)));
}

TEST(Trigonometry, TurnsCounterClockwise) {
  EXPECT_LT(length(rotated({2, 1}, direction_of(half_turn / 2)) - Vec2{-1, 2}), 1e-6);
}

}  // namespace
}  // namespace seamless::sim
