// The parts of a level that are always there.
#include "shapes.hpp"

#include "handle.hpp"

namespace seamless::c_api {

std::vector<Shape> shapes_of(const sim::Level& level) {
  std::vector<Shape> shapes;
  for (const sim::Polygon& each : level.decorations) {
    shapes.push_back({&each, sim::Role::decoration});
  }
  for (const sim::Zone& zone : level.zones) {
    for (const sim::Polygon& each : zone.shapes)
      shapes.push_back({&each, zone.role, 0, zone.object});
  }
  for (const sim::Piece& piece : level.terrain) {
    shapes.push_back({&piece.shape, piece.role, piece.speed});
  }
  const auto add_mover = [&](const sim::Platform& mover, sim::Role role, sim::BodyId id) {
    for (const sim::Polygon& each : mover.shapes) {
      shapes.push_back({&each, role, 0, mover.object, &mover, id});
    }
  };
  sim::BodyId id = sim::first_platform;
  for (const sim::Platform& platform : level.platforms) {
    add_mover(platform, platform.one_way ? sim::Role::one_way : sim::Role::solid, id++);
  }
  id = sim::first_moving_hazard;
  for (const sim::Platform& hazard : level.moving_hazards)
    add_mover(hazard, sim::Role::hazard, id++);
  return shapes;
}

}  // namespace seamless::c_api

using namespace seamless;
using namespace seamless::c_api;

bool seamless_shape_at(const seamless_client* client, size_t index, seamless_shape* shape) {
  const Shape* found = is_alive(client) ? element_at(client->shapes, index) : nullptr;
  if (found == nullptr) return false;
  seamless_shape value{.role = number_of(found->role),
                       .moving = number_of(found->mover != nullptr),
                       .speed = found->speed,
                       .id = found->id,
                       .object = object_index_of(found->object)};
  if (found->mover == nullptr) {
    set_points(value, *found->polygon);
    return deliver(shape, value);
  }
  const double tick = client->client->tick();
  const int tick_rate = client->client->settings().tick_rate;
  set_points(value, found->mover->shape_at(*found->polygon, tick, tick_rate));
  const sim::Vec2 origin = found->mover->shape_at({.count = 1}, tick, tick_rate).points[0];
  value.angle = found->mover->angle_at(tick, tick_rate);
  value.offset_x = origin.x;
  value.offset_y = origin.y;
  value.spin = found->mover->spin;
  return deliver(shape, value);
}
