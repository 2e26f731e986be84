#include "core/gate/directory.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "core/gate/codes.hpp"
#include "core/gate/room_game.hpp"

namespace seamless::server {
namespace {

using protocol::Leave;
using protocol::Reason;

constexpr std::size_t max_failures = 16;
constexpr std::size_t max_failure_bytes = 2048;

}  // namespace

Directory::Directory(const HostOptions& options, std::size_t shards, PostOrder post)
    : options_(options),
      placement_(shards, options.limits.max_shard_load),
      post_(std::move(post)) {}

Outcome<RoomEntry*> Directory::open(RoomWish wish, protocol::Time now) {
  if (is_paused_) return NotYet{};
  if (!is_opening_) return Leave{Reason::draining};
  const SharedGame game = game_named(wish.game);
  if (!game) return unknown_game();
  const bool is_stored = !wish.level.empty() && !sim::level_named(game->levels, wish.level);
  if (is_stored && wish.setup.levels.empty()) wish.setup.levels = {wish.level};
  const Outcome<SharedGame> own = game_for(game, wish.setup, {}, options_);
  if (const auto* refusal = std::get_if<Leave>(&own)) return *refusal;
  if (std::holds_alternative<NotYet>(own)) return NotYet{};
  const auto& playing = std::get<SharedGame>(own);
  const sim::SharedLevel level =
      wish.level.empty() ? playing->levels.front() : sim::level_named(playing->levels, wish.level);
  if (!level) return unknown_level(*playing);
  if (rooms_.size() >= options_.limits.max_rooms) return Leave{Reason::server_full};
  if (!placement_.least_loaded()) return Leave{Reason::overloaded};

  RoomEntry entry{
      {.name = wish.name,
       .is_named = !wish.name.empty(),
       .code = wish.code,
       .game = game->mode.name,
       .setup = wish.setup,
       .size = wish.setup.size > 0 ? wish.setup.size : room_size_of(*game, options_.limits)}};
  entry.playing = playing;
  RoomEntry& room = enter(std::move(entry), now);
  start(room, level);
  return &room;
}

RoomEntry& Directory::enter(RoomEntry room, protocol::Time now) {
  room.id = next_room_++;
  while (room.name.empty() || !by_name_.emplace(room.name, room.id).second) {
    if (!room.name.empty()) room.id = next_room_++;
    room.name = "room-" + std::to_string(room.id);
  }
  while (room.code.empty() || !by_code_.emplace(room.code, room.id).second) room.code = make_code();
  if (room.key == 0) room.key = protocol::random_bytes<JournalKey>();
  room.shard = placement_.least_loaded().value_or(room.id % placement_.shard_count());
  placement_.add_room(room.shard);
  set_game(room, room.playing);
  room.waiting_since = now;
  room.reserved_until = now + options_.limits.empty_room_timeout;
  for (Hold& hold : room.holds) hold.until = now + options_.limits.seat_hold;
  index(room);
  if (options_.observers.room_opened) options_.observers.room_opened(room.name);
  return rooms_.emplace(room.id, std::move(room)).first->second;
}

void Directory::start(RoomEntry& room, sim::SharedLevel level,
                      std::shared_ptr<RebuiltMatch> rebuilt) {
  room.phase = RoomEntry::Phase::running;
  room.level = level->level.name;
  for (Member& member : room.members) {
    member.connection = placement_.take_connection(room.shard);
    member.serial = member.has_seat() ? next_serial() : 0;
  }
  post(room, OpenRoom{room.id, room.key, room.name, room.code, room.playing, std::move(level),
                      room.size, std::move(rebuilt), room.members});
  spdlog::debug("room {} opened on {}, shard {}", room.name, room.level, room.shard);
}

void Directory::set_game(RoomEntry& room, SharedGame playing) const {
  const SharedGame game = game_named(room.game);
  room.playing = std::move(playing);
  room.has_stored_level = std::ranges::any_of(room.setup.levels, [&](const std::string& name) {
    return !game || !sim::level_named(game->levels, name);
  });
}

void Directory::index(const RoomEntry& room) {
  for (const Member& member : room.members) {
    if (!member.identity.empty()) by_identity_[member.identity] = room.id;
  }
  visit_passes(room, [&](const protocol::Pass& pass) { by_pass_[pass.id()] = {pass, room.id}; });
  if (room.setup.is_public && room.free_seats() > 0) vacancies_.insert(room.id);
}

/// An identity or a pass may have gone on to another room since.
void Directory::unindex(const RoomEntry& room) {
  for (const Member& member : room.members) {
    const auto found = by_identity_.find(member.identity);
    if (found != by_identity_.end() && found->second == room.id) by_identity_.erase(found);
  }
  visit_passes(room, [&](const protocol::Pass& pass) {
    const PassPlace* place = find(pass.id());
    if (place != nullptr && place->room == room.id) by_pass_.erase(pass.id());
  });
  vacancies_.erase(room.id);
}

void Directory::handle(const Report& report, protocol::Time now) {
  std::visit(protocol::Overloaded{
                 [&](const ClientGone& gone) { release(gone); },
                 [&](const RoomEnded& ended) {
                   if (RoomEntry* room = find(ended.room)) forget(*room);
                   if (ended.failure) remember(*ended.failure);
                 },
                 [&](const RoomChanged& changed) { note(changed, now); },
                 [&](const MatchEnded& ended) { this->report(ended); },
                 [&](const ShardLoad& load) { placement_.update(load); },
                 [&](const RoomCosts& costs) {
                   for (const auto& [id, cost] : costs.rooms) {
                     if (RoomEntry* room = find(id)) room->cost = cost;
                   }
                 },
                 [&](const JournalEntries& journals) {
                   for (const JournalEntry& entry : journals.entries) {
                     if (const RoomEntry* room = find(entry.room)) journals_.add(*room, entry);
                   }
                 },
                 [](const Frozen&) {},
             },
             report);
}

void Directory::release(const ClientGone& gone) {
  placement_.release(gone.connection);
  RoomEntry* room = find(gone.room);
  if (room == nullptr) return;
  // A place that was taken over has another connection by now, and stays.
  const auto member = std::ranges::find(room->members, gone.connection, &Member::connection);
  if (member != room->members.end()) change(*room, [&] { room->members.erase(member); });
  close_if_unused(*room);
}

void Directory::note(const RoomChanged& changed, protocol::Time now) {
  RoomEntry* room = find(changed.room);
  if (room == nullptr) return;
  if (room->openness.is_started && !changed.openness.is_started) room->waiting_since = now;
  room->level = changed.level;
  room->openness = changed.openness;
}

void Directory::report(MatchEnded ended) {
  if (const RoomEntry* room = find(ended.room)) ended.report.setup = room->setup;
  if (options_.observers.match_ended) options_.observers.match_ended(ended.report);
}

void Directory::remember(RoomFailure failure) {
  if (failure.detail.size() > max_failure_bytes) failure.detail.resize(max_failure_bytes);
  if (failures_.size() == max_failures) failures_.pop_back();
  failures_.insert(failures_.begin(), std::move(failure));
}

void Directory::close_if_unused(RoomEntry& room) {
  if (room.players() > 0 || room.held(Hold::Place::seat) > 0) return;
  if (room.drain_deadline) {
    close(room, Reason::shutdown);
  } else if (!room.is_reserved) {
    close(room, Reason::room_closed);
  }
}

void Directory::close(RoomEntry& room, Reason reason) {
  post(room, CloseRoom{room.id, reason});
  forget(room);
}

void Directory::close_all() {
  while (!rooms_.empty()) close(rooms_.begin()->second, Reason::shutdown);
}

void Directory::forget(RoomEntry& room) {
  const RoomEntry gone = std::move(rooms_.extract(room.id).mapped());
  unindex(gone);
  by_name_.erase(gone.name);
  by_code_.erase(gone.code);
  journals_.forget(gone);
  placement_.remove_room(gone.shard);
  spdlog::debug("room {} closed", gone.name);
  if (options_.observers.room_closed) options_.observers.room_closed(gone.name);
}

void Directory::sweep(protocol::Time now) {
  placement_.sweep();
  const auto is_over = [now](const Hold& hold) { return hold.until <= now; };
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    RoomEntry& room = (next++)->second;
    if (room.phase != RoomEntry::Phase::running) continue;
    if (std::ranges::any_of(room.holds, is_over)) {
      change(room, [&] { std::erase_if(room.holds, is_over); });
    }
    room.is_reserved &= now < room.reserved_until;
    const bool is_drained = room.drain_deadline && now >= *room.drain_deadline;
    is_drained ? close(room, Reason::shutdown) : close_if_unused(room);
  }
}

Outcome<RoomSummary> Directory::create_room(const RoomWish& wish, protocol::Time now) {
  if (!protocol::is_valid_name(wish.name)) return Leave{Reason::bad_request};
  if (const RoomEntry* room = find(wish.name)) return room->summary();
  const Outcome<RoomEntry*> opened = open(wish, now);
  if (const auto* refusal = std::get_if<Leave>(&opened)) return *refusal;
  if (std::holds_alternative<NotYet>(opened)) return NotYet{};
  RoomEntry& room = *std::get<RoomEntry*>(opened);
  room.is_reserved = true;
  return room.summary();
}

std::optional<RoomSummary> Directory::close_room(const RoomKey& key) {
  const std::optional<Place> place = locate(key);
  if (!place) return std::nullopt;
  close(rooms_.at(place->room), Reason::room_closed);
  return place->summary;
}

bool Directory::kick(const std::string& room_name, sim::PlayerId player) {
  const RoomEntry* room = find(room_name);
  if (room == nullptr) return false;
  const auto has_that_seat = [&](const Member& each) { return each.player.id == player; };
  const auto member = std::ranges::find_if(room->members, has_that_seat);
  return member != room->members.end() && member->has_seat() && kick(member->serial);
}

std::optional<PlayerSummary> Directory::kick(PlayerSerial serial) {
  for (const auto& [id, room] : rooms_) {
    if (room.phase != RoomEntry::Phase::running) continue;
    for (const Member& member : room.members) {
      if (!member.has_seat() || member.serial != serial) continue;
      post(room, Evict{member.connection, Reason::kicked});
      return PlayerSummary{member.player, serial, id, room.name};
    }
  }
  return std::nullopt;
}

void Directory::renew_game(const SharedGame& game, Renewal renewal) {
  for (SharedGame& known : games_) {
    if (known->mode.name == game->mode.name) known = game;
  }
  if (renewal == Renewal::new_rooms) return;
  for (auto& [id, room] : rooms_) {
    if (room.game != game->mode.name || !room.playing) continue;
    // A room whose set-up no longer suits the game plays on with what it has.
    const Outcome<SharedGame> own = game_for(game, room.setup, room.playing->levels, options_);
    if (!std::holds_alternative<SharedGame>(own)) continue;
    set_game(room, std::get<SharedGame>(own));
    post(room, RenewGame{id, room.playing, renewal == Renewal::at_once});
  }
}

void Directory::drain(protocol::Time deadline) {
  stop_opening();
  for (auto& [id, room] : rooms_) drain(room, deadline);
}

void Directory::drain(RoomEntry& room, protocol::Time deadline) {
  if (room.drain_deadline && *room.drain_deadline <= deadline) return;
  room.drain_deadline = deadline;
  post(room, Drain{room.id, deadline});
}

std::vector<RoomSummary> Directory::rooms() const {
  std::vector<RoomSummary> summaries;
  summaries.reserve(rooms_.size());
  for (const auto& [name, id] : by_name_) {
    const RoomEntry& room = rooms_.at(id);
    if (room.phase != RoomEntry::Phase::arriving) summaries.push_back(room.summary());
  }
  return summaries;
}

std::vector<PlayerSummary> Directory::players() const {
  std::vector<PlayerSummary> summaries;
  for (const auto& [id, room] : rooms_) {
    if (room.phase == RoomEntry::Phase::arriving) continue;
    const std::size_t first = summaries.size();
    for (const Member& member : room.members) {
      if (member.has_seat()) summaries.push_back({member.player, member.serial, id, room.name});
    }
    std::ranges::sort(std::span(summaries).subspan(first), {},
                      [](const PlayerSummary& each) { return each.player.id; });
  }
  return summaries;
}

std::optional<Directory::Place> Directory::locate(const RoomKey& key) const {
  const auto* name = std::get_if<std::string>(&key);
  if (name != nullptr && !by_name_.contains(*name)) return std::nullopt;
  const auto found = rooms_.find(name != nullptr ? by_name_.at(*name) : std::get<RoomId>(key));
  if (found == rooms_.end() || found->second.phase == RoomEntry::Phase::arriving) {
    return std::nullopt;
  }
  return Place{found->first, found->second.summary()};
}

bool Directory::is_full() const {
  return rooms_.size() >= options_.limits.max_rooms ||
         client_count() >= options_.limits.max_clients || !placement_.least_loaded();
}

RoomEntry* Directory::find(RoomId id) {
  const auto found = rooms_.find(id);
  return found != rooms_.end() ? &found->second : nullptr;
}

RoomEntry* Directory::find(const std::string& name) { return find_in(by_name_, name); }
RoomEntry* Directory::find_by_code(const std::string& code) { return find_in(by_code_, code); }

RoomEntry* Directory::find_by_identity(const std::string& identity) {
  return find_in(by_identity_, identity);
}

RoomEntry* Directory::find_in(const std::map<std::string, RoomId>& index, const std::string& key) {
  const auto found = index.find(key);
  return found != index.end() ? find(found->second) : nullptr;
}

Directory::PassPlace* Directory::find(const protocol::Pass::Id& id) {
  const auto found = by_pass_.find(id);
  return found != by_pass_.end() ? &found->second : nullptr;
}

SharedGame Directory::game_named(const std::string& name) const {
  const auto found = std::ranges::find_if(
      games_, [&](const SharedGame& game) { return name.empty() || game->mode.name == name; });
  return found != games_.end() ? *found : nullptr;
}

Leave Directory::unknown_game() const {
  std::vector<std::string> names;
  for (const SharedGame& game : games_) names.push_back(game->mode.name);
  return refusal_listing(Reason::unknown_game, names);
}

std::vector<RoomEntry*> Directory::vacancies() {
  std::vector<RoomEntry*> vacant;
  for (const RoomId id : vacancies_) {
    RoomEntry& room = rooms_.at(id);
    const bool runs_well = room.phase == RoomEntry::Phase::running && !room.cost.is_slow &&
                           !placement_.is_stalled(room.shard) && !room.drain_deadline;
    if (is_opening_ && runs_well && !room.openness.is_locked) vacant.push_back(&room);
  }
  return vacant;
}

}  // namespace seamless::server
