#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/navigation/sim_names.hpp>

#include "sim/core/thing.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::navigation {

/// The player at one tick.
struct Pose {
  Tick tick = 0;
  Thing body;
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

  friend bool operator==(const Place&, const Place&) = default;
};

struct PlaceHash {
  std::size_t operator()(const Place& place) const;
};

/// A race is run in legs: leg N ends at checkpoint N, and the last one at any goal.
using Leg = std::uint32_t;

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

  /// In ticks. Zero for a platform that stands still.
  double period(std::size_t platform) const { return movers_[platform].period; }
  Vec2 offset(std::size_t platform, Tick tick) const;
  /// Those that move, and at some time come near a player on `path`.
  std::vector<std::uint32_t> platforms_near(std::span<const Vec2> path) const;
  /// Whether one of them is near a player who follows `path` from the tick after `start`.
  bool meets(std::span<const std::uint32_t> platforms, std::span<const Vec2> path,
             Tick start) const;

 private:
  struct Mover {
    Box bounds;
    double period = 0;
  };

  /// A player's box, and a little more.
  Box reach(Vec2 centre) const;
  std::optional<std::uint32_t> platform_under(const Pose& pose) const;

  SharedLevel level_;
  Settings settings_;
  /// Indices into the level's zones, by leg.
  std::vector<std::uint32_t> targets_;
  std::vector<Mover> movers_;
  /// Over all the room that each platform sweeps.
  BoxIndex sweeps_;
};

/// The leg that a player is on after it has touched the ends of `touched`, in that order.
Leg leg_after(Leg leg, std::span<const Leg> touched);

}  // namespace seamless::navigation
