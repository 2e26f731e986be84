#include <algorithm>
#include <cmath>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

namespace flag = sim::body_flag;

void paint_crate(const Brush& brush, const sim::Body& crate) {
  const Vec2 across{std::cos(crate.angle), std::sin(crate.angle)};
  const Vec2 up{-across.y, across.x};
  const auto shrunk = [&](float inset) {
    sim::Polygon shape = sim::Polygon::of(Box::around({}, crate.size).grown(-inset));
    for (Vec2& point : shape.points) point = crate.position + across * point.x + up * point.y;
    return shape;
  };
  const float frame_m = 0.12F * std::min(crate.size.x, crate.size.y);
  // Bodies that the rules spawned are told apart by their tag.
  const Colour face = crate.tag == 0 ? palette::crate : palette::player(crate.tag, sim::no_body);
  const sim::Polygon inner = shrunk(frame_m);
  brush.fill(shrunk(0), palette::crate_frame);
  brush.fill(inner, face);
  brush.line(inner.points[0], inner.points[2], frame_m, palette::crate_frame);
}

void paint_face(const Brush& brush, const sim::Body& body, const Box& box) {
  const float facing = body.has(flag::facing_left) ? -1 : 1;
  const float unit = box.size().x;
  const Vec2 look{facing * 0.05F, std::clamp(body.velocity.y / 250, -0.06F, 0.06F)};
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 eye{box.centre().x + (facing * 0.1F + side * 0.19F) * unit,
                   box.max.y - box.size().y * 0.3F};
    brush.ellipse(eye, Vec2{0.16F, 0.2F} * unit, palette::white);
    brush.ellipse(eye + look * unit, Vec2{0.085F, 0.11F} * unit, palette::ink);
  }
}

void paint_player(const Brush& brush, const sim::Body& body, Colour colour, double seconds) {
  const bool grounded = body.has(flag::grounded);
  const float stretch = grounded ? 1 : 1 + std::min(std::abs(body.velocity.y) / 160, 0.12F);
  const Box whole = Box::around(body.position, {body.size.x / stretch, body.size.y * stretch});
  const float radius = whole.size().x * 0.36F;
  const float leg_m = body.size.y * 0.13F;
  const Box trunk{{whole.min.x, whole.min.y + leg_m}, whole.max};
  if (body.has(flag::passing_through)) colour = colour.faded(0.5F);

  if (body.has(flag::dashing)) {
    for (const float age : {1.0F, 2.0F, 3.0F}) {
      brush.rectangle(trunk.moved(body.velocity * (-0.018F * age)), colour.faded(0.35F / age),
                      radius);
    }
  }
  const bool striding =
      (grounded && body.has(flag::steering)) || (body.has(flag::climbing) && body.velocity.y != 0);
  const float stride = striding ? static_cast<float>(std::sin(seconds * 24 + body.id)) : 0;
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 foot{whole.centre().x + side * whole.size().x * 0.22F,
                    whole.min.y + leg_m * (1.5F + std::max(side * stride, 0.0F) * 0.9F)};
    brush.rectangle(Box::around(foot, {whole.size().x * 0.28F, leg_m * 3}), colour, radius);
  }
  brush.rectangle(trunk, colour, radius);
  paint_face(brush, body, trunk);
  if (body.has(flag::frozen)) brush.rectangle(whole.grown(0.06F), palette::ice.faded(0.3F), 0.15F);
}

/// Leaves out a name that would cover one already drawn.
void paint_name(const Brush& brush, const Scene& scene, const sim::Body& body,
                std::vector<Box>& taken) {
  constexpr float size = 12;
  const std::string name = scene.name_of(body.id);
  const Vec2 centre = brush.to_canvas(body.position + Vec2{0, body.size.y / 2 + 0.45F});
  const Box box = Box::around(centre, {brush.canvas().text_width(name, size) + 10, size + 5});
  if (std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(box); })) return;
  taken.push_back(box);
  brush.canvas().rectangle(box, palette::ink.faded(0.6F), 6);
  brush.canvas().text(name, centre, {size, palette::player(body.id, scene.player), Align::centre});
}

}  // namespace

void paint_bodies(const Brush& brush, const Scene& scene) {
  std::vector<const sim::Body*> players;
  for (const sim::Body& body : scene.bodies) {
    if (!Box::around(body.position, body.size * 2).grown(2).overlaps(brush.view())) continue;
    if (!body.is_player()) {
      paint_crate(brush, body);
    } else {
      players.insert(body.id == scene.player ? players.begin() : players.end(), &body);
    }
  }
  // The local player is drawn last and named first.
  std::for_each(players.rbegin(), players.rend(), [&](const sim::Body* body) {
    paint_player(brush, *body, palette::player(body->id, scene.player), scene.seconds());
  });
  std::vector<Box> names;
  for (const sim::Body* body : players) paint_name(brush, scene, *body, names);
}

void paint_confirmed_body(const Brush& brush, const sim::Body& body) {
  const Box box = Box::around(body.position, body.size);
  const sim::Polygon outline = sim::Polygon::of(box);
  for (std::size_t i = 0; i < outline.count; ++i) {
    brush.line(outline.points.at(i), outline.points.at((i + 1) % outline.count), 0.05F,
               palette::white.faded(0.85F));
  }
  brush.canvas().text("server", brush.to_canvas({body.position.x, box.max.y + 0.3F}),
                      {11, palette::text, Align::centre});
}

}  // namespace seamless::play
