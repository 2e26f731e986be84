#include "sim/character/gather.hpp"

#include <algorithm>

#include "sim/character/controller_state.hpp"
#include "sim/character/footing.hpp"

namespace seamless::sim {

class Gatherer::Pass {
 public:
  Pass(Gatherer& gatherer, Character& character, float reach, Moment moment)
      : from_(gatherer),
        around_(gatherer.around_),
        character_(character),
        self_(gatherer.things_[character.id]),
        half_size_(self_.size * 0.5F),
        area_(Box::around(self_.position, self_.size).grown(reach)),
        at_start_(moment == Moment::tick_start) {
    around_.obstacles.clear();
    around_.ladders.clear();
    around_.half_size = half_size_;
    around_.time_left = at_start_ ? 1 : 0;
    around_.one_ways_block = true;
    around_.least_ground_normal_y = character.least_ground_normal_y;

    for (const auto& entry : character.vicinity.covering(area_, from_.scenery_, from_.bodies_)) {
      if (overlap(entry.bounds, area_)) add(entry);
    }
    for (const BodyId id : from_.bodies_.loaded()) add_free_body(id);
    if (character.settings.collide) add_players();
    if (neighbours.tangled && at_start_) find_place();
  }

  Neighbours neighbours;
  /// The furthest that anything nearby could move the character.
  float carry = 0;

 private:
  using Kind = Vicinity::Kind;

  static std::uint64_t bit_of(BodyId player) { return std::uint64_t{1} << player; }

  void add(const Vicinity::Entry& entry) {
    if (entry.kind == Kind::free_body) {
      if (from_.bodies_.body(entry.index) == nullptr) add_free_body(entry.index);
    } else if (self_.has(body_flag::passing_through)) {
      return;
    } else if (entry.kind == Kind::platform) {
      add_platform(entry.index);
    } else if (entry.kind == Kind::piece ||
               (entry.kind == Kind::ladder_top && character_.settings.climb)) {
      add_terrain(entry);
    } else if (entry.role == Role::ladder) {
      // It takes more than a fingertip to hold on.
      around_.ladders.push_back(entry.obstacle(self_.position, {half_size_.x / 2, half_size_.y}));
    }
  }

  void add_terrain(const Vicinity::Entry& entry) {
    Obstacle& obstacle =
        entry.is_upright_box
            ? around_.obstacles.emplace_back(entry.bounds, self_.position, half_size_)
            : around_.obstacles.emplace_back(*entry.shape, self_.position, half_size_);
    obstacle.surface = {entry.role};
    if (entry.role == Role::bounce || entry.role == Role::conveyor) {
      obstacle.surface = Surface::of(from_.scenery_.piece(entry.index));
      carry = std::max(carry, std::abs(obstacle.surface.speed) * from_.dt_);
    }
  }

  void add_platform(std::uint32_t index) {
    const PlatformPoses::Pose& pose = from_.scenery_.platform_pose(index);
    if (!pose.swept.overlaps(area_)) return;
    const Platform& platform = from_.scenery_.level().platforms[index];
    for (const Polygon& drawn : platform.shapes) {
      const Polygon shape = placed(drawn, pose.pivot, pose.angle, {});
      Obstacle& obstacle =
          around_.obstacles.emplace_back(shape, self_.position - pose.to, half_size_);
      obstacle.kind = Obstacle::Kind::platform;
      obstacle.surface = Surface::of(platform);
      obstacle.motion = pose.motion_at(meeting_point(obstacle, shape.bounds().moved(pose.to)));
      carry = std::max(carry, 2 * length(obstacle.motion));
    }
  }

  /// Where the character's box would meet a shape. One that turns is taken to move as it does
  /// there.
  Vec2 meeting_point(const Obstacle& obstacle, const Box& bounds) const {
    const Vec2 normal = obstacle.nearest_face({}).normal;
    const auto towards = [](float share) { return std::clamp(-share / flat_normal, -1.0F, 1.0F); };
    return {
        std::clamp(self_.position.x + half_size_.x * towards(normal.x), bounds.min.x, bounds.max.x),
        std::clamp(self_.position.y + half_size_.y * towards(normal.y), bounds.min.y,
                   bounds.max.y)};
  }

  void add_free_body(BodyId id) {
    const Box& bounds = from_.bodies_.bounds(id);
    const Thing& body = from_.things_[id];
    // Released clients predict a crate only once it is near.
    const bool is_crate = from_.bodies_.is_crate(body);
    const float reach = is_crate ? 0 : top_speed_of(body) * from_.dt_;
    if (!overlap(bounds.grown(reach), area_) || !from_.bodies_.blocks(body, self_.id)) return;
    if (!is_crate && is_missile(body)) return press_on(body, {});
    const Obstacle obstacle = Obstacle::of(body, self_.position, half_size_);
    if (body.motion != Motion::free) return add_block(body, obstacle, bounds);
    const Vec2 nearest_to_feet{
        std::clamp(self_.position.x, bounds.min.x, bounds.max.x),
        std::clamp(self_.position.y - half_size_.y, bounds.min.y, bounds.max.y)};
    // A ball that rolls under the feet stays the same shape, and is no treadmill.
    const Vec2 velocity =
        body.shape == ShapeKind::circle ? body.velocity : velocity_at(body, nearest_to_feet);
    const Vec2 motion = limited(velocity) * from_.dt_;
    const bool strikes =
        !is_crate && at_start_ && !is_underfoot(obstacle) && reaches(obstacle, motion);
    if (strikes) press_on(body, obstacle.nearest_face({}).normal);
    if (!strikes || character_.settings.rigid) add_body(body, obstacle, motion);
  }

  /// A light thing in flight is left to Box2D. As ground, it would carry the character off.
  bool is_missile(const Body& body) const {
    constexpr float least_speed_m_s = 2;
    constexpr float most_mass_share = 0.1F;
    const b2Body* loaded = from_.bodies_.body(body.id);
    return body.motion == Motion::free && loaded != nullptr &&
           length(body.velocity) > least_speed_m_s &&
           loaded->GetMass() < most_mass_share * mass_of(self_);
  }

  /// Whether an obstacle's own motion takes it to where the character is.
  static bool reaches(const Obstacle& obstacle, Vec2 motion) {
    const Crossing crossing = obstacle.cross({}, -motion, 0);
    return crossing.exists() && crossing.enter > 0 && crossing.enter < 1;
  }

  /// A fixed thing is as terrain, and a timed one as a platform.
  void add_block(const Body& body, Obstacle obstacle, const Box& bounds) {
    if (self_.has(body_flag::passing_through)) return;
    obstacle.kind = Obstacle::Kind::platform;
    obstacle.motion = velocity_at(body, meeting_point(obstacle, bounds)) * from_.dt_;
    if (at_start_) obstacle.shift(obstacle.motion);
    around_.obstacles.push_back(obstacle);
    carry = std::max(carry, 2 * length(obstacle.motion));
  }

  void add_players() {
    const bool rigid = character_.settings.rigid;
    for (const Character& other : from_.characters_) {
      if (other.id == self_.id || !other.settings.collide) continue;
      if (rigid) neighbours.partners |= bit_of(other.id);
      const Thing& body = from_.things_[other.id];
      const Box box = Box::around(body.position, body.size);
      if (!enclose(box, box.moved(at_start_ ? other.turn.move : Vec2{})).overlaps(area_)) continue;

      const Obstacle obstacle(box, self_.position, half_size_);
      if (is_tangled_with(body, obstacle)) {
        add_tangle(body);
        continue;
      }
      if (other.settings.rigid && !rigid) {
        // A rigid player runs into nothing that is not in Box2D.
        neighbours.pressed = true;
        neighbours.partners |= bit_of(other.id);
      }
      const bool rides_on_self =
          obstacle.faces()[1].distance({}) > -seam_height_m && obstacle.depth({}) > -seam_height_m;
      if (!rides_on_self || body.has(body_flag::frozen)) add_body(body, obstacle, other.turn.move);
    }
  }

  /// A tangle spreads to whoever it touches side by side, so that a whole crowd makes way.
  bool is_tangled_with(const Thing& other, const Obstacle& obstacle) const {
    const auto either = [&](ControllerState::Mark mark) {
      return has_mark(self_, mark) || has_mark(other, mark);
    };
    const Face& face = obstacle.nearest_face({});
    const float depth = -face.distance({});
    if (depth > seam_height_m) {
      return depth > half_size_.x || either(ControllerState::tangled) ||
             either(ControllerState::arrived);
    }
    return depth > -contact_gap_m && face.normal.x != 0 && either(ControllerState::tangled);
  }

  void add_tangle(const Thing& other) {
    neighbours.tangled = true;
    neighbours.partners &= ~bit_of(other.id);
    const float offset = self_.position.x - other.position.x;
    const float depth = (self_.size.x + other.size.x) / 2 - std::abs(offset) + seam_height_m;
    neighbours.way_apart += (offset != 0 ? offset > 0 : self_.id > other.id) ? depth : -depth;
  }

  /// Pushes from next door alone would take the square of a crowd's size to get through it.
  void find_place() {
    auto& row = from_.row_;
    row.clear();
    for (const Character& other : from_.characters_) {
      const Thing& body = from_.things_[other.id];
      const bool is_level = std::abs(body.position.y - self_.position.y) < self_.size.y / 2;
      if (other.id == self_.id || (is_level && has_mark(body, ControllerState::tangled))) {
        row.emplace_back(body.position.x, other.id);
      }
    }
    std::ranges::sort(row);
    const auto own = std::ranges::find(row, std::pair(self_.position.x, self_.id));
    for (auto other = row.begin(); other != row.end(); ++other) {
      const auto places = static_cast<float>(std::abs(own - other));
      const float lack =
          places * (self_.size.x + seam_height_m) - std::abs(own->first - other->first);
      if (places > 1 && lack > 0) neighbours.way_to_place += other < own ? lack : -lack;
    }
    neighbours.way_to_place /= static_cast<float>(row.size());
  }

  bool is_underfoot(const Obstacle& obstacle) const {
    return std::ranges::any_of(obstacle.faces(), [this](const Face& face) {
      return around_.walkable(face.normal) && face.distance({}) > -seam_height_m * face.normal.y;
    });
  }

  void press_on(const Body& body, Vec2 normal) {
    neighbours.pressed = true;
    if (!body.is_player()) return;
    neighbours.partners |= bit_of(body.id);
    if (normal.x != 0) (normal.x > 0 ? neighbours.left : neighbours.right) = body.id;
  }

  void add_body(const Body& body, Obstacle obstacle, Vec2 motion) {
    const Face& face = obstacle.nearest_face({});
    const float gap = face.distance({});
    if (body.has(body_flag::frozen)) {
      if (gap < -seam_height_m) return;
    } else {
      obstacle.pushable = body.id;
    }
    if (obstacle.pushable != no_body && !is_underfoot(obstacle)) {
      if (gap < contact_gap_m) {
        press_on(body, face.normal);
        if (!character_.settings.rigid) return;
      }
      // What a crate does to the character that it hits depends on its mass, so is left to Box2D.
      if (!body.is_player() && dot(motion, face.normal) > 0) motion = {};
    }
    obstacle.kind = Obstacle::Kind::body;
    obstacle.motion = motion;
    if (at_start_) obstacle.shift(motion);
    around_.obstacles.push_back(obstacle);
    if (at_start_) carry = std::max(carry, length(motion));
  }

  Gatherer& from_;
  Surroundings& around_;
  Character& character_;
  const Thing& self_;
  Vec2 half_size_;
  Box area_;
  bool at_start_;
};

Gatherer::Gatherer(const ThingStore& things, Scenery& scenery, const FreeBodies& bodies,
                   const std::vector<Character>& characters, float dt)
    : things_(things), scenery_(scenery), bodies_(bodies), characters_(characters), dt_(dt) {
  around_.obstacles.reserve(16);
}

Neighbours Gatherer::gather(Character& character, float reach, Moment moment) {
  // Surfaces seldom carry a character further than this, so one pass is usually enough.
  constexpr float usual_carry_m = 0.1F;
  const Pass first(*this, character, reach + usual_carry_m, moment);
  if (first.carry <= usual_carry_m) return first.neighbours;
  return Pass(*this, character, reach + first.carry, moment).neighbours;
}

}  // namespace seamless::sim
