#include <algorithm>
#include <cmath>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

using sim::Polygon;
using sim::Role;

bool is_terrain_at(const sim::Level& level, Vec2 point) {
  return std::ranges::any_of(level.terrain, [&](const sim::Piece& piece) {
    return piece.shape.bounds().contains({point, point});
  });
}

void paint_ladder(const Brush& brush, const Box& box) {
  const float inset = box.size().x * 0.15F;
  for (const float x : {box.min.x + inset, box.max.x - inset}) {
    brush.line({x, box.min.y}, {x, box.max.y}, 0.1F, palette::ladder);
  }
  brush.for_each_y(box.min.y, box.max.y, 0.5F, 0.25F, [&](float y) {
    brush.line({box.min.x + inset, y}, {box.max.x - inset, y}, 0.08F, palette::ladder);
  });
}

void paint_flag(const Brush& brush, Vec2 foot, Colour colour, double seconds) {
  const Vec2 top = foot + Vec2{0, 2.2F};
  const float wave = 0.08F * static_cast<float>(std::sin(seconds * 4));
  brush.line(foot, top, 0.09F, palette::text);
  brush.fill(polygon({top, top + Vec2{0, -0.7F}, top + Vec2{1, wave - 0.35F}}), colour);
  brush.ellipse(top, {0.1F, 0.1F}, palette::text);
}

void paint_goal(const Brush& brush, const Box& box) {
  constexpr float square_m = 0.5F;
  brush.for_each_y(box.min.y, box.max.y - 0.01F, square_m, box.min.y, [&](float y) {
    brush.for_each_x(box.min.x, box.max.x - 0.01F, square_m, box.min.x, [&](float x) {
      const bool light = std::lround((x - box.min.x + y - box.min.y) / square_m) % 2 == 0;
      const Vec2 corner{std::min(x + square_m, box.max.x), std::min(y + square_m, box.max.y)};
      brush.tile(Polygon::of({{x, y}, corner}),
                 (light ? palette::white : palette::ink).faded(0.7F));
    });
  });
}

void paint_teleport(const Brush& brush, const Box& box, Vec2 exit, double seconds) {
  const Vec2 radii = box.size() * 0.5F;
  brush.ellipse(box.centre(), radii, palette::teleport.faded(0.3F));
  for (const double phase : {0.0, 1.0 / 3, 2.0 / 3}) {
    const float age = cycle(seconds * 0.7 + phase, 1);
    brush.ellipse(box.centre(), radii * (1 - age), palette::teleport.faded(age * 0.9F));
  }
  brush.ellipse(exit, {0.6F, 0.15F}, palette::teleport.faded(0.6F));
}

}  // namespace

bool is_box(const Polygon& shape) {
  const Box box = shape.bounds();
  return shape.count == 4 && std::ranges::all_of(shape.vertices(), [&](Vec2 point) {
           return (point.x == box.min.x || point.x == box.max.x) &&
                  (point.y == box.min.y || point.y == box.max.y);
         });
}

/// A row of spikes, which hang if there is only a ceiling to hold them.
void paint_hazard(const Brush& brush, const sim::Level& level, const Polygon& shape) {
  if (!is_box(shape)) return brush.fill(shape, palette::hazard);
  const Box box = shape.bounds();
  const bool hangs = is_terrain_at(level, {box.centre().x, box.max.y + 0.1F}) &&
                     !is_terrain_at(level, {box.centre().x, box.min.y - 0.1F});
  const float length_m = std::min(box.size().y * 0.85F, 0.7F);
  const float tip = hangs ? box.min.y : box.max.y;
  const float root = hangs ? tip + length_m : tip - length_m;
  const float base = hangs ? box.max.y : box.min.y;
  brush.tile(Polygon::of({{box.min.x, base}, {box.max.x, root}}), palette::hazard);
  const float width_m = box.size().x / std::ceil(box.size().x / 0.51F);
  brush.for_each_x(box.min.x, box.max.x, width_m, box.min.x + width_m / 2, [&](float x) {
    brush.fill(polygon({{x - width_m / 2, root}, {x + width_m / 2, root}, {x, tip}}),
               palette::hazard);
  });
}

void paint_zones(const Brush& brush, const Scene& scene, const Art& art, sim::PlayerId followed) {
  const sim::Level& level = *scene.level;
  const Box area = brush.view().grown(3);
  for (const Polygon& shape : level.decorations) {
    if (shape.bounds().overlaps(area) && !art.has_tile_on(shape))
      brush.tile(shape, palette::ink.faded(0.3F));
  }
  for (const Vec2 spawn : level.spawns) {
    if (!area.contains({spawn, spawn})) continue;
    brush.ellipse(spawn, {0.12F, 0.07F}, palette::white.faded(0.35F));
  }

  const sim::Racer* racer = scene.find_racer(followed);
  std::uint32_t checkpoints = 0;
  for (const sim::Zone& zone : level.zones) {
    if (zone.role == Role::checkpoint) ++checkpoints;
    const Box box = sim::bounds(zone.shapes);
    if (!box.overlaps(area) && !area.contains({zone.target, zone.target})) continue;
    const bool taken = racer != nullptr && checkpoints <= racer->checkpoints;
    const Colour flag = taken ? palette::grass : palette::checkpoint;
    for (const Polygon& shape : zone.shapes) {
      if (!shape.bounds().overlaps(area)) continue;
      if ((zone.object == sim::no_object || level.objects[zone.object].tile) && art.shows(shape))
        continue;
      if (zone.role == Role::ladder) paint_ladder(brush, shape.bounds());
      if (zone.role == Role::hazard) paint_hazard(brush, level, shape);
      if (zone.role == Role::goal) paint_goal(brush, shape.bounds());
      if (zone.role == Role::checkpoint) brush.tile(shape, flag.faded(0.1F));
    }
    if (zone.role == Role::checkpoint) paint_flag(brush, zone.target, flag, scene.seconds());
    if (zone.role == Role::teleport) paint_teleport(brush, box, zone.target, scene.seconds());
  }
}

}  // namespace seamless::play
