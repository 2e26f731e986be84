#include "sim/level/device_index.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace seamless::sim {

DeviceIndex::DeviceIndex(const Level& level) : switches_(level.devices.size()) {
  std::vector<Box> area_bounds;
  std::set<std::string> kinds;
  for (std::uint32_t index = 0; index < level.devices.size(); ++index) {
    const LevelDevice& device = level.devices[index];
    bounds_.push_back(sim::bounds(device.shapes));
    if (is_solid_device(device.role)) {
      for (const Polygon& shape : device.shapes) {
        parts_.push_back({{shape, device.surface, device.speed}, index});
      }
    } else {
      areas_.push_back(index);
      area_bounds.push_back(bounds_.back());
    }
    for (const std::uint32_t target : device.targets) switches_.at(target).push_back(index);
    if (device.role == Role::pickup) kinds.insert(device.kind);
    concerns_bodies_ = concerns_bodies_ || device.role == Role::wind || device.hold;
  }
  area_index_ = BoxIndex(area_bounds);
  pickup_kinds_.assign(kinds.begin(), kinds.end());
  if (!level.joints.empty()) index_joints(level);
}

void DeviceIndex::index_joints(const Level& level) {
  const std::size_t ids = max_players + level.crates.size();
  leaders_.resize(ids);
  groups_.resize(ids);
  joints_.resize(ids);
  std::iota(leaders_.begin(), leaders_.end(), 0);
  for (std::uint32_t index = 0; index < level.joints.size(); ++index) {
    const LevelJoint& joint = level.joints[index];
    joints_.at(joint.first).push_back(index);
    if (joint.second == no_body) continue;
    joints_.at(joint.second).push_back(index);
    const auto [kept, merged] = std::minmax({leaders_[joint.first], leaders_[joint.second]});
    std::ranges::replace(leaders_, merged, kept);
  }
  for (std::size_t id = 0; id < ids; ++id) {
    if (!joints_[id].empty()) groups_[leaders_[id]].push_back(static_cast<BodyId>(id));
  }
}

std::optional<std::size_t> DeviceIndex::find_kind(std::string_view kind) const {
  const auto found = std::ranges::lower_bound(pickup_kinds_, kind);
  if (found == pickup_kinds_.end() || *found != kind) return std::nullopt;
  return found - pickup_kinds_.begin();
}

std::span<const BodyId> DeviceIndex::group_of(BodyId id) const {
  return id < leaders_.size() ? groups_[leaders_[id]] : std::span<const BodyId>();
}

std::span<const std::uint32_t> DeviceIndex::joints_of(BodyId id) const {
  return id < joints_.size() ? joints_[id] : std::span<const std::uint32_t>();
}

}  // namespace seamless::sim
