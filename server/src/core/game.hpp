#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <seamless/protocol/payload.hpp>
#include <seamless/protocol/room_setup.hpp>
#include <seamless/sim/rules.hpp>

#include "sim/level/compiled_level.hpp"

namespace seamless::server {

/// A mode as this server offers it. It never changes: a reload makes another.
struct Game {
  sim::Mode mode;
  /// In the order of play. Never empty.
  sim::Playlist levels;
  /// The command line's, checked beforehand with `sim::check_settings`.
  sim::SettingChanges settings;
  /// In place of `Limits::room_size`.
  std::optional<std::size_t> room_size;
  /// The folder of images that it offers to browsers. Empty for none.
  std::filesystem::path art{};
};
using SharedGame = std::shared_ptr<const Game>;

/// The first is the default. All have the same tick and snapshot rates.
using Games = std::vector<SharedGame>;

/// Which matches get a game that has been loaded again.
enum class Renewal : std::uint8_t { new_rooms, new_matches, at_once };

/// An empty name or code is made up. An empty game is the default, and an empty level the first.
struct RoomWish {
  std::string name;
  std::string level{};
  std::string game{};
  protocol::RoomSetup setup{};
  std::string code{};
};

/// A level that belongs to no game, such as a player's. Null, and not loading, if there is none.
struct StoredLevel {
  sim::SharedLevel level;
  bool is_loading = false;
};

/// The answer has to wait for a level to load or for a room to move. Ask again in a moment.
struct NotYet {};

template <typename Value>
using Outcome = std::variant<Value, protocol::Leave, NotYet>;

}  // namespace seamless::server
