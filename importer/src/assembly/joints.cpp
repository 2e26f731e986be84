#include "assembly/joints.hpp"

#include <algorithm>
#include <numeric>

#include "assembly/motion.hpp"
#include "geometry/body_shape.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// A joint holds what lies this near, so that a hinge may stand in the gap between two planks.
constexpr float reach_m = 0.1F;

BodyId id_of(std::size_t body) { return static_cast<BodyId>(max_players + body); }

/// The nearest, and of several under the point the one that is drawn last. Else `no_body`.
BodyId body_at(Vec2 point, const std::vector<Crate>& bodies) {
  BodyId found = no_body;
  float nearest = reach_m;
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const float distance = distance_to(bodies[index], point);
    if (distance > nearest) continue;
    found = id_of(index);
    nearest = distance;
  }
  return found;
}

void read_hinge(const Feature& feature, LevelJoint& hinge) {
  constexpr float half_turn = 180;
  const auto limit = [&](std::string_view name, float fallback) {
    return feature.number_within(name, -half_turn, half_turn, "degrees").value_or(fallback);
  };
  const float least = limit("min_angle", -half_turn);
  const float most = limit("max_angle", half_turn);
  if (least > most) refuse("its min_angle, {:g}, is above its max_angle, {:g}", least, most);
  hinge.limited = least > -half_turn || most < half_turn;
  if (hinge.limited) {
    hinge.min_angle = to_radians(least);
    hinge.max_angle = to_radians(most);
  }
  hinge.spin = read_spin(feature);
  hinge.first_anchor = hinge.second_anchor = feature.centre;
}

/// Counts the bodies that joints tie to each other.
class Groups {
 public:
  explicit Groups(std::size_t bodies) : group_of_(bodies) {
    std::iota(group_of_.begin(), group_of_.end(), 0);
  }

  /// Returns how many bodies the joint's group then has.
  std::size_t join(const LevelJoint& joint) {
    const std::size_t group = group_of_[joint.first - max_players];
    if (joint.second != no_body) {
      const std::size_t other = group_of_[joint.second - max_players];
      std::ranges::replace(group_of_, other, group);
    }
    return std::ranges::count(group_of_, group);
  }

 private:
  std::vector<std::size_t> group_of_;
};

}  // namespace

void JointMaker::add(const Feature& feature, std::uint32_t object) {
  check_room(drawn_.size(), level_limit::joints, "hinges and tethers");
  LevelJoint joint{.role = feature.role, .object = object};
  if (feature.role == Role::hinge) {
    read_hinge(feature, joint);
  } else if (!find_ends(feature, joint)) {
    return warnings_.add(feature,
                         "this tether has no other end, so it does nothing; draw it as a line, or "
                         "give it a target");
  }
  drawn_.push_back({feature, joint});
}

bool JointMaker::find_ends(const Feature& feature, LevelJoint& tether) {
  const auto place = [this](Point pixels) { return to_vector(frame_.position(pixels)); };
  const Outline& outline = feature.thing.frame;
  // Tiled saves a line as a polygon if it is finished by closing it.
  if (outline.kind == Outline::Kind::line || outline.points.size() == 2) {
    tether.first_anchor = place(outline.points.front() + feature.layer.offset);
    tether.second_anchor = place(outline.points.back() + feature.layer.offset);
    return true;
  }
  const Property* target = feature.find("target");
  const Referent* end = links_.object(target);
  if (end == nullptr) return false;
  tether.first_anchor = feature.centre;
  tether.second_anchor = place(
      point_of(*target, feature.layer).value_or(end->thing->figure.centre + end->layer->offset));
  return true;
}

std::vector<LevelJoint> JointMaker::tie(const std::vector<Crate>& bodies) {
  std::vector<LevelJoint> joints;
  Groups groups(bodies.size());
  for (const Drawn& drawn : drawn_) {
    within(describe(drawn.feature.layer, drawn.feature.thing), [&] {
      const bool is_hinge = drawn.joint.role == Role::hinge;
      for (const LevelJoint& joint :
           is_hinge ? tie_hinge(drawn, bodies) : tie_tether(drawn, bodies)) {
        check_room(joints.size(), level_limit::joints, "hinges and tethers");
        if (groups.join(joint) > level_limit::joined_bodies) {
          refuse(
              "it ties over {} bodies into one group, which is the limit; use fewer, longer parts",
              level_limit::joined_bodies);
        }
        joints.push_back(joint);
      }
    });
  }
  return joints;
}

/// Each body turns against the one that is drawn first, or a lone one against the level.
std::vector<LevelJoint> JointMaker::tie_hinge(const Drawn& hinge,
                                              const std::vector<Crate>& bodies) {
  std::vector<LevelJoint> joints;
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    if (distance_to(bodies[index], hinge.joint.first_anchor) > reach_m) continue;
    LevelJoint joint = hinge.joint;
    joint.first = id_of(index);
    if (!joints.empty()) joint.second = joints.front().first;
    joints.push_back(joint);
  }
  if (joints.size() > 1) joints.erase(joints.begin());
  if (joints.empty()) {
    warnings_.add(
        hinge.feature,
        "this hinge is on no crate, ball or free body, so it does nothing; move it onto one");
  }
  return joints;
}

std::vector<LevelJoint> JointMaker::tie_tether(const Drawn& tether,
                                               const std::vector<Crate>& bodies) {
  LevelJoint joint = tether.joint;
  joint.first = body_at(joint.first_anchor, bodies);
  joint.second = body_at(joint.second_anchor, bodies);
  if (joint.first == no_body) {
    std::swap(joint.first, joint.second);
    std::swap(joint.first_anchor, joint.second_anchor);
  }
  const bool is_short =
      sim::length(joint.first_anchor - joint.second_anchor) < level_limit::shortest_tether_m;
  if (joint.first != joint.second && !is_short) return {joint};
  warnings_.add(tether.feature,
                joint.first == no_body
                    ? "neither end of this tether is on a crate, ball or free body, so it does "
                      "nothing; move an end onto one"
                : is_short
                    ? "this tether is under 0.05 m long, so it does nothing; use a hinge"
                    : "both ends of this tether are on one body, so it does nothing; move one");
  return {};
}

}  // namespace seamless::importer
