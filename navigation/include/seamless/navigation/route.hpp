// Finds the way through a level from its geometry and the movement settings alone, by trying
// button presses in a real World. docs/loadtest.md describes the method.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include <seamless/navigation/sim_names.hpp>

#include "sim/core/field_table.hpp"
#include "sim/core/thing.hpp"
#include "sim/level/compiled_level.hpp"

namespace seamless::navigation {

/// Some ten seconds of CPU, and enough for three times the largest bundled level.
constexpr std::int64_t max_search_steps = 6'000'000;

/// A sentence, if a search of everything within reach finds no way through the checkpoints to a
/// goal. Nothing for a level with no goal, nor if it runs out of its `max_steps` of simulation
/// or is told that it `is_late`.
std::optional<std::string> route_warning(const SharedLevel& level, const Settings& settings,
                                         std::int64_t max_steps = max_search_steps,
                                         const std::function<bool()>& is_late = {});

class RouteMap;

/// How far the goal is from each place that a player can reach. It never changes, so any number
/// of pilots and threads may share one.
using SharedRouteMap = std::shared_ptr<const RouteMap>;

/// Takes seconds. Null for a level with no goal. Of a very large level, or when asked to stop,
/// it maps only a part, and the way to the goal first.
SharedRouteMap map_routes(const SharedLevel& level, const Settings& settings,
                          const std::stop_token& stop = {});

/// Steers one player to the goal from wherever it finds itself, however late its news is.
class Pilot {
 public:
  /// With no `classes`, it knows the level's own things alone.
  Pilot(SharedRouteMap map, std::uint64_t seed, SharedClasses classes = {});
  Pilot(Pilot&& other) noexcept;
  Pilot& operator=(Pilot&& other) noexcept;
  ~Pilot();

  /// The room at `tick`, as the server had it. `others` may hold `self` too. `fields` must be the
  /// same table each time.
  void observe(Tick tick, const Thing& self, std::span<const Body> others,
               const FieldTable& fields);
  /// How many the server has counted.
  void set_checkpoints_taken(std::uint32_t count);
  /// For a tick after the one observed. What it answered for earlier ticks counts as pressed.
  Buttons buttons(Tick tick);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace seamless::navigation
