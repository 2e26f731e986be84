#include "sim/dynamics/scenery_pager.hpp"

#include <algorithm>

#include "sim/core/shape.hpp"
#include "sim/core/tolerances.hpp"
#include "sim/dynamics/fixtures.hpp"
#include "sim/level/surface.hpp"

namespace seamless::sim {
namespace {

/// Saves loading a piece again and again for a body that comes and goes.
constexpr std::uint64_t linger_steps = 8;

}  // namespace

SceneryPager::SceneryPager(b2World& world, Scenery& scenery, const Settings& settings)
    : world_(world), scenery_(scenery), settings_(settings) {
  const b2BodyDef definition;
  terrain_body_ = world_.CreateBody(&definition);
  pieces_.reserve(64);
  platforms_.reserve(8);
}

template <typename Part, typename Load>
void SceneryPager::keep(std::vector<Page<Part>>& pages, std::uint64_t key, Load load) {
  auto page = std::ranges::lower_bound(pages, key, {}, &Page<Part>::key);
  if (page == pages.end() || page->key != key) page = pages.insert(page, {key, 0, load()});
  page->needed_step = steps_;
}

std::size_t SceneryPager::need(const Box& area, std::size_t most) {
  const auto pieces = scenery_.pieces_in(area);
  std::size_t shapes = pieces.size();
  if (shapes > most) return shapes;
  for (const std::uint32_t index : pieces) keep(pieces_, index, [&] { return load_piece(index); });
  for (std::uint32_t index = 0; index < scenery_.platform_count(); ++index) {
    if (!scenery_.platform_range(index).overlaps(area)) continue;
    if (!scenery_.platform_pose(index).swept.overlaps(area)) continue;
    shapes += scenery_.level().platforms[index].shapes.size();
    if (shapes > most) break;
    keep(platforms_, index, [&] { return load_platform(index); });
  }
  return shapes;
}

void SceneryPager::need_ladder_top(std::uint32_t zone, const Polygon& shape) {
  // The keys of terrain have nothing in their high half.
  const auto part = static_cast<std::uint64_t>(&shape - scenery_.level().zones[zone].shapes.data());
  keep(pieces_, (std::uint64_t{zone} + 1) << 32U | part, [&] {
    return add_scenery_fixture(*terrain_body_, shape, {category::ladder_top, zone});
  });
}

b2Fixture* SceneryPager::load_piece(std::uint32_t index) {
  const Piece& piece = scenery_.piece(index);
  const float friction = Surface::of(piece).friction(settings_.physics);
  return add_scenery_fixture(*terrain_body_, piece.shape, {category::terrain, index, 0, friction});
}

b2Body* SceneryPager::load_platform(std::uint32_t index) {
  const Platform& platform = scenery_.level().platforms[index];
  b2BodyDef definition;
  definition.type = b2_kinematicBody;
  const PlatformPoses::Pose& pose = scenery_.platform_pose(index);
  definition.position = to_box2d(pose.pivot + pose.from);
  definition.angle = pose.angle - pose.turn;
  b2Body* body = world_.CreateBody(&definition);
  const float friction = Surface::of(platform).friction(settings_.physics);
  for (const Polygon& shape : platform.shapes) {
    add_scenery_fixture(*body, placed(shape, {}, 0, -pose.pivot),
                        {category::platform, index, 0, friction});
  }
  return body;
}

void SceneryPager::unload_unneeded() {
  std::erase_if(pieces_, [this](const auto& page) {
    const bool is_gone = is_in(*page.part, category::terrain) && !scenery_.has_piece(page.key);
    if (steps_ - page.needed_step < linger_steps && !is_gone) return false;
    terrain_body_->DestroyFixture(page.part);
    return true;
  });
  std::erase_if(platforms_, [this](const auto& page) {
    if (page.needed_step == steps_) return false;
    world_.DestroyBody(page.part);
    return true;
  });
}

float SceneryPager::prepare_step() {
  unload_unneeded();
  ++steps_;
  float fastest = 0;
  for (const auto& page : platforms_) {
    const PlatformPoses::Pose& pose = scenery_.platform_pose(page.key);
    b2Body& body = *page.part;
    const Vec2 position = pose.pivot + pose.from;
    const float angle = pose.angle - pose.turn;
    const float astray = length(from_box2d(body.GetPosition()) - position) +
                         std::abs(body.GetAngle() - angle) * pose.swept.size().x / 2;
    if (astray > stray_m) body.SetTransform(to_box2d(position), angle);
    body.SetAngularVelocity(pose.turn * settings_.tick_rate);
    body.SetLinearVelocity(to_box2d((pose.to - pose.from) * settings_.tick_rate));
    fastest = std::max(fastest, scenery_.platform_speed(page.key));
  }
  return fastest;
}

}  // namespace seamless::sim
