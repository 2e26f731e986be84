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
/// A runner cannot stop at once.
constexpr float braking_s = 0.2F;
/// A player that only touches a device is not in it.
constexpr float overlap_m = 0.01F;
/// A jump's width and height at the default settings.
constexpr Vec2 jump_range{9, 4};

std::int32_t cell(float position, float size) {
  return static_cast<std::int32_t>(std::floor(position / size));
}

std::int32_t speed_class(float speed, float unit) {
  return unit > 0 ? static_cast<std::int32_t>(std::lround(std::clamp(speed / unit, -8.0F, 8.0F)))
                  : 0;
}

}  // namespace

Footing footing_of(const Body& body) {
  if (body.has(body_flag::climbing)) return Footing::ladder;
  if (body.has(body_flag::grounded)) return Footing::ground;
  return body.has(body_flag::wall_sliding) ? Footing::wall : Footing::air;
}

std::size_t PlaceHash::operator()(const Place& place) const {
  auto hash = static_cast<std::uint64_t>(place.footing);
  for (const std::int32_t part : {place.x, place.y, place.pace, place.rise, place.platform,
                                  place.phase, place.in_device ? 1 : 0}) {
    hash = hash * 1'000'003 + static_cast<std::uint32_t>(part);
  }
  return Random(hash).next();
}

Course::Course(SharedLevel level, const Settings& settings)
    : level_(std::move(level)),
      settings_(settings),
      movers_(level_->level, settings.tick_rate),
      locks_(*level_) {
  const std::vector<Zone>& zones = level_->level.zones;
  const auto goal = std::ranges::find(zones, Role::goal, &Zone::role);
  if (goal != zones.end()) {
    for (std::uint32_t index = 0; index < zones.size(); ++index) {
      if (zones[index].role == Role::checkpoint) targets_.push_back(index);
    }
    targets_.push_back(static_cast<std::uint32_t>(goal - zones.begin()));
  }
  std::vector<Box> parts;
  for (const DeviceIndex::Part& part : level_->devices.parts())
    parts.push_back(part.piece.shape.bounds());
  device_parts_ = BoxIndex(parts);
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
  const bool stands = place.footing == Footing::ground;
  place.in_device = !solid_devices_around(pose).empty();
  place.on_crumble =
      stands && std::ranges::any_of(solid_devices_in(soles(pose)),
                                    [this](std::uint32_t each) { return is_crumble(each); });
  if (const auto platform = stands ? movers_.platform_in(soles(pose), pose.tick) : std::nullopt) {
    position -= movers_.origin(*platform, pose.tick);
    place.platform = static_cast<std::int32_t>(*platform);
    place.phase = static_cast<std::int32_t>(
        std::fmod(static_cast<double>(pose.tick), movers_.period(*platform)) / ticks(phase_s));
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
  level_->zone_index.query(Box::around(position, jump_range * 2), found);
  return std::ranges::any_of(
      found, [this](std::uint32_t zone) { return level_->level.zones[zone].role == Role::ladder; });
}

bool Course::is_in_danger(const Pose& pose) const {
  const Vec2 stop = pose.body.position + pose.body.velocity * braking_s;
  return place_of(pose).on_crumble ||
         movers_.has_hazard_near(enclose(reach(pose.body.position), reach(stop)));
}

bool Course::has_floor_away(const Pose& pose, const FieldTable& fields) const {
  const Box area = Box::around(pose.body.position, jump_range * 2);
  return std::ranges::any_of(solid_devices_in(area), [&](std::uint32_t device) {
    const DeviceWindow away = window_of(fields, device);
    return is_crumble(device) && away.is_ahead_of(pose.tick) && away.until != never;
  });
}

std::vector<std::uint32_t> Course::movers_near(std::span<const Vec2> path) const {
  if (path.empty()) return {};
  Box area = reach(path.front());
  for (const Vec2 point : path) area = enclose(area, reach(point));
  return movers_.near(area);
}

bool Course::meets(std::span<const std::uint32_t> movers, std::span<const Vec2> path,
                   Tick start) const {
  for (const std::uint32_t mover : movers) {
    Tick tick = start;
    for (const Vec2 point : path) {
      if (movers_.touches(mover, reach(point), ++tick)) return true;
    }
  }
  return false;
}

LockSet Course::locks_near(std::span<const Vec2> path) const {
  LockSet near = 0;
  for (const Vec2 point : path) near |= locks_.touching(reach(point));
  return near;
}

Pose Course::with_open(LockSet open, const Pose& pose) const {
  Pose opened{.tick = pose.tick, .body = pose.body, .open = open};
  locks_.add_opening(open, pose.body.id, opened.changes);
  for (const std::uint32_t device : solid_devices_around(pose)) {
    const LevelDevice& drawn = level_->level.devices[device];
    if (drawn.role != Role::gate && !drawn.starts_off)
      opened.changes.push_back(turned_over(device));
  }
  return opened;
}

Box Course::reach(Vec2 centre) const {
  return Box::around(centre, {settings_.player.width, settings_.player.height})
      .grown(contact_margin);
}

Box Course::soles(const Pose& pose) const {
  const Vec2 feet = pose.body.position - Vec2{0, settings_.player.height / 2};
  return Box::around(feet, {settings_.player.width, contact_margin});
}

std::span<const std::uint32_t> Course::solid_devices_in(const Box& area) const {
  thread_local std::vector<std::uint32_t> found;
  device_parts_.query(area, found);
  for (std::uint32_t& each : found) each = level_->devices.parts()[each].device;
  return found;
}

std::span<const std::uint32_t> Course::solid_devices_around(const Pose& pose) const {
  return solid_devices_in(Box::around(pose.body.position, pose.body.size).grown(-overlap_m));
}

bool Course::is_crumble(std::uint32_t device) const {
  return level_->level.devices[device].role == Role::crumble;
}

Leg leg_after(Leg leg, std::span<const Leg> touched) {
  for (const Leg each : touched) {
    if (each == leg) ++leg;
  }
  return leg;
}

}  // namespace seamless::navigation
