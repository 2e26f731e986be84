#include "lobby/seating.hpp"

#include <algorithm>
#include <tuple>

namespace seamless::server::lobby {

Json seat(Service& service, const PlayRequest& request) {
  const Outcome<HeldSeat> outcome = patiently([&] {
    Outcome<HeldSeat> held;
    service.runtime().on_gate([&](Gate& gate) {
      held = hold_seats(gate.directory(), request, protocol::Time::clock::now());
    });
    return held;
  });
  if (const auto* refusal = std::get_if<protocol::Leave>(&outcome)) throw error_for(*refusal);
  const auto& [pass, room] = std::get<HeldSeat>(outcome);
  return {{"ticket", protocol::format_ticket(pass.ticket())},
          {"code", room.code},
          {"room", room.name},
          {"game", room.game},
          {"level", room.level},
          {"private", !room.setup.is_public},
          {"held_s", protocol::to_seconds(service.options().limits.seat_hold)}};
}

Json list_rooms(Service& service, const std::string& game) {
  constexpr std::size_t most_listed = 100;
  std::vector<RoomSummary> rooms = service.runtime().rooms();
  std::erase_if(rooms, [&](const RoomSummary& room) {
    return !room.is_listed || (!game.empty() && room.game != game);
  });
  const auto taken = [](const RoomSummary& room) { return room.players + room.held; };
  std::ranges::sort(rooms, {}, [&](const RoomSummary& room) {
    return std::tuple(room.openness.is_locked || taken(room) >= room.capacity,
                      room.openness.is_started, room.id);
  });
  Json listed = Json::array();
  for (const RoomSummary& room : std::span(rooms).first(std::min(rooms.size(), most_listed))) {
    listed.push_back({{"room", room.name},
                      {"game", room.game},
                      {"level", room.level},
                      {"players", taken(room)},
                      {"size", room.capacity},
                      {"started", room.openness.is_started},
                      {"locked", room.openness.is_locked}});
  }
  return {{"version", 1}, {"rooms", std::move(listed)}};
}

}  // namespace seamless::server::lobby
