#include "core/gate/lobby.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/gate/codes.hpp"

namespace seamless::server {
namespace {

using protocol::Leave;
using protocol::Reason;

/// How far the player's rating is from the room's. Nothing if that is too far as yet.
std::optional<double> rating_gap(const RoomEntry& room, const PlayRequest& request,
                                 const Limits& limits, protocol::Time now) {
  if (request.rating.has_value() != (room.ratings > 0)) return std::nullopt;
  const double gap = request.rating ? std::abs(*request.rating - room.rating) : 0;
  const double waited_s = protocol::to_seconds(now - room.waiting_since);
  if (gap > limits.rating_window + limits.rating_window_per_s * waited_s) return std::nullopt;
  return gap;
}

/// The nearest in rating, and of those the oldest.
RoomEntry* best_waiting_room(Directory& directory, const Game& game, const PlayRequest& request,
                             protocol::Time now) {
  RoomEntry* best = nullptr;
  double least_gap = HUGE_VAL;
  for (RoomEntry* room : directory.vacancies()) {
    if (!room->is_listed() || room->openness.is_started || room->game != game.mode.name ||
        room->free_seats() < request.party ||
        (!request.level.empty() && request.level != room->level)) {
      continue;
    }
    const auto gap = rating_gap(*room, request, directory.options().limits, now);
    if (!gap || *gap >= least_gap) continue;
    least_gap = *gap;
    best = room;
  }
  return best;
}

Outcome<RoomEntry*> new_or_waiting_room(Directory& directory, const PlayRequest& request,
                                        protocol::Time now) {
  const SharedGame game = directory.game_named(request.game);
  if (!game) return directory.unknown_game();
  const bool is_private = request.is_private || (!request.level.empty() &&
                                                 !sim::level_named(game->levels, request.level));
  const std::size_t size =
      request.setup.size > 0 ? request.setup.size : room_size_of(*game, directory.options().limits);
  if (request.party > size) {
    return Leave{Reason::bad_setup, fmt::format("A party can be of {} at most.", size)};
  }
  if (!is_private) {
    if (RoomEntry* room = best_waiting_room(directory, *game, request, now)) return room;
  }
  if (!request.may_open) return Leave{Reason::unknown_room};

  RoomWish wish{.level = request.level, .game = request.game, .code = request.new_code};
  wish.setup = is_private ? request.setup : protocol::RoomSetup{};
  wish.setup.is_public = !is_private;
  // On an open server, whoever knows a room's name can walk in.
  if (is_private) wish.name = "private-" + make_code() + make_code();
  return directory.open(wish, now);
}

Outcome<RoomEntry*> choose_room(Directory& directory, const PlayRequest& request,
                                protocol::Time now) {
  if (request.code.empty() && request.room.empty()) {
    return new_or_waiting_room(directory, request, now);
  }
  const bool has_code = !request.code.empty();
  RoomEntry* room =
      has_code ? directory.find_by_code(normal_code(request.code)) : directory.find(request.room);
  if (has_code && room == nullptr) return Leave{Reason::unknown_code};
  if (!has_code && (room == nullptr || !room->is_listed())) return Leave{Reason::unknown_room};
  if (room->phase != RoomEntry::Phase::running) return NotYet{};
  return room;
}

/// The holds that the room has once it has taken the request.
Outcome<std::vector<Hold>> holds_with(const RoomEntry& room, const PlayRequest& request, Hold own,
                                      const Limits& limits) {
  const std::string& account = request.player.account;
  std::vector<Hold> holds = room.holds;
  const auto count = [&holds](Hold::Place place) -> std::size_t {
    return std::ranges::count(holds, place, &Hold::place);
  };
  // To ask again takes no second seat, and one of a party takes a seat that was held for it.
  const std::size_t returned = std::erase_if(
      holds, [&](const Hold& hold) { return !account.empty() && hold.player.account == account; });
  if (request.spectate) {
    own.place = Hold::Place::spectator;
  } else if (!account.empty() && std::ranges::count(room.members, account, &Member::identity) > 0) {
    own.place = Hold::Place::own_seat;
  } else if (room.openness.is_locked) {
    return Leave{Reason::room_locked};
  } else if (!request.code.empty() && request.party == 1 && returned == 0) {
    const auto unclaimed = std::ranges::find_if(holds, [](const Hold& hold) { return !hold.pass; });
    if (unclaimed != holds.end()) holds.erase(unclaimed);
  }
  holds.insert(holds.end(), request.party - 1, {.until = own.until});
  holds.push_back(std::move(own));
  if (room.players() + count(Hold::Place::seat) > room.size ||
      room.spectators() + count(Hold::Place::spectator) > limits.spectators_per_room) {
    return Leave{Reason::room_full};
  }
  return holds;
}

}  // namespace

Outcome<HeldSeat> hold_seats(Directory& directory, const PlayRequest& request, protocol::Time now) {
  const Limits& limits = directory.options().limits;
  if (directory.is_paused()) return NotYet{};
  if (directory.client_count() + request.party > limits.max_clients)
    return Leave{Reason::server_full};
  const Outcome<RoomEntry*> choice = choose_room(directory, request, now);
  if (const auto* refusal = std::get_if<Leave>(&choice)) return *refusal;
  if (std::holds_alternative<NotYet>(choice)) return NotYet{};
  RoomEntry& room = *std::get<RoomEntry*>(choice);

  const auto pass = protocol::Pass::random();
  auto holds =
      holds_with(room, request,
                 {.player = request.player, .pass = pass, .until = now + limits.seat_hold}, limits);
  if (const auto* refusal = std::get_if<Leave>(&holds)) return *refusal;
  directory.change(room, [&] {
    room.holds = std::get<std::vector<Hold>>(std::move(holds));
    // Those who come by a code or from the list chose the room, and do not change whom it suits.
    if (!request.rating || !request.code.empty() || !request.room.empty()) return;
    room.ratings += request.party;
    room.rating += (*request.rating - room.rating) * static_cast<double>(request.party) /
                   static_cast<double>(std::min(room.ratings, room.size));
  });
  return HeldSeat{pass, room.summary()};
}

}  // namespace seamless::server
