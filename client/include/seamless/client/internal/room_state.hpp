#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/protocol/message.hpp>

namespace seamless::client {

/// What a room's messages add up to, whether they come from a server or from a replay.
struct RoomState {
  protocol::Welcome welcome;
  /// Empty until the first.
  std::optional<protocol::Stage> stage;
  /// Ascending by id.
  std::vector<sim::Player> players;
  std::map<std::string, std::string, std::less<>> published;
  /// The players whose settings are not the stage's.
  std::map<sim::PlayerId, sim::PlayerSettings> tuned;

  void apply(const protocol::Message& message);
  /// What is published under `key`, or empty.
  std::string_view value_of(std::string_view key) const;
};

}  // namespace seamless::client
