#include "sim/level/scenery.hpp"

#include <utility>

#include "sim/level/device_window.hpp"

namespace seamless::sim {

Scenery::Scenery(SharedLevel level, int tick_rate, Tick first_tick)
    : tick(first_tick),
      compiled_(std::move(level)),
      fixed_pieces_(static_cast<std::uint32_t>(compiled_->level.terrain.size())),
      platforms_(compiled_->level.platforms, tick_rate),
      moving_hazards_(compiled_->level.moving_hazards, tick_rate) {
  found_.reserve(64);
  for (const LevelDevice& device : compiled_->level.devices) {
    active_.push_back(starts_active(device));
  }
}

std::span<const std::uint32_t> Scenery::pieces_in(const Box& area) {
  compiled_->terrain_index.query(area, found_);
  if (!found_.empty() && found_.back() >= fixed_pieces_) {
    std::erase_if(found_, [this](std::uint32_t index) { return !has_piece(index); });
  }
  return found_;
}

std::span<const std::uint32_t> Scenery::zones_in(const Box& area) {
  compiled_->zone_index.query(area, found_);
  return found_;
}

std::span<const std::uint32_t> Scenery::device_areas_in(const Box& area) {
  if (active_.empty()) return {};
  compiled_->devices.area_index().query(area, found_);
  for (std::uint32_t& index : found_) index = compiled_->devices.areas()[index];
  return found_;
}

void Scenery::set_active(std::uint32_t device, bool active) {
  active_[device] = active;
  if (is_solid_device(level().devices[device].role)) ++revision_;
}

}  // namespace seamless::sim
