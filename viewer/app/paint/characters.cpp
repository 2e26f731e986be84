#include <algorithm>
#include <cmath>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

namespace flag = sim::body_flag;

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

void paint_gear(const Brush& brush, const sim::Body& body, const Look& look, Colour colour) {
  if (look.rope) {
    brush.line(body.position, *look.rope, 0.08F, palette::ladder);
    brush.ellipse(*look.rope, {0.2F, 0.2F}, palette::text);
  }
  if (!look.is_gliding) return;
  const Placement placed{body.position + Vec2{0, body.size.y / 2}, -body.velocity.x / 60};
  for (const float side : {-0.9F, 0.9F})
    brush.line(placed(Vec2{}), placed(Vec2{side, 0.6F}), 0.04F, palette::text);
  brush.fill(
      placed(polygon(
          {{-1, 0.55F}, {1, 0.55F}, {0.75F, 0.9F}, {0.3F, 1.05F}, {-0.3F, 1.05F}, {-0.75F, 0.9F}})),
      colour);
}

/// Horns tell it from a player.
void paint_walker(const Brush& brush, const sim::Body& body, Colour colour, double seconds) {
  const Vec2 crown = body.position + Vec2{0, body.size.y / 2};
  for (const float side : {-body.size.x, body.size.x}) {
    const float unit = body.size.x;
    brush.fill(
        polygon({crown + Vec2{side * 0.1F, -unit * 0.1F}, crown + Vec2{side * 0.45F, -unit * 0.3F},
                 crown + Vec2{side * 0.45F, unit * 0.2F}}),
        palette::white);
  }
  paint_player(brush, body, colour, seconds);
}

/// Leaves out a name that would cover one already drawn.
void paint_name(const Brush& brush, const Scene& scene, const sim::Body& body,
                std::vector<Box>& taken) {
  constexpr float size = 12;
  const std::string name = scene.name_of(body.id);
  const Vec2 centre = brush.to_canvas(
      body.position + Vec2{0, body.size.y / 2 + (scene.look(body.id).is_gliding ? 1.5F : 0.45F)});
  const Box box = Box::around(centre, {brush.canvas().text_width(name, size) + 10, size + 5});
  if (std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(box); })) return;
  taken.push_back(box);
  brush.canvas().rectangle(box, palette::ink.faded(0.6F), 6);
  brush.canvas().text(
      name, centre,
      {size, body.id == scene.player ? palette::gold : scene.colour_of(body.id), Align::centre});
}

}  // namespace

void paint_characters(const Brush& brush, const Scene& scene, const Art& art) {
  std::vector<const sim::Body*> players;
  for (const sim::Body& body : scene.bodies) {
    if (!is_character(body) || !is_in_view(brush, body)) continue;
    if (body.is_player()) {
      players.insert(body.id == scene.player ? players.begin() : players.end(), &body);
    } else if (!art.paint_body(brush, scene, body)) {
      paint_walker(brush, body,
                   scene.colour_of(body.id, palette::of_class(scene.class_of(body).name)),
                   scene.seconds());
    }
  }
  // The local player is drawn last and named first.
  std::for_each(players.rbegin(), players.rend(), [&](const sim::Body* body) {
    paint_gear(brush, *body, scene.look(body->id), scene.colour_of(body->id));
    paint_player(brush, *body, scene.colour_of(body->id), scene.seconds());
  });
  std::vector<Box> names;
  for (const sim::Body* body : players) paint_name(brush, scene, *body, names);
}

void paint_aim(const Brush& brush, const sim::Body& body, float aim) {
  const Vec2 way{std::cos(aim), std::sin(aim)};
  brush.chevron(body.position + way * length(body.size), way * 0.18F, palette::white.faded(0.85F));
}

void paint_confirmed_body(const Brush& brush, const sim::Body& body) {
  const Box box = Box::around(body.position, body.size);
  brush.outline(sim::Polygon::of(box), 0.05F, palette::white.faded(0.85F));
  brush.canvas().text("server", brush.to_canvas({body.position.x, box.max.y + 0.3F}),
                      {11, palette::text, Align::centre});
}

}  // namespace seamless::play
