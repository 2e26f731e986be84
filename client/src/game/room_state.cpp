#include <algorithm>

#include <seamless/client/internal/room_state.hpp>

namespace seamless::client {
namespace {

void take_in(RoomState& room, const protocol::Welcome& welcome) { room.welcome = welcome; }

void take_in(RoomState& room, const protocol::Stage& stage) {
  room.stage = stage;
  room.tuned.clear();
  if (!stage.new_match) return;
  room.players.clear();
  room.published.clear();
}

void take_in(RoomState& room, const sim::PlayerLeft& left) {
  std::erase_if(room.players, [&](const sim::Player& player) { return player.id == left.id; });
  room.tuned.erase(left.id);
}

void take_in(RoomState& room, const sim::PlayerJoined& joined) {
  const auto place = std::ranges::lower_bound(room.players, joined.player.id, {}, &sim::Player::id);
  if (place != room.players.end() && place->id == joined.player.id) {
    *place = joined.player;
  } else {
    room.players.insert(place, joined.player);
  }
}

void take_in(RoomState& room, const sim::PlayerTuned& tuned) {
  room.tuned[tuned.id] = tuned.settings;
}

void take_in(RoomState& room, const sim::StatePublished& state) {
  if (state.value.empty()) {
    room.published.erase(state.key);
  } else {
    room.published[state.key] = state.value;
  }
}

/// The rest tell of a moment and leave nothing behind.
void take_in(RoomState& /*room*/, const auto& /*message*/) {}

}  // namespace

void RoomState::apply(const protocol::Message& message) {
  std::visit([this](const auto& content) { take_in(*this, content); }, message);
}

std::string_view RoomState::value_of(std::string_view key) const {
  const auto found = published.find(key);
  return found != published.end() ? found->second : std::string_view();
}

}  // namespace seamless::client
