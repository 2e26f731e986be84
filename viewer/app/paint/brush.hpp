#pragma once

#include <cmath>
#include <initializer_list>

#include "paint/canvas.hpp"

namespace seamless::play {

/// Turns about the origin, and then moves.
struct Placement {
  Vec2 offset;
  float angle = 0;

  Vec2 operator()(Vec2 point) const {
    const Vec2 across{std::cos(angle), std::sin(angle)};
    return offset + across * point.x + Vec2{-across.y, across.x} * point.y;
  }
  sim::Polygon operator()(const sim::Polygon& shape) const {
    sim::Polygon placed = shape;
    for (Vec2& point : placed.points) point = (*this)(point);
    return placed;
  }
};

/// Draws on a canvas in the level's metres, with y up.
class Brush {
 public:
  Brush(Canvas& canvas, const Box& view)
      : canvas_(&canvas), view_(view), scale_(canvas.size().y / view.size().y) {}

  Canvas& canvas() const { return *canvas_; }
  const Box& view() const { return view_; }
  Vec2 to_canvas(Vec2 point) const {
    return Vec2{point.x - view_.min.x, view_.max.y - point.y} * scale_;
  }

  void tile(const sim::Polygon& shape, Colour colour) const {
    canvas_->tile(placed(shape).vertices(), colour);
  }
  void fill(const sim::Polygon& shape, Colour colour) const {
    canvas_->fill(placed(shape).vertices(), colour);
  }
  void rectangle(const Box& box, Colour colour, float corner_radius = 0) const {
    canvas_->rectangle(Box::around(to_canvas(box.centre()), box.size() * scale_), colour,
                       corner_radius * scale_);
  }
  void ellipse(Vec2 centre, Vec2 radii, Colour colour) const {
    canvas_->ellipse(to_canvas(centre), radii * scale_, colour);
  }
  void line(Vec2 from, Vec2 to, float width, Colour colour) const {
    canvas_->line(to_canvas(from), to_canvas(to), width * scale_, colour);
  }
  void outline(const sim::Polygon& shape, float width, Colour colour) const {
    for (std::size_t i = 0; i < shape.count; ++i) {
      line(shape.points.at(i), shape.points.at((i + 1) % shape.count), width, colour);
    }
  }
  void ring(Vec2 centre, float radius, float width, Colour colour) const {
    canvas_->ring(to_canvas(centre), radius * scale_, width * scale_, colour);
  }
  /// An arrowhead that points along `direction`, whose length is its size.
  void chevron(Vec2 centre, Vec2 direction, Colour colour) const {
    const Vec2 across{-direction.y, direction.x};
    const Vec2 tip = centre + direction * 0.5F;
    for (const Vec2 side : {across, -across}) {
      line(tip, tip - direction + side, length(direction) * 0.55F, colour);
    }
  }

  /// Calls `visit` with each `phase + N * spacing` between `from` and `to` that is in view.
  void for_each_x(float from, float to, float spacing, float phase, auto&& visit) const {
    repeat(std::max(from, view_.min.x - spacing), std::min(to, view_.max.x + spacing), spacing,
           phase, visit);
  }
  void for_each_y(float from, float to, float spacing, float phase, auto&& visit) const {
    repeat(std::max(from, view_.min.y - spacing), std::min(to, view_.max.y + spacing), spacing,
           phase, visit);
  }

 private:
  static void repeat(float from, float to, float spacing, float phase, auto&& visit) {
    for (auto n = static_cast<int>(std::ceil((from - phase) / spacing)); phase + n * spacing <= to;
         ++n) {
      visit(phase + n * spacing);
    }
  }
  sim::Polygon placed(sim::Polygon shape) const {
    for (Vec2& point : shape.points) point = to_canvas(point);
    return shape;
  }

  Canvas* canvas_;
  Box view_;
  float scale_;
};

inline sim::Polygon polygon(std::initializer_list<Vec2> points) {
  sim::Polygon shape;
  for (const Vec2 point : points) shape.points.at(shape.count++) = point;
  return shape;
}

/// From 0 to 1 and again, so many times a second.
inline float cycle(double seconds, double rate) {
  return static_cast<float>(seconds * rate - std::floor(seconds * rate));
}

}  // namespace seamless::play
