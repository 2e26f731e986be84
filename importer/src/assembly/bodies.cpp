#include "assembly/bodies.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/shape.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// A turned rectangle keeps its angle. Anything else becomes its bounding box.
Crate make_crate(std::span<const Polygon> shapes) {
  const Box box = bounds(shapes);
  Crate crate{box.centre(), box.size()};
  const std::span<const Vec2> corners = shapes[0].vertices();
  if (shapes.size() == 1 && corners.size() == 4) {
    Vec2 across = corners[1] - corners[0];
    Vec2 up = corners[2] - corners[1];
    if (std::abs(across.y) > across.x) across = -std::exchange(up, across);
    if (std::abs(dot(across, up)) < 1e-3F * length(across) * length(up) &&
        length(corners[0] + corners[2] - corners[1] - corners[3]) < 1e-3F) {
      crate.size = {length(across), length(up)};
      crate.angle = std::atan(across.y / across.x) + 0.0F;
    }
  }
  return crate;
}

Crate make_ball(const Feature& feature, const Frame& frame, FeatureWarnings& warnings) {
  const Figure& figure = feature.thing.figure;
  Box box = bounds(feature.shapes);
  // The bounds of a turned shape are larger than what was drawn.
  if (figure.degrees != 0 && feature.thing.shapes.empty() && figure.shape != ObjectShape::point) {
    box = Box::around(feature.centre, to_vector(figure.size * (1 / frame.pixels_per_metre)));
  }
  const Vec2 size = box.size();
  const float diameter = std::min(size.x, size.y);
  if (std::max(size.x, size.y) > 1.1F * diameter) {
    warnings.add(feature, fmt::format("this ball is drawn {:.3g} by {:.3g} m, but a ball is round, "
                                      "so it is {:.3g} m across",
                                      size.x, size.y, diameter));
  }
  return {.position = box.centre(),
          .size = {diameter, diameter},
          .angle = Frame::angle(figure),
          .shape = ShapeKind::circle};
}

Vec2 centre_of_mass(const Polygon& shape) {
  const Vec2 origin = shape.points[0];
  Vec2 moment;
  float area = 0;
  for (std::size_t index = 2; index < shape.count; ++index) {
    const Vec2 first = shape.points[index - 1] - origin;
    const Vec2 second = shape.points[index] - origin;
    moment += (first + second) * cross(first, second);
    area += cross(first, second);
  }
  return origin + moment * (1 / (3 * area));
}

Crate make_polygon(const Feature& feature) {
  if (feature.shapes.size() != 1) {
    refuse(
        "a free body must be one convex polygon of at most {} corners; make a round one a ball, "
        "and join convex parts with hinges",
        Polygon::max_vertices);
  }
  Crate body{.position = centre_of_mass(feature.shapes[0]),
             .angle = Frame::angle(feature.thing.figure),
             .shape = ShapeKind::polygon};
  body.outline = placed(feature.shapes[0], body.position, -body.angle, -body.position);
  if (!is_sound(body.outline))
    refuse("this free body is too thin, or has corners too close together");
  body.size = size_of(body);
  return body;
}

BodyMaterial read_material(const Feature& feature) {
  return {feature.number_within("density", level_limit::least_density, level_limit::most_density),
          feature.number_within("friction", 0, level_limit::most_friction),
          feature.number_within("bounciness", 0, 1).value_or(0)};
}

}  // namespace

Crate make_body(const Feature& feature, const Frame& frame, FeatureWarnings& warnings) {
  Crate body = feature.role == Role::crate  ? make_crate(feature.shapes)
               : feature.role == Role::ball ? make_ball(feature, frame, warnings)
                                            : make_polygon(feature);
  if (std::min(body.size.x, body.size.y) < level_limit::smallest_crate_m ||
      std::max(body.size.x, body.size.y) > level_limit::largest_crate_m) {
    refuse("it is a {0} of {1:g} by {2:g} m, but a {0}'s sides must be from {3} to {4} m",
           name(feature.role), body.size.x, body.size.y, level_limit::smallest_crate_m,
           level_limit::largest_crate_m);
  }
  // Maps from other Box2D games give their crates these properties in other units.
  if (feature.role != Role::crate) body.material = read_material(feature);
  return body;
}

}  // namespace seamless::importer
