#include <algorithm>
#include <vector>

#include "paint/painters.hpp"

namespace seamless::play {
namespace {

using sim::Piece;
using sim::Polygon;
using sim::Role;

constexpr float rim_m = 0.2F;
constexpr float plank_m = 0.3F;

/// A stretch of an edge, from 0 at its start to 1 at its end.
struct Stretch {
  float from = 0;
  float to = 1;
};

Stretch stretch_inside(const Polygon& shape, Vec2 start, Vec2 end) {
  Stretch inside;
  for (std::size_t i = 0; i < shape.count; ++i) {
    const Vec2 side = shape.points[(i + 1) % shape.count] - shape.points[i];
    const float start_depth = cross(side, start - shape.points[i]);
    const float end_depth = cross(side, end - shape.points[i]);
    if (start_depth < 0 && end_depth < 0) return {1, 0};
    if (start_depth < 0)
      inside.from = std::max(inside.from, start_depth / (start_depth - end_depth));
    if (end_depth < 0) inside.to = std::min(inside.to, start_depth / (start_depth - end_depth));
  }
  return inside;
}

/// Calls `visit` with the ends of each stretch of the shape's top that lies open to the sky, so
/// that pieces which touch or overlap are drawn as the one surface that they are to a player.
void for_each_surface(const Polygon& shape, std::span<const Piece> others, auto&& visit) {
  constexpr Vec2 just_above{0, 0.03F};
  for (std::size_t i = 0; i < shape.count; ++i) {
    const Vec2 start = shape.points[i];
    const Vec2 along = shape.points[(i + 1) % shape.count] - start;
    if (-along.x < 0.4F * length(along)) continue;

    std::vector<Stretch> covered{{1, 1}};
    for (const Piece& other : others) {
      if (other.role == Role::one_way) continue;
      const Stretch inside =
          stretch_inside(other.shape, start + just_above, start + along + just_above);
      if (inside.from < inside.to) covered.push_back(inside);
    }
    std::ranges::sort(covered, {}, &Stretch::from);
    float open = 0;
    for (const Stretch& stretch : covered) {
      if (stretch.from > open + 1e-4F) visit(start + along * open, start + along * stretch.from);
      open = std::max(open, stretch.to);
    }
  }
}

Colour body_colour(Role role) {
  if (role == Role::ice) return palette::ice;
  if (role == Role::one_way) return palette::plank.faded(0.14F);
  return role == Role::solid ? palette::rock : palette::machine;
}

Colour surface_colour(Role role) {
  if (role == Role::one_way) return palette::plank;
  if (role == Role::ice) return palette::white;
  if (role == Role::bounce) return palette::bounce;
  return role == Role::conveyor ? palette::conveyor : palette::grass;
}

void paint_surface(const Brush& brush, const Piece& piece, Vec2 right, Vec2 left, double seconds) {
  const float height_m = piece.shape.bounds().size().y;
  const Vec2 down{0, -std::min(piece.role == Role::one_way ? plank_m : rim_m, height_m)};
  const Colour colour = surface_colour(piece.role);
  const Polygon strip = polygon({right, left, left + down, right + down});
  if (left.y != right.y) brush.fill(strip, colour);
  brush.tile(strip, colour);

  const float size = std::min(height_m, 1.0F) * 0.2F;
  const auto below = [&](float x) {
    return Vec2{x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x) - size * 3};
  };
  const auto repeat = [&](float phase, auto&& paint) {
    brush.for_each_x(left.x + size, right.x - size, 1, phase, [&](float x) { paint(below(x)); });
  };
  if (piece.role == Role::conveyor) {
    repeat(cycle(seconds, piece.speed), [&](Vec2 at) {
      brush.chevron(at, {std::copysign(size, piece.speed), 0}, colour);
    });
  } else if (piece.role == Role::bounce) {
    const Vec2 lift{0, size * (cycle(seconds, 1.5) - 0.5F)};
    repeat(0.5F, [&](Vec2 at) { brush.chevron(at + lift, {0, size}, colour); });
  } else if (piece.role == Role::ice) {
    const Vec2 slant{size, size};
    repeat(0.5F, [&](Vec2 at) { brush.line(at - slant, at + slant, 0.07F, colour.faded(0.6F)); });
  }
}

void paint_track(const Brush& brush, const sim::Platform& platform, Colour colour) {
  if (platform.path.size() < 2) return;
  const Vec2 home = sim::bounds(platform.shapes).centre();
  const std::size_t stops = platform.path.size();
  for (std::size_t i = 0; i < stops; ++i) {
    const Vec2 stop = home + platform.path[i];
    brush.ellipse(stop, {0.12F, 0.12F}, colour.faded(0.4F));
    if (i + 1 == stops && !platform.loops) break;
    brush.line(stop, home + platform.path[(i + 1) % stops], 0.05F, colour.faded(0.22F));
  }
}

/// The rim that marks its top turns with it.
void paint_platform(const Brush& brush, const sim::Platform& platform, const Placement& placed) {
  const Box box = sim::bounds(platform.shapes);
  for (const Polygon& shape : platform.shapes) {
    brush.tile(placed(shape),
               platform.one_way ? palette::platform.faded(0.25F) : palette::platform);
    if (platform.spin != 0) brush.outline(placed(shape), 0.03F, palette::platform);
    for_each_surface(shape, {}, [&](Vec2 right, Vec2 left) {
      if (std::max(left.y, right.y) < box.max.y - 0.01F) return;
      const Vec2 down{0, -std::min(rim_m, box.size().y / 2)};
      brush.fill(placed(polygon({right, left, left + down, right + down})),
                 platform.one_way ? palette::platform : palette::white.faded(0.45F));
    });
  }
}

void paint_moving_hazard(const Brush& brush, const sim::Platform& hazard, const Placement& placed) {
  for (const Polygon& shape : hazard.shapes) {
    brush.fill(placed(shape), palette::hazard);
    brush.outline(placed(shape), 0.05F, palette::white.faded(0.6F));
  }
}

void paint_movers(const Brush& brush, const Scene& scene, const Art& art,
                  std::span<const sim::Platform> movers, sim::BodyId id, auto&& paint) {
  for (const sim::Platform& mover : movers) {
    const float angle = mover.angle_at(scene.tick, scene.tick_rate);
    const Vec2 pivot = mover.pivot + mover.offset_at(scene.tick, scene.tick_rate);
    const Placement placed{pivot - Placement{{}, angle}(mover.pivot), angle};
    const Box box = placed(Polygon::of(sim::bounds(mover.shapes))).bounds();
    const sim::BodyId own_id = id++;
    if (!box.overlaps(brush.view())) continue;
    if (!art.paint_part(brush, own_id, placed)) paint(brush, mover, placed);
    if (mover.spin != 0) paint_axle(brush, pivot, palette::text);
  }
}

}  // namespace

void paint_axle(const Brush& brush, Vec2 centre, Colour colour) {
  brush.ellipse(centre, {0.16F, 0.16F}, palette::ink);
  brush.ellipse(centre, {0.1F, 0.1F}, colour);
}

void paint_terrain(const Brush& brush, const Scene& scene, const Art& art) {
  const sim::Level& level = *scene.level;
  for (const sim::Platform& each : level.platforms) paint_track(brush, each, palette::platform);
  for (const sim::Platform& each : level.moving_hazards) paint_track(brush, each, palette::hazard);

  std::vector<Piece> visible;
  const Box area = brush.view().grown(1);
  for (const Piece& piece : level.terrain) {
    if (piece.shape.bounds().overlaps(area)) visible.push_back(piece);
  }
  std::ranges::stable_sort(visible, {}, &Piece::role);
  for (const Piece& piece : visible) {
    if (!art.shows(piece.shape)) brush.tile(piece.shape, body_colour(piece.role));
    // Ground that reaches the level's lower edge goes on to the window's.
    const Box box = piece.shape.bounds();
    if (box.min.y <= 0 && area.min.y < 0) {
      brush.tile(Polygon::of({{box.min.x, area.min.y}, {box.max.x, box.min.y}}), palette::rock);
    }
  }
  for (const Piece& piece : visible) {
    if (art.shows(piece.shape)) continue;
    for_each_surface(piece.shape, visible, [&](Vec2 right, Vec2 left) {
      paint_surface(brush, piece, right, left, scene.seconds());
    });
  }
  paint_movers(brush, scene, art, level.platforms, sim::first_platform, paint_platform);
  paint_movers(brush, scene, art, level.moving_hazards, sim::first_moving_hazard,
               paint_moving_hazard);
}

}  // namespace seamless::play
