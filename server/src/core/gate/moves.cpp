#include "core/gate/moves.hpp"

#include <algorithm>
#include <utility>

#include "core/gate/room_game.hpp"

namespace seamless::server {
namespace {

/// In place of the one of its name, if there is one.
void put_level(sim::Playlist& levels, const sim::SharedLevel& level) {
  const auto name_of = [](const sim::SharedLevel& each) {
    return std::string_view(each->level.name);
  };
  if (const auto same = std::ranges::find(levels, name_of(level), name_of); same != levels.end()) {
    *same = level;
  } else {
    levels.push_back(level);
  }
}

}  // namespace

std::string Moves::objection(const RoomEntry& room, bool to_web) const {
  if (room.phase == RoomEntry::Phase::arriving) return "it is still on its way here";
  if (!directory_.options().keeps_journals) return "this server keeps no journals";
  if (std::string why = directory_.journals().why_lost(room.id); !why.empty()) return why;
  for (const Member& member : room.members) {
    if (!member.pass) return "it has a client that cannot follow it, such as one of wire version 1";
    if (member.transport != Transport::udp && !to_web) {
      return "it has a player in a browser, and the target has no --web";
    }
  }
  return {};
}

void Moves::freeze(RoomEntry& room, std::uint64_t move) {
  room.phase = RoomEntry::Phase::frozen;
  room.moved = {.move = move};
  directory_.post(room, Freeze{room.id, move});
}

void Moves::note(const Frozen& frozen) {
  const RoomEntry* room = directory_.find(frozen.room);
  if (room != nullptr && room->moved.move == frozen.move) frozen_[room->id] = frozen.state;
}

const RoomState* Moves::frozen(RoomId room) const {
  const auto found = frozen_.find(room);
  return found != frozen_.end() ? &found->second : nullptr;
}

void Moves::thaw(RoomEntry& room) {
  frozen_.erase(room.id);
  room.phase = RoomEntry::Phase::running;
  directory_.change(room, [&] {
    room.custody = Custody::own;
    room.moved = {};
  });
  directory_.post(room, Freeze{room.id});
}

void Moves::write_off(RoomEntry& room, const protocol::Destination& to) {
  directory_.change(room, [&] {
    room.custody = Custody::given_up;
    room.moved.to = to;
  });
}

void Moves::send_away(RoomEntry& room, protocol::Time now) {
  frozen_.erase(room.id);
  directory_.post(room, SendAway{room.id, room.moved});
  forward(room, room.key, now);
  directory_.forget(room);
}

void Moves::forward(const Roster& roster, JournalKey key, protocol::Time now) {
  const Forwarding gone{roster.moved, {}, roster.code, now + patience()};
  gone_[key] = gone;
  if (roster.is_named) forwarded_names_[roster.name] = gone;
  visit_passes(roster, [&](const protocol::Pass& pass) {
    (forwarded_passes_[pass.id()] = gone).pass = pass;
  });
}

void Moves::stop_forwarding(const std::function<bool(const Forwarding&)>& is_over) {
  const auto holds = [&](const auto& entry) { return is_over(entry.second); };
  if (std::ranges::none_of(gone_, holds)) return;
  JournalStore* store = directory_.options().journal_store;
  for (const auto& [key, gone] : gone_) {
    if (store != nullptr && is_over(gone)) store->remove(key);
  }
  std::erase_if(gone_, holds);
  std::erase_if(forwarded_passes_, holds);
  std::erase_if(forwarded_names_, holds);
}

std::string Moves::objection(const Roster& roster) {
  // A copy that was offered and never confirmed is stale: its source still has the room.
  if (RoomEntry* stale = directory_.find_by_code(roster.code);
      stale != nullptr && stale->custody == Custody::offered) {
    cancel(stale->moved.move);
  }
  if (directory_.is_draining()) return "the target is draining";
  if (!directory_.game_named(roster.game)) return "the target does not offer its game";
  if (directory_.is_full() ||
      directory_.client_count() + roster.members.size() > directory_.options().limits.max_clients) {
    return "the target is full";
  }
  if (roster.is_named && directory_.find(roster.name) != nullptr) {
    return "the target has a room of that name";
  }
  return {};
}

RoomId Moves::expect(Roster roster, JournalKey key, protocol::Time now) {
  RoomEntry entry{std::move(roster)};
  entry.key = key;
  entry.phase = RoomEntry::Phase::arriving;
  for (Member& member : entry.members) member.is_expected = true;
  const RoomId id = directory_.enter(std::move(entry), now).id;
  arrivals_[id].until = now + patience();
  return id;
}

void Moves::deliver(RoomId id, std::shared_ptr<RebuiltMatch> rebuilt) {
  RoomEntry* room = directory_.find(id);
  if (room == nullptr) return;
  const SharedGame game = directory_.game_named(room->game);
  if (!rebuilt || !game) {
    arrivals_.erase(id);
    return directory_.forget(*room);
  }

  // If its set-up does not suit this server's game, its next match is like this one.
  const sim::MatchDefinition& match = rebuilt->match->definition();
  sim::Playlist& levels = *rebuilt->playlist;
  const Outcome<SharedGame> own = game_for(game, room->setup, levels, directory_.options());
  const auto* playing = std::get_if<SharedGame>(&own);
  directory_.set_game(*room, playing != nullptr ? *playing
                                                : std::make_shared<const Game>(
                                                      Game{match.mode, levels, match.settings}));
  const sim::Playlist journals = std::exchange(levels, room->playing->levels);
  for (const sim::SharedLevel& level : journals) put_level(levels, level);
  std::ranges::sort(
      levels, {}, [](const sim::SharedLevel& each) { return std::string_view(each->level.name); });

  if (!rebuilt->state) {
    for (Member& member : room->members) member.stream = protocol::random_bytes<std::uint64_t>();
  }
  directory_.journals().take_over(*room, std::move(rebuilt->journal));
  arrivals_.at(id).rebuilt = std::move(rebuilt);
  start_if_ready(*room);
}

void Moves::confirm(std::uint64_t move) {
  RoomEntry* room = offered(move);
  if (room == nullptr) return;
  directory_.change(*room, [&] {
    room->custody = Custody::own;
    room->moved = {};
  });
  start_if_ready(*room);
}

void Moves::cancel(std::uint64_t move) {
  if (const RoomEntry* room = offered(move)) deliver(room->id, nullptr);
}

RoomEntry* Moves::offered(std::uint64_t move) {
  for (const auto& [id, arrival] : arrivals_) {
    RoomEntry* room = directory_.find(id);
    if (room != nullptr && room->custody == Custody::offered && room->moved.move == move)
      return room;
  }
  return nullptr;
}

void Moves::start_if_ready(RoomEntry& room) {
  const std::shared_ptr<RebuiltMatch> rebuilt = arrivals_.at(room.id).rebuilt;
  if (!rebuilt || room.custody != Custody::own) return;
  arrivals_.erase(room.id);
  // If it has been here before, this server's word of where it went is out of date.
  stop_forwarding([&](const Forwarding& gone) { return gone.code == room.code; });
  directory_.start(room, rebuilt->match->level(), rebuilt);
  if (room.drain_deadline) directory_.post(room, Drain{room.id, *room.drain_deadline});
}

const Moves::Forwarding* Moves::forwarding(const protocol::Pass::Id& pass) const {
  const auto found = forwarded_passes_.find(pass);
  return found != forwarded_passes_.end() ? &found->second : nullptr;
}

const Moves::Forwarding* Moves::forwarding(const std::string& name) const {
  const auto found = forwarded_names_.find(name);
  return found != forwarded_names_.end() ? &found->second : nullptr;
}

void Moves::sweep(protocol::Time now) {
  const auto is_gone = [this](const auto& entry) {
    return directory_.find(entry.first) == nullptr;
  };
  std::erase_if(frozen_, is_gone);
  std::erase_if(arrivals_, is_gone);
  for (auto next = arrivals_.begin(); next != arrivals_.end();) {
    const auto& [id, arrival] = *next++;
    if (arrival.until <= now && directory_.find(id)->custody == Custody::offered)
      deliver(id, nullptr);
  }
  stop_forwarding([now](const Forwarding& gone) { return gone.until <= now; });
}

/// By then, every client has given up.
protocol::Duration Moves::patience() const {
  const Limits& limits = directory_.options().limits;
  return std::max(limits.resume_window, limits.seat_hold) + std::chrono::seconds(10);
}

}  // namespace seamless::server
