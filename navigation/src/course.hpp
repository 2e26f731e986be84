#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/navigation/sim_names.hpp>

#include "locks.hpp"
#include "movers.hpp"
#include "sim/core/thing.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::navigation {

/// The player at one tick.
struct Pose {
  Tick tick = 0;
  Thing body;
  /// What it has done to devices, on top of what its rehearsal knows of them.
  std::vector<FieldChange> changes{};
  LockSet open = 0;
};

enum class Footing : std::uint8_t { air, ground, ladder, wall };
Footing footing_of(const Body& body);

/// Poses that are alike enough to count as one.
struct Place {
  static constexpr std::int32_t no_platform = -1;

  Footing footing = Footing::air;
  /// In cells, from the level's corner or from that of the platform that it rides.
  std::int32_t x = 0;
  std::int32_t y = 0;
  /// The velocity, in whole running speeds and in half jumping speeds.
  std::int32_t pace = 0;
  std::int32_t rise = 0;
  std::int32_t platform = no_platform;
  /// How far the platform is through its cycle.
  std::int32_t phase = 0;
  bool on_crumble = false;
  /// Where a gate, a crumble or a breakable is when it is solid.
  bool in_device = false;

  friend bool operator==(const Place&, const Place&) = default;
};

struct PlaceHash {
  std::size_t operator()(const Place& place) const;
};

/// A race is run in legs: leg N ends at checkpoint N, and the last one at any goal.
using Leg = std::uint32_t;

/// How far a player has come.
struct Progress {
  Leg leg = 0;
  LockSet open = 0;

  friend bool operator==(const Progress&, const Progress&) = default;
};

/// A level as the route search sees it.
class Course {
 public:
  Course(SharedLevel level, const Settings& settings);

  const SharedLevel& level() const { return level_; }
  const Settings& settings() const { return settings_; }
  int ticks(double seconds) const;

  /// Zero without a goal. A player on this leg has finished.
  Leg leg_count() const { return static_cast<Leg>(targets_.size()); }
  const Zone& target(Leg leg) const { return level_->level.zones[targets_[leg]]; }
  /// The leg that the event would end.
  std::optional<Leg> leg_ended_by(const Event& event) const;

  Place place_of(const Pose& pose) const;
  bool has_ladder_near(Vec2 position) const;

  /// Whether stopping there may end in a fall or a death.
  bool is_in_danger(const Pose& pose) const;
  /// Whether a floor nearby is gone or going, and will be back.
  bool has_floor_away(const Pose& pose, const FieldTable& fields) const;

  const Movers& movers() const { return movers_; }
  /// Those that at some time come near a player on `path`.
  std::vector<std::uint32_t> movers_near(std::span<const Vec2> path) const;
  /// Whether one of them is near a player who follows `path` from the tick after `start`.
  bool meets(std::span<const std::uint32_t> movers, std::span<const Vec2> path, Tick start) const;

  const Locks& locks() const { return locks_; }
  LockSet locks_near(std::span<const Vec2> path) const;
  /// The pose in a level whose devices are as drawn, but for the locks `open`, and for whatever the
  /// player must have broken or fallen through to be there.
  Pose with_open(LockSet open, const Pose& pose) const;

 private:
  /// A player's box, and a little more.
  Box reach(Vec2 centre) const;
  Box soles(const Pose& pose) const;
  /// The gates, crumbles and breakables there. Valid until this thread next asks.
  std::span<const std::uint32_t> solid_devices_in(const Box& area) const;
  std::span<const std::uint32_t> solid_devices_around(const Pose& pose) const;
  bool is_crumble(std::uint32_t device) const;

  SharedLevel level_;
  Settings settings_;
  /// Indices into the level's zones, by leg.
  std::vector<std::uint32_t> targets_;
  Movers movers_;
  Locks locks_;
  /// Over the parts of the level's solid devices.
  BoxIndex device_parts_;
};

/// The leg that a player is on after it has touched the ends of `touched`, in that order.
Leg leg_after(Leg leg, std::span<const Leg> touched);

}  // namespace seamless::navigation
