#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <seamless/sim/settings.hpp>

namespace seamless::protocol {

/// What a room has of its own for as long as it lasts. Whatever is empty or zero is its game's.
struct RoomSetup {
  /// In the order of play.
  std::vector<std::string> levels;
  std::size_t size = 0;
  /// The game's, without its name before them.
  sim::SettingChanges options;
  sim::SettingChanges settings;
  /// Strangers may be sent to it, and the lobby lists it.
  bool is_public = false;

  friend bool operator==(const RoomSetup&, const RoomSetup&) = default;
};

}  // namespace seamless::protocol
