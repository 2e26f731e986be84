#include <cmath>

#include <seamless/sim/random.hpp>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

constexpr int star_count = 70;
constexpr int slice_width = 16;

void paint_stars(Canvas& canvas, float scroll) {
  const Vec2 size = canvas.size();
  sim::Random random(7);
  for (int i = 0; i < star_count; ++i) {
    const float across = cycle(random.between(0, 1) - scroll / size.x, 1);
    const auto depth = static_cast<float>(random.between(0, 1));
    const auto radius = static_cast<float>(random.between(0.7, 1.6));
    canvas.ellipse({across * size.x, depth * size.y * 0.6F}, {radius, radius},
                   palette::white.faded(0.55F * (1 - depth)));
  }
}

void paint_hills(Canvas& canvas, float scroll, float height, Colour colour) {
  const auto top_at = [&](float x) {
    const float along = (x + scroll + height * 7) / 170;
    return Vec2{x, height + 42 * std::sin(along) + 20 * std::sin(along * 2.3F + 1)};
  };
  const Vec2 size = canvas.size();
  for (int x = 0; x < size.x; x += slice_width) {
    const Vec2 left = top_at(x);
    const Vec2 right = top_at(x + slice_width);
    canvas.tile(std::array{left, right, Vec2{right.x, size.y}, Vec2{left.x, size.y}}, colour);
    canvas.line(left, right, 2, colour);
  }
}

}  // namespace

void paint_sky(const Brush& brush) {
  Canvas& canvas = brush.canvas();
  const Vec2 eye = brush.view().centre();
  const float rise = std::clamp(eye.y - 8, 0.0F, 40.0F);
  canvas.gradient({{}, canvas.size()}, palette::sky_top, palette::sky_bottom);
  paint_stars(canvas, eye.x * 0.8F);
  paint_hills(canvas, eye.x * 4, 440 + rise * 2, palette::far_hills);
  paint_hills(canvas, eye.x * 9, 540 + rise * 4, palette::near_hills);
}

}  // namespace seamless::play
