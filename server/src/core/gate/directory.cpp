#include "core/gate/directory.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include <seamless/protocol/versions.hpp>

#include "sim/rules/mode_scripts.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

using protocol::ConnectionId;
using protocol::Reason;

constexpr std::size_t max_failures = 16;
constexpr std::size_t max_failure_bytes = 2048;

std::string identity_of(const Applicant& applicant) {
  const protocol::ResumeKey& key = applicant.join.resume_key;
  if (!applicant.account.empty()) return applicant.account;
  return key == protocol::ResumeKey{} ? "" : std::string(key.begin(), key.end());
}

sim::SharedLevel level_of(const Game& game, const std::string& name) {
  return name.empty() ? game.levels.front() : sim::level_named(game.levels, name);
}

}  // namespace

Directory::Directory(const HostOptions& options, std::size_t shards, PostOrder post)
    : options_(options),
      placement_(shards, options.limits.max_shard_load),
      post_(std::move(post)) {}

std::variant<ConnectionId, protocol::Leave> Directory::admit(const Applicant& applicant) {
  const protocol::Join& join = applicant.join;
  if (!is_valid(join)) return refusal(Reason::bad_request, join);
  if (const auto connection = resume(applicant)) return *connection;
  if (client_count() >= options_.limits.max_clients) return refusal(Reason::server_full, join);

  const RoomOrRefusal choice = join.spectate ? room_to_watch(applicant) : room_to_play(applicant);
  if (const auto* reason = std::get_if<Reason>(&choice)) return refusal(*reason, join);
  Room& room = *std::get<Room*>(choice);
  if (!placement_.has_free_slot(room.shard)) {
    close_if_unused(room);
    return refusal(Reason::server_full, join);
  }
  if (join.spectate) return hand_over(room, sim::no_body, applicant);

  sim::PlayerId id = 0;
  while (room.seats.contains(id)) ++id;
  return hand_over(room, id, applicant);
}

std::optional<ConnectionId> Directory::resume(const Applicant& applicant) {
  const auto held = by_identity_.find(identity_of(applicant));
  if (held == by_identity_.end() || applicant.join.spectate) return std::nullopt;
  Room& room = rooms_.at(held->second.first);
  const bool same_room = applicant.join.room.empty() || applicant.join.room == room.name;
  if (!same_room || !placement_.has_free_slot(room.shard)) return std::nullopt;
  return hand_over(room, held->second.second, applicant);
}

Directory::RoomOrRefusal Directory::room_to_play(const Applicant& applicant) {
  const protocol::Join& join = applicant.join;
  if (Room* room = find(join.room)) {
    if (const auto reason = objection(applicant, *room)) return *reason;
    return room->seats.size() < room->size ? RoomOrRefusal(room) : Reason::room_full;
  }
  if (join.room.empty() && !draining_) {
    for (const RoomId id : vacancies_) {
      Room& room = rooms_.at(id);
      if (room.cost.is_slow || placement_.is_stalled(room.shard)) continue;
      if (suits(applicant, room)) return &room;
    }
  }
  const SharedGame game = game_named(join.game);
  if (!game || !level_of(*game, join.level)) return open({join.room, join.level, join.game}, false);
  for (const sim::SharedLevel& level : game->levels) {
    const std::string& name = level->level.name;
    if ((join.level.empty() || join.level == name) && can_play(applicant, join.game, name)) {
      return open({join.room, name, join.game}, join.room.empty());
    }
  }
  return Reason::wrong_version;
}

bool Directory::can_play(const Applicant& applicant, const std::string& game_name,
                         const std::string& level_name) const {
  if (applicant.version == protocol::protocol_version) return true;
  const Game& game = *game_named(game_name);
  const sim::SharedLevel level = level_of(game, level_name);
  if (!level) return true;
  const sim::Settings settings =
      sim::resolve_settings(game.mode, game.settings, level->level.settings);
  return protocol::dialect_of(applicant.version)
      .objection(
          {*level, settings.player, game.mode.classes, abilities_hash(game.mode).has_value()})
      .empty();
}

std::optional<Reason> Directory::objection(const Applicant& applicant, const Room& room) const {
  if (!applicant.join.game.empty() && applicant.join.game != room.game) return Reason::unknown_game;
  if (!can_play(applicant, room.game, room.level)) return Reason::wrong_version;
  return std::nullopt;
}

bool Directory::suits(const Applicant& applicant, const Room& room) const {
  const protocol::Join& join = applicant.join;
  return room.game == (join.game.empty() ? games_.front()->mode.name : join.game) &&
         (join.level.empty() || join.level == room.level) && !objection(applicant, room);
}

Directory::RoomOrRefusal Directory::room_to_watch(const Applicant& applicant) {
  const protocol::Join& join = applicant.join;
  const auto has_space = [&](const Room& room) {
    return room.spectators.size() < options_.limits.spectators_per_room;
  };
  if (Room* room = find(join.room)) {
    if (const auto reason = objection(applicant, *room)) return *reason;
    return has_space(*room) ? RoomOrRefusal(room) : Reason::room_full;
  }
  if (!game_named(join.game)) return Reason::unknown_game;
  if (!join.room.empty()) return Reason::unknown_room;
  for (auto& [id, room] : rooms_) {
    if (room.is_public && has_space(room) && suits(applicant, room)) return &room;
  }
  return Reason::unknown_room;
}

Directory::RoomOrRefusal Directory::open(const RoomWish& wish, bool is_public) {
  if (draining_) return Reason::draining;
  const SharedGame game = game_named(wish.game);
  if (!game) return Reason::unknown_game;
  const sim::SharedLevel level = level_of(*game, wish.level);
  if (!level) return Reason::unknown_level;
  if (rooms_.size() >= options_.limits.max_rooms) return Reason::server_full;
  const auto shard = placement_.least_loaded();
  if (!shard) return Reason::overloaded;

  Room room{.name = wish.name,
            .game = game->mode.name,
            .level = level->level.name,
            .size = room_size_of(*game, options_.limits),
            .shard = *shard,
            .is_public = is_public};
  do {
    room.id = next_room_++;
    if (wish.name.empty()) room.name = "room-" + std::to_string(room.id);
  } while (!by_name_.emplace(room.name, room.id).second);

  placement_.add_room(room.shard);
  post_(room.shard, OpenRoom{room.id, room.name, game, level, room.size});
  spdlog::debug("room {} opened on {}, shard {}", room.name, room.level, room.shard);
  if (options_.observers.room_opened) options_.observers.room_opened(room.name);
  return &rooms_.emplace(room.id, room).first->second;
}

ConnectionId Directory::hand_over(Room& room, sim::PlayerId id, const Applicant& applicant) {
  const ConnectionId connection = placement_.take_connection(room.shard);
  sim::Player player{id, applicant.join.name, applicant.account};
  PlayerSerial serial = 0;
  if (id == sim::no_body) {
    room.spectators.insert(connection);
  } else {
    const std::string identity = identity_of(applicant);
    // One player, one seat: it gives up any that it holds in another room.
    const auto held = by_identity_.find(identity);
    if (held != by_identity_.end() && held->second != std::pair(room.id, id)) {
      Seat& old = rooms_.at(held->second.first).seats.at(held->second.second);
      old.identity.clear();
      post_(shard_of(old.connection), Evict{old.connection, Reason::replaced});
    }
    if (!identity.empty()) by_identity_[identity] = {room.id, id};
    if (player.name.empty()) player.name = "Player " + std::to_string(id + 1);
    serial = room.seats.contains(id) ? room.seats.at(id).serial : next_player_++;
    room.seats[id] = {connection, identity, player, serial};
    room.is_reserved = false;
    update_vacancy(room);
  }
  post_(
      room.shard,
      Admit{room.id, connection, applicant.keys, applicant.route, player, serial, applicant.version,
            std::min(applicant.join.datagram_bytes, largest_datagram(applicant.route.transport))});
  return connection;
}

protocol::Leave Directory::refusal(Reason reason, const protocol::Join& join) const {
  protocol::Leave leave{reason};
  const auto list = [&leave](const std::string& name) {
    if (leave.detail.size() >= protocol::max_detail_bytes) return;
    leave.detail += (leave.detail.empty() ? "It has: " : ", ") + name;
  };
  if (reason == Reason::wrong_version) {
    leave.detail = "This room needs a newer game.";
  } else if (reason == Reason::unknown_level) {
    for (const sim::SharedLevel& level : game_named(join.game)->levels) list(level->level.name);
  } else if (reason == Reason::unknown_game && game_named(join.game)) {
    leave.detail = "Not in that room, which plays another.";
  } else if (reason == Reason::unknown_game) {
    for (const SharedGame& game : games_) list(game->mode.name);
  }
  return leave;
}

void Directory::handle(const Report& report) {
  std::visit(protocol::Overloaded{
                 [&](const ClientGone& gone) { release(gone); },
                 [&](const RoomEnded& ended) {
                   if (Room* room = find(ended.room)) forget(*room);
                   if (ended.failure) remember(*ended.failure);
                 },
                 [&](const LevelChanged& changed) {
                   if (Room* room = find(changed.room)) room->level = changed.level;
                 },
                 [&](const MatchReport& match) {
                   if (options_.observers.match_ended) options_.observers.match_ended(match);
                 },
                 [&](const ShardLoad& load) { placement_.update(load); },
                 [&](const RoomCosts& costs) {
                   for (const auto& [id, cost] : costs.rooms) {
                     if (Room* room = find(id)) room->cost = cost;
                   }
                 },
             },
             report);
}

void Directory::release(const ClientGone& gone) {
  placement_.release(gone.connection);
  Room* room = find(gone.room);
  if (room == nullptr) return;
  room->spectators.erase(gone.connection);
  // A seat that was taken over has another connection by now, and stays.
  const auto seat = std::ranges::find_if(
      room->seats, [&](const auto& entry) { return entry.second.connection == gone.connection; });
  if (seat != room->seats.end()) {
    by_identity_.erase(seat->second.identity);
    room->seats.erase(seat);
    update_vacancy(*room);
  }
  close_if_unused(*room);
}

void Directory::remember(RoomFailure failure) {
  if (failure.detail.size() > max_failure_bytes) failure.detail.resize(max_failure_bytes);
  if (failures_.size() == max_failures) failures_.pop_back();
  failures_.insert(failures_.begin(), std::move(failure));
}

void Directory::close_if_unused(Room& room) {
  if (!room.seats.empty()) return;
  if (draining_) {
    close(room, Reason::shutdown);
  } else if (!room.is_reserved) {
    close(room, Reason::room_closed);
  }
}

void Directory::close(Room& room, Reason reason) {
  post_(room.shard, CloseRoom{room.id, reason});
  forget(room);
}

void Directory::forget(Room& room) {
  const Room gone = std::move(rooms_.extract(room.id).mapped());
  for (const auto& [id, seat] : gone.seats) by_identity_.erase(seat.identity);
  by_name_.erase(gone.name);
  vacancies_.erase(gone.id);
  placement_.remove_room(gone.shard);
  spdlog::debug("room {} closed", gone.name);
  if (options_.observers.room_closed) options_.observers.room_closed(gone.name);
}

void Directory::update_vacancy(const Room& room) {
  if (room.is_public && room.seats.size() < room.size) {
    vacancies_.insert(room.id);
  } else {
    vacancies_.erase(room.id);
  }
}

void Directory::sweep(protocol::Time now) {
  placement_.sweep();
  while (!reservations_.empty() && (draining_ || reservations_.front().until <= now)) {
    Room* room = find(reservations_.front().room);
    reservations_.pop_front();
    if (room == nullptr) continue;
    room->is_reserved = false;
    close_if_unused(*room);
  }
}

std::variant<RoomSummary, Reason> Directory::create_room(const RoomWish& wish, protocol::Time now) {
  if (!protocol::is_valid_name(wish.name)) return Reason::bad_request;
  if (const Room* room = find(wish.name)) return summary(*room);
  const RoomOrRefusal opened = open(wish, false);
  if (const auto* reason = std::get_if<Reason>(&opened)) return *reason;
  Room& room = *std::get<Room*>(opened);
  room.is_reserved = true;
  reservations_.push_back({now + options_.limits.empty_room_timeout, room.id});
  return summary(room);
}

std::optional<RoomSummary> Directory::close_room(const RoomKey& key) {
  const std::optional<Place> place = locate(key);
  if (!place) return std::nullopt;
  close(rooms_.at(place->room), Reason::room_closed);
  return place->summary;
}

bool Directory::kick(const std::string& room_name, sim::PlayerId player) {
  const Room* room = find(room_name);
  if (room == nullptr || !room->seats.contains(player)) return false;
  post_(room->shard, Evict{room->seats.at(player).connection, Reason::kicked});
  return true;
}

std::optional<PlayerSummary> Directory::kick(PlayerSerial serial) {
  for (const auto& [room_id, room] : rooms_) {
    for (const auto& [id, seat] : room.seats) {
      if (seat.serial != serial) continue;
      post_(room.shard, Evict{seat.connection, Reason::kicked});
      return PlayerSummary{seat.player, serial, room_id, room.name};
    }
  }
  return std::nullopt;
}

void Directory::renew_game(const SharedGame& game, Renewal renewal) {
  for (SharedGame& known : games_) {
    if (known->mode.name == game->mode.name) known = game;
  }
  if (renewal == Renewal::new_rooms) return;
  for (std::size_t shard = 0; shard < placement_.shard_count(); ++shard) {
    post_(shard, RenewGame{game, renewal == Renewal::at_once});
  }
}

void Directory::drain(protocol::Time deadline) {
  draining_ = true;
  for (std::size_t shard = 0; shard < placement_.shard_count(); ++shard) {
    post_(shard, Drain{deadline});
  }
}

std::vector<RoomSummary> Directory::rooms() const {
  std::vector<RoomSummary> summaries;
  summaries.reserve(rooms_.size());
  for (const auto& [name, id] : by_name_) summaries.push_back(summary(rooms_.at(id)));
  return summaries;
}

std::vector<PlayerSummary> Directory::players() const {
  std::vector<PlayerSummary> summaries;
  for (const auto& [room_id, room] : rooms_) {
    for (const auto& [id, seat] : room.seats) {
      summaries.push_back({seat.player, seat.serial, room_id, room.name});
    }
  }
  return summaries;
}

std::optional<Directory::Place> Directory::locate(const RoomKey& key) const {
  const auto* name = std::get_if<std::string>(&key);
  if (name != nullptr && !by_name_.contains(*name)) return std::nullopt;
  const auto found = rooms_.find(name != nullptr ? by_name_.at(*name) : std::get<RoomId>(key));
  if (found == rooms_.end()) return std::nullopt;
  return Place{found->first, summary(found->second)};
}

bool Directory::is_full() const {
  return rooms_.size() >= options_.limits.max_rooms ||
         client_count() >= options_.limits.max_clients || !placement_.least_loaded();
}

Directory::Room* Directory::find(RoomId id) {
  const auto found = rooms_.find(id);
  return found != rooms_.end() ? &found->second : nullptr;
}

Directory::Room* Directory::find(const std::string& name) {
  const auto named = by_name_.find(name);
  return named != by_name_.end() ? find(named->second) : nullptr;
}

SharedGame Directory::game_named(const std::string& name) const {
  const auto found = std::ranges::find_if(
      games_, [&](const SharedGame& game) { return name.empty() || game->mode.name == name; });
  return found != games_.end() ? *found : nullptr;
}

RoomSummary Directory::summary(const Room& room) const {
  return {room.id,   room.name, room.level, room.shard, room.seats.size(), room.spectators.size(),
          room.size, room.cost, room.game};
}

}  // namespace seamless::server
