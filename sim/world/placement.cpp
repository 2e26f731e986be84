#include "sim/world/placement.hpp"

#include "sim/collision/free_place.hpp"

namespace seamless::sim {
namespace {

/// Calls `visit(polygon, offset, role)` for the terrain and platforms that may overlap `area`.
template <typename Visit>
void visit_scenery(Scene& scene, const Box& area, Visit visit) {
  scene.compiled->terrain_index.query(area, scene.found);
  for (const std::uint32_t index : scene.found) {
    visit(scene.level().terrain[index].shape, Vec2{}, scene.level().terrain[index].role);
  }
  for (std::uint32_t index = 0; index < scene.platforms.count(); ++index) {
    if (!scene.platforms.range(index).overlaps(area)) continue;
    const Platform& platform = scene.level().platforms[index];
    const Vec2 offset = scene.platforms.pose(index, scene.tick).to;
    for (const Polygon& shape : platform.shapes) {
      if (!shape.bounds().moved(offset).overlaps(area)) continue;
      visit(shape, offset, platform.one_way ? Role::one_way : Role::solid);
    }
  }
}

/// The scenery within `area`, as obstacles to the body's bounding box.
Surroundings& survey_scenery(Scene& scene, const Body& body, const Box& area) {
  Surroundings& around = scene.around;
  around.obstacles.clear();
  around.time_left = 0;
  around.one_ways_block = true;
  around.least_ground_normal_y = 0.5F;
  const Vec2 half_size = bounds_of(body).size() * 0.5F;
  visit_scenery(scene, area, [&](const Polygon& shape, Vec2 offset, Role role) {
    around.obstacles.emplace_back(shape, body.position - offset, half_size).role = role;
  });
  return around;
}

/// Where the centre may go, relative to where it is. Under the floor is free, but no use.
Box places_in_level(const Scene& scene, const Body& body) {
  const Box box = bounds_of(body);
  return Box{-box.min, {scene.level().size.x - box.max.x, infinity}}.grown(graze_m);
}

}  // namespace

float depth_in_scenery(Scene& scene, const Body& body) {
  // In the body's own frame, even a tumbling crate is an upright box.
  const Vec2 axis{std::cos(body.angle), std::sin(body.angle)};
  float deepest = -infinity;
  visit_scenery(scene, bounds_of(body), [&](Polygon shape, Vec2 offset, Role role) {
    if (role == Role::one_way) return;
    for (Vec2& point : std::span(shape.points.data(), shape.count)) {
      const Vec2 relative = point + offset - body.position;
      point = {dot(axis, relative), cross(axis, relative)};
    }
    deepest = std::max(deepest, Obstacle(shape, {}, body.size * 0.5F).depth({}));
  });
  return deepest;
}

void move_swept(Scene& scene, Body& body, Vec2 move) {
  const Box area = bounds_of(body).grown(length(move));
  const Touch hit = survey_scenery(scene, body, area).sweep({}, move);
  body.position += move * (hit ? hit.distance : 1);
}

bool find_room(Scene& scene, Body& body) {
  if (body.has(body_flag::passing_through) || depth_in_scenery(scene, body) <= graze_m) return true;
  const Box allowed = places_in_level(scene, body);
  const Box box = bounds_of(body);

  const float bump = short_move_m + graze_m;
  if (const auto place = bump_out(survey_scenery(scene, body, box.grown(bump)), bump, allowed)) {
    body.position += *place;
    return true;
  }
  const float radius = scene.settings.physics.eject_radius;
  const auto place =
      nearest_free_place(survey_scenery(scene, body, box.grown(radius)), radius, allowed);
  if (!place) return false;
  body.position += *place;
  ++body.warps;
  scene.raise(EventType::ejected, body);
  return true;
}

void insist_on_room(Scene& scene, Body& body) {
  if (find_room(scene, body)) return;
  Box column = bounds_of(body);
  column.max.y = infinity;
  body.position.y += survey_scenery(scene, body, column).way_out({}, {0, 1}, infinity);
  scene.raise(EventType::ejected, body);
}

bool rests_on_terrain(Scene& scene, const Body& crate) {
  if (crate.angle != 0) return false;
  const Box box = bounds_of(crate);
  const float beside_centre = crate.size.x / 4;
  bool held_left = false;
  bool held_right = false;
  scene.compiled->terrain_index.query(box.grown(graze_m), scene.found);
  for (const std::uint32_t index : scene.found) {
    const Piece& piece = scene.level().terrain[index];
    if (piece.speed != 0) return false;
    if (piece.role != Role::one_way &&
        Obstacle(piece.shape, crate.position, crate.size * 0.5F).depth({}) > graze_m) {
      return false;
    }
    const Obstacle surface(piece.shape, {crate.position.x, box.min.y}, {});
    const auto holds = [&](float x) {
      return surface.depth({x, -graze_m / 4}) >= 0 && surface.depth({x, graze_m / 4}) < 0;
    };
    held_left = held_left || holds(-beside_centre);
    held_right = held_right || holds(beside_centre);
  }
  return held_left && held_right;
}

}  // namespace seamless::sim
