#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/character/character.hpp"
#include "sim/collision/placement.hpp"
#include "sim/core/event_log.hpp"
#include "sim/dynamics/dynamics.hpp"
#include "sim/world/devices.hpp"

namespace seamless::sim {

/// What players and things do to devices.
class DeviceTriggers {
 public:
  DeviceTriggers(Devices& devices, FieldTable& fields, const ThingStore& things, Scenery& scenery,
                 const FreeBodies& bodies, Placement& placement, EventLog& events, int tick_rate)
      : devices_(devices),
        fields_(fields),
        things_(things),
        scenery_(scenery),
        bodies_(bodies),
        placement_(placement),
        events_(events),
        tick_rate_(tick_rate) {}

  /// A client can only guess what other players do, so theirs is left to the server to report.
  void act_only_for(PlayerId player) { only_player_ = player; }

  /// Before a step: breaks what a dash is about to hit, so that the dash goes on through it.
  void notice_dashes(std::span<const Character> players);
  /// After a step.
  void notice_moves(std::span<Character> characters, std::span<const Move> moves);

 private:
  bool acts(BodyId id) const;
  Tick after(float seconds, Tick start) const;
  Tick back_after(float seconds, Tick start) const;
  FieldKey carried_key(PlayerId player, const LevelDevice& device) const;
  bool may_press(const Thing& thing, const LevelDevice& device) const;
  bool holds(const Thing& thing, std::uint32_t device) const;
  std::optional<BodyId> find_holder(std::uint32_t device,
                                    std::span<const Character> characters) const;

  void notice_character(Character& character);
  void notice_floor(const Thing& player, const Vicinity::Entry& piece);
  void take(const Thing& player, std::uint32_t pickup);
  void press(const Thing& thing, std::uint32_t device, bool has_just_entered);
  void release_switches(std::span<const Character> characters);

  Devices& devices_;
  FieldTable& fields_;
  const ThingStore& things_;
  Scenery& scenery_;
  const FreeBodies& bodies_;
  Placement& placement_;
  EventLog& events_;
  int tick_rate_;
  std::optional<PlayerId> only_player_;
};

}  // namespace seamless::sim
