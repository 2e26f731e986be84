// Bodies that are not characters, and the joints between them.
#include <algorithm>
#include <cmath>

#include <seamless/client/layout.hpp>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

void paint_crate(const Brush& brush, const sim::Body& crate) {
  const auto shrunk = [&](float inset) {
    return Placement{crate.position,
                     crate.angle}(sim::Polygon::of(Box::around({}, crate.size).grown(-inset)));
  };
  const float frame_m = 0.12F * std::min(crate.size.x, crate.size.y);
  // Bodies that the rules spawned are told apart by their tag.
  const Colour face = crate.tag == 0 ? palette::crate : palette::player(crate.tag, sim::no_body);
  const sim::Polygon inner = shrunk(frame_m);
  brush.fill(shrunk(0), palette::crate_frame);
  brush.fill(inner, face);
  brush.line(inner.points[0], inner.points[2], frame_m, palette::crate_frame);
}

/// A stripe shows how it has turned.
void paint_ball(const Brush& brush, const sim::Body& ball, Colour face, Colour edge) {
  const float radius = ball.size.x / 2;
  const Placement placed{ball.position, ball.angle};
  brush.ellipse(ball.position, {radius, radius}, face);
  brush.ring(ball.position, radius * 0.93F, radius * 0.14F, edge);
  brush.line(placed(Vec2{-radius * 0.9F, 0}), placed(Vec2{radius * 0.9F, 0}), radius * 0.14F, edge);
}

void paint_thing(const Brush& brush, const Scene& scene, const sim::Body& body) {
  const sim::ThingClass& kind = scene.class_of(body);
  const bool is_wooden = body.class_id == sim::crate_class || scene.drawn_as(body) != nullptr;
  if (is_wooden && kind.shape == sim::ShapeKind::box) return paint_crate(brush, body);
  const Colour colour =
      scene.colour_of(body.id, is_wooden ? palette::crate : palette::of_class(kind.name));
  const Colour face = kind.sensor ? colour.faded(0.25F) : colour;
  const Colour edge = is_wooden     ? palette::crate_frame
                      : kind.sensor ? colour
                                    : palette::ink.faded(0.5F);
  if (kind.shape == sim::ShapeKind::circle) return paint_ball(brush, body, face, edge);
  const sim::Polygon shape = Placement{body.position, body.angle}(
      kind.shape == sim::ShapeKind::polygon ? kind.outline
                                            : sim::Polygon::of(Box::around({}, body.size)));
  brush.fill(shape, face);
  brush.outline(shape, 0.07F, edge);
}

/// It sags as far as a rope of its length would.
void paint_tether(const Brush& brush, const client::JointEnds& ends, float length_m) {
  constexpr int links = 12;
  const Vec2 span = ends.second - ends.first;
  const float sag_m = std::sqrt(std::max(length_m * length_m - dot(span, span), 0.0F)) * 0.43F;
  const auto at = [&](int link) {
    const float share = static_cast<float>(link) / links;
    return ends.first + span * share - Vec2{0, 4 * sag_m * share * (1 - share)};
  };
  for (int link = 0; link < links; ++link)
    brush.line(at(link), at(link + 1), 0.07F, palette::ladder);
  for (const Vec2 end : {ends.first, ends.second})
    brush.ellipse(end, {0.1F, 0.1F}, palette::ladder);
}

}  // namespace

void paint_things(const Brush& brush, const Scene& scene, const Art& art) {
  for (const sim::Body& body : scene.bodies) {
    if (is_character(body) || !is_in_view(brush, body) || art.paint_body(brush, scene, body))
      continue;
    paint_thing(brush, scene, body);
  }
  for (const sim::LevelJoint& joint : scene.level->joints) {
    const auto ends = client::ends_of(joint, *scene.level, scene.bodies);
    if (!ends) continue;
    if (joint.role == sim::Role::tether) {
      paint_tether(brush, *ends, length(joint.first_anchor - joint.second_anchor));
    } else {
      paint_axle(brush, ends->first, joint.spin != 0 ? palette::platform : palette::text);
    }
  }
}

}  // namespace seamless::play
