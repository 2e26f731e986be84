#include "course.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <seamless/sim/random.hpp>

namespace seamless::navigation {
namespace {

constexpr Vec2 cell_size{1, 0.5F};
constexpr double phase_s = 0.3;
constexpr float contact_margin = 0.15F;
/// A jump's width and height at the default settings.
constexpr Vec2 ladder_range{9, 4};

std::int32_t cell(float position, float size) {
  return static_cast<std::int32_t>(std::floor(position / size));
}

std::int32_t speed_class(float speed, float unit) {
  return unit > 0 ? static_cast<std::int32_t>(std::lround(std::clamp(speed / unit, -8.0F, 8.0F)))
                  : 0;
}

double cycle_length(const Platform& platform) {
  if (platform.path.empty()) return 0;
  double one_way = 0;
  for (std::size_t point = 1; point < platform.path.size(); ++point) {
    one_way += length(platform.path[point] - platform.path[point - 1]);
  }
  return one_way + (platform.loops ? length(platform.path.back()) : one_way);
}

}  // namespace

Footing footing_of(const Body& body) {
  if (body.has(body_flag::climbing)) return Footing::ladder;
  if (body.has(body_flag::grounded)) return Footing::ground;
  return body.has(body_flag::wall_sliding) ? Footing::wall : Footing::air;
}

std::size_t PlaceHash::operator()(const Place& place) const {
  auto hash = static_cast<std::uint64_t>(place.footing);
  for (const std::int32_t part :
       {place.x, place.y, place.pace, place.rise, place.platform, place.phase}) {
    hash = hash * 1'000'003 + static_cast<std::uint32_t>(part);
  }
  return Random(hash).next();
}

Course::Course(SharedLevel level, const Settings& settings)
    : level_(std::move(level)), settings_(settings) {
  const std::vector<Zone>& zones = level_->level.zones;
  const auto goal = std::ranges::find(zones, Role::goal, &Zone::role);
  if (goal != zones.end()) {
    for (std::uint32_t index = 0; index < zones.size(); ++index) {
      if (zones[index].role == Role::checkpoint) targets_.push_back(index);
    }
    targets_.push_back(static_cast<std::uint32_t>(goal - zones.begin()));
  }
  std::vector<Box> sweeps;
  for (const Platform& platform : level_->level.platforms) {
    const Box box = bounds(platform.shapes);
    const double seconds = platform.speed > 0 ? cycle_length(platform) / platform.speed : 0;
    movers_.push_back({box, seconds * settings.tick_rate});
    Box& sweep = sweeps.emplace_back(box);
    for (const Vec2 point : platform.path) sweep = enclose(sweep, box.moved(point));
  }
  sweeps_ = BoxIndex(sweeps);
}

int Course::ticks(double seconds) const {
  return std::max(1, static_cast<int>(std::lround(seconds * settings_.tick_rate)));
}

std::optional<Leg> Course::leg_ended_by(const Event& event) const {
  if (event.type == EventType::finish) return leg_count() - 1;
  if (event.type != EventType::checkpoint) return std::nullopt;
  return static_cast<Leg>(std::ranges::find(targets_, event.subject) - targets_.begin());
}

Place Course::place_of(const Pose& pose) const {
  const Body& body = pose.body;
  Place place{.footing = footing_of(body)};
  Vec2 position = body.position;
  if (const auto platform = platform_under(pose)) {
    position -= movers_[*platform].bounds.min + offset(*platform, pose.tick);
    place.platform = static_cast<std::int32_t>(*platform);
    place.phase = static_cast<std::int32_t>(
        std::fmod(static_cast<double>(pose.tick), period(*platform)) / ticks(phase_s));
  } else if (place.footing == Footing::ground || place.footing == Footing::air) {
    place.pace = speed_class(body.velocity.x, settings_.player.run_speed);
  }
  if (place.footing == Footing::air) {
    place.rise = speed_class(body.velocity.y, settings_.player.jump_speed / 2);
  }
  const bool on_a_side = place.footing == Footing::wall || place.footing == Footing::ladder;
  place.x = cell(position.x, cell_size.x);
  place.y = cell(position.y, on_a_side ? 2 * cell_size.y : cell_size.y);
  return place;
}

bool Course::has_ladder_near(Vec2 position) const {
  thread_local std::vector<std::uint32_t> found;
  level_->zone_index.query(Box::around(position, ladder_range * 2), found);
  return std::ranges::any_of(
      found, [this](std::uint32_t zone) { return level_->level.zones[zone].role == Role::ladder; });
}

Vec2 Course::offset(std::size_t platform, Tick tick) const {
  return level_->level.platforms[platform].offset_at(static_cast<double>(tick),
                                                     settings_.tick_rate);
}

std::vector<std::uint32_t> Course::platforms_near(std::span<const Vec2> path) const {
  std::vector<std::uint32_t> found;
  if (path.empty()) return found;
  Box area = reach(path.front());
  for (const Vec2 point : path) area = enclose(area, reach(point));
  sweeps_.query(area, found);
  std::erase_if(found, [this](std::uint32_t platform) { return period(platform) == 0; });
  return found;
}

bool Course::meets(std::span<const std::uint32_t> platforms, std::span<const Vec2> path,
                   Tick start) const {
  for (const std::uint32_t platform : platforms) {
    Tick tick = start;
    for (const Vec2 point : path) {
      const Box box = movers_[platform].bounds.moved(offset(platform, ++tick));
      if (box.overlaps(reach(point))) return true;
    }
  }
  return false;
}

Box Course::reach(Vec2 centre) const {
  return Box::around(centre, {settings_.player.width, settings_.player.height})
      .grown(contact_margin);
}

std::optional<std::uint32_t> Course::platform_under(const Pose& pose) const {
  if (footing_of(pose.body) != Footing::ground) return std::nullopt;
  const Vec2 feet = pose.body.position - Vec2{0, settings_.player.height / 2};
  const Box soles = Box::around(feet, {settings_.player.width, contact_margin});
  thread_local std::vector<std::uint32_t> found;
  sweeps_.query(soles, found);
  for (const std::uint32_t platform : found) {
    const Box box = movers_[platform].bounds.moved(offset(platform, pose.tick));
    if (period(platform) > 0 && box.overlaps(soles)) return platform;
  }
  return std::nullopt;
}

Leg leg_after(Leg leg, std::span<const Leg> touched) {
  for (const Leg each : touched) {
    if (each == leg) ++leg;
  }
  return leg;
}

}  // namespace seamless::navigation
