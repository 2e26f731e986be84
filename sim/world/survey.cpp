#include "sim/world/survey.hpp"

#include "sim/world/memory.hpp"

namespace seamless::sim {
namespace {

using Kind = Vicinity::Kind;

constexpr float vicinity_margin_m = 3;
/// Box2D makes a contact between bodies that are this close.
constexpr float contact_gap_m = 0.9F * b2_linearSlop;
/// How far surfaces may carry a player before it is worth a second, wider look.
constexpr float usual_carry_m = 0.1F;

Vicinity::Entry entry_for(const Polygon& shape, std::uint32_t index, Kind kind, Role role) {
  const Box box = shape.bounds();
  const auto is_corner = [&box](Vec2 point) {
    return (point.x == box.min.x || point.x == box.max.x) &&
           (point.y == box.min.y || point.y == box.max.y);
  };
  const bool upright =
      shape.count == 4 && std::all_of(shape.points.begin(), shape.points.begin() + 4, is_corner);
  return {box, index, kind, role, upright ? nullptr : &shape};
}

/// The top of a ladder is a one-way, unless more ladder follows.
void add_ladder_tops(std::vector<Vicinity::Entry>& entries) {
  const std::size_t count = entries.size();
  for (std::size_t index = 0; index < count; ++index) {
    Vicinity::Entry top = entries[index];
    if (top.role != Role::ladder) continue;
    const Vec2 above{top.bounds.centre().x, top.bounds.max.y + seam_height_m};
    const auto continues = [above](const Vicinity::Entry& other) {
      return other.role == Role::ladder && other.bounds.contains({above, above});
    };
    if (std::any_of(entries.begin(), entries.end(), continues)) continue;
    top.kind = Kind::ladder_top;
    top.role = Role::one_way;
    entries.push_back(top);
  }
}

void refresh(Scene& scene, Vicinity& vicinity, const Box& area) {
  const Level& level = scene.level();
  auto& entries = vicinity.entries;
  entries.clear();
  scene.compiled->zone_index.query(area, scene.found);
  for (const std::uint32_t index : scene.found) {
    for (const Polygon& shape : level.zones[index].shapes) {
      if (!shape.bounds().overlaps(area)) continue;
      entries.push_back(entry_for(shape, index, Kind::zone, level.zones[index].role));
    }
  }
  vicinity.has_zones = !entries.empty();
  add_ladder_tops(entries);

  scene.compiled->terrain_index.query(area, scene.found);
  for (const std::uint32_t index : scene.found) {
    const Piece& piece = level.terrain[index];
    entries.push_back(entry_for(piece.shape, index, Kind::piece, piece.role));
  }
  for (std::uint32_t index = 0; index < scene.platforms.count(); ++index) {
    const Box& range = scene.platforms.range(index);
    if (overlap(range, area)) entries.push_back({range, index, Kind::platform});
  }
  for (std::uint32_t index = 0; index < scene.crate_bounds.size(); ++index) {
    const Box& box = scene.crate_bounds[index];
    if (overlap(box, area)) entries.push_back({box, index, Kind::crate});
  }
  vicinity.area = area;
}

class Surveyor {
 public:
  Surveyor(Scene& scene, const BodyState& player, float reach, Moment moment)
      : scene_(scene),
        around_(scene.around),
        player_(player),
        actor_(scene.actor_of(player)),
        half_size_(player.size * 0.5F),
        area_(Box::around(player.position, player.size).grown(reach)),
        moving_(moment == Moment::tick_start) {
    around_.obstacles.clear();
    around_.ladders.clear();
    around_.time_left = moving_ ? 1 : 0;
    around_.one_ways_block = true;
    around_.least_ground_normal_y = actor_.least_ground_normal_y;

    for (const Vicinity::Entry& entry : look_around(scene, actor_, area_).entries) {
      if (overlap(entry.bounds, area_)) add(entry);
    }
    for (const std::uint32_t index : scene.live_crates) add_crate(index);
    if (actor_.settings.collide) add_players();
  }

  Company company;
  /// The furthest that anything nearby could move the player.
  float carry = 0;

 private:
  void add(const Vicinity::Entry& entry) {
    if (entry.kind == Kind::crate) {
      if (scene_.crates[entry.index].body == nullptr) add_crate(entry.index);
    } else if (player_.has(body_flag::passing_through)) {
      return;
    } else if (entry.kind == Kind::platform) {
      add_platform(entry.index);
    } else if (entry.kind == Kind::piece ||
               (entry.kind == Kind::ladder_top && actor_.settings.climb)) {
      add_terrain(entry);
    } else if (entry.role == Role::ladder) {
      // It takes more than a fingertip to hold on.
      around_.ladders.push_back(
          obstacle_of(entry, player_.position, {half_size_.x / 2, half_size_.y}));
    }
  }

  void add_terrain(const Vicinity::Entry& entry) {
    Obstacle& obstacle =
        entry.shape != nullptr
            ? around_.obstacles.emplace_back(*entry.shape, player_.position, half_size_)
            : around_.obstacles.emplace_back(entry.bounds, player_.position, half_size_);
    obstacle.role = entry.role;
    if (entry.role == Role::bounce || entry.role == Role::conveyor) {
      obstacle.speed = scene_.level().terrain[entry.index].speed;
      carry = std::max(carry, std::abs(obstacle.speed) * scene_.dt);
    }
  }

  void add_platform(std::uint32_t index) {
    const Platforms::Pose& pose = scene_.platforms.pose(index, scene_.tick);
    if (!pose.swept.overlaps(area_)) return;
    const Platform& platform = scene_.level().platforms[index];
    for (const Polygon& shape : platform.shapes) {
      Obstacle& obstacle =
          around_.obstacles.emplace_back(shape, player_.position - pose.to, half_size_);
      obstacle.kind = Obstacle::Kind::platform;
      obstacle.role = platform.one_way ? Role::one_way : Role::solid;
      obstacle.motion = pose.to - pose.from;
    }
    carry = std::max(carry, 2 * length(pose.to - pose.from));
  }

  void add_crate(std::uint32_t index) {
    if (!overlap(scene_.crate_bounds[index], area_)) return;
    const BodyState& crate = scene_.crate_state(index);
    const Vec2 motion = moving_ ? crate.velocity * scene_.dt : Vec2{};
    if (crate.angle == 0) {
      add_body(crate, {scene_.crate_bounds[index], player_.position, half_size_}, motion);
    } else {
      add_body(crate, {outline(crate), player_.position, half_size_}, motion);
    }
  }

  void add_players() {
    for (std::size_t slot = 0; slot < scene_.players.size(); ++slot) {
      const BodyState& other = scene_.states[slot];
      const PlayerActor& actor = scene_.players[slot];
      if (&other == &player_ || !actor.settings.collide) continue;
      const Vec2 motion = moving_ ? actor.plan.move : Vec2{};
      const Box box = Box::around(other.position, other.size);
      if (!enclose(box, box.moved(motion)).overlaps(area_)) continue;
      const Obstacle obstacle(box, player_.position, half_size_);
      const bool rides_on_player =
          obstacle.faces()[1].distance({}) > -seam_height_m && obstacle.depth({}) > -seam_height_m;
      if (is_tangled_with(other, obstacle)) {
        company.tangled = true;
        const float offset = player_.position.x - other.position.x;
        const float depth = (player_.size.x + other.size.x) / 2 - std::abs(offset) + seam_height_m;
        company.way_apart += (offset != 0 ? offset > 0 : player_.id > other.id) ? depth : -depth;
      } else if (!rides_on_player || other.has(body_flag::frozen)) {
        add_body(other, obstacle, motion);
      }
    }
  }

  /// A tangle spreads to whoever it touches side by side, so that a whole crowd makes room.
  bool is_tangled_with(const BodyState& other, const Obstacle& obstacle) const {
    const auto either = [&](Memory::Mark mark) {
      return Memory::of(player_).has(mark) || Memory::of(other).has(mark);
    };
    const Face& face = obstacle.nearest_face({});
    const float depth = -face.distance({});
    if (depth > seam_height_m) {
      return depth > half_size_.x || either(Memory::tangled) || either(Memory::arrived);
    }
    return depth > -contact_gap_m && face.normal.x != 0 && either(Memory::tangled);
  }

  bool is_underfoot(const Obstacle& obstacle) const {
    const auto holds_up = [this](const Face& face) {
      return around_.walkable(face.normal) && face.distance({}) > -seam_height_m * face.normal.y;
    };
    return std::any_of(obstacle.faces().begin(), obstacle.faces().end(), holds_up);
  }

  void add_body(const Body& body, Obstacle obstacle, Vec2 motion) {
    const Face& face = obstacle.nearest_face({});
    const float gap = face.distance({});
    if (body.has(body_flag::frozen)) {
      if (gap < -seam_height_m) return;
    } else if (is_underfoot(obstacle)) {
      obstacle.pushable = body.id;
    } else if (gap < contact_gap_m) {
      company.pressed = true;
      if (!body.is_player()) return;
      company.partners |= std::uint64_t{1} << body.id;
      if (face.normal.x != 0) {
        (face.normal.x > 0 ? company.partner_left : company.partner_right) = body.id;
      }
      return;
    } else {
      obstacle.pushable = body.id;
      // What a crate does to the player that it hits depends on its mass, so is left to Box2D.
      if (!body.is_player() && dot(motion, face.normal) > 0) motion = {};
    }
    obstacle.kind = Obstacle::Kind::body;
    obstacle.motion = motion;
    obstacle.shift(motion);
    around_.obstacles.push_back(obstacle);
    carry = std::max(carry, length(motion));
  }

  Scene& scene_;
  Surroundings& around_;
  const BodyState& player_;
  PlayerActor& actor_;
  Vec2 half_size_;
  Box area_;
  bool moving_;
};

}  // namespace

const Vicinity& look_around(Scene& scene, PlayerActor& actor, const Box& area) {
  if (!actor.vicinity.area.contains(area)) {
    refresh(scene, actor.vicinity, area.grown(vicinity_margin_m));
  }
  return actor.vicinity;
}

Company survey(Scene& scene, const BodyState& player, float reach, Moment moment) {
  const Surveyor first(scene, player, reach + usual_carry_m, moment);
  if (first.carry <= usual_carry_m) return first.company;
  return Surveyor(scene, player, reach + first.carry, moment).company;
}

}  // namespace seamless::sim
