#include "core/gate/join.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <seamless/protocol/versions.hpp>

#include "sim/rules/mode_scripts.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

using protocol::Accept;
using protocol::Leave;
using protocol::Reason;

const Leave needs_newer_game{Reason::wrong_version, "This room needs a newer game."};

/// One applicant's way to a place.
class Joining {
 public:
  Joining(Directory& directory, Applicant applicant, protocol::Time now)
      : directory_(directory), applicant_(std::move(applicant)), now_(now) {}

  Outcome<Accept> run() {
    if (!is_valid(join_)) return Leave{Reason::bad_request};
    if (directory_.is_paused()) return NotYet{};
    return applicant_.pass ? with_pass(*applicant_.pass) : by_wish();
  }

 private:
  Outcome<Accept> with_pass(const protocol::Pass& pass) {
    const Directory::PassPlace* place = directory_.find(pass.id());
    if (place == nullptr) return Leave{Reason::seat_gone};
    RoomEntry& room = *directory_.find(place->room);
    if (room.phase != RoomEntry::Phase::running) return NotYet{};
    const auto member = std::ranges::find(room.members, pass, &Member::pass);
    if (member != room.members.end()) return admit(room, *member, true);

    const auto hold = std::ranges::find(room.holds, pass, &Hold::pass);
    if (!hold->player.name.empty()) join_.name = hold->player.name;
    join_.room = room.name;
    join_.game = {};
    join_.spectate = hold->place == Hold::Place::spectator;
    claims_ = {.account = hold->player.account, .data = hold->player.data};
    directory_.change(room, [&] { room.holds.erase(hold); });
    return by_wish();
  }

  Outcome<Accept> by_wish() {
    RoomEntry* own = join_.spectate ? nullptr : directory_.find_by_identity(identity());
    if (own != nullptr && (join_.room.empty() || join_.room == own->name)) {
      if (own->phase != RoomEntry::Phase::running) return NotYet{};
      Member member = *std::ranges::find(own->members, identity(), &Member::identity);
      member.player = player(member.player.id);
      return admit(*own, std::move(member), false);
    }
    if (directory_.client_count() >= limits().max_clients) return Leave{Reason::server_full};

    const Outcome<RoomEntry*> choice = choose_room();
    if (const auto* refusal = std::get_if<Leave>(&choice)) return *refusal;
    if (std::holds_alternative<NotYet>(choice)) return NotYet{};
    RoomEntry& room = *std::get<RoomEntry*>(choice);
    if (join_.spectate) return admit(room, {.player = player(sim::no_body)}, false);

    sim::PlayerId id = 0;
    const auto has_id = [&id](const Member& member) { return member.player.id == id; };
    while (std::ranges::any_of(room.members, has_id)) ++id;
    return admit(room, {player(id), identity()}, false);
  }

  Outcome<RoomEntry*> choose_room() {
    if (RoomEntry* room = directory_.find(join_.room)) {
      if (room->phase != RoomEntry::Phase::running) return NotYet{};
      if (const auto refusal = objection(*room)) return *refusal;
      return room;
    }
    const SharedGame game = directory_.game_named(join_.game);
    if (!game) return directory_.unknown_game();
    if (join_.room.empty()) {
      if (RoomEntry* room = any_public_room(*game)) return room;
    }
    if (join_.spectate || claims_.join_only) return Leave{Reason::unknown_room};

    RoomWish wish{join_.room, join_.level, join_.game, claims_.setup};
    wish.setup.is_public |= join_.room.empty();
    if (claims_.public_only && !wish.setup.is_public) return Leave{Reason::not_allowed};
    if (!wish.setup.levels.empty()) return directory_.open(wish, now_);
    for (const sim::SharedLevel& level : game->levels) {
      if (!join_.level.empty() && join_.level != level->level.name) continue;
      wish.level = level->level.name;
      if (can_play(*game, wish.level)) return directory_.open(wish, now_);
    }
    const bool is_of_the_game = sim::level_named(game->levels, wish.level) != nullptr;
    return is_of_the_game ? needs_newer_game : directory_.open(wish, now_);
  }

  RoomEntry* any_public_room(const Game& game) {
    protocol::RoomSetup wanted = claims_.setup;
    const bool takes_any = wanted == protocol::RoomSetup{.is_public = wanted.is_public};
    wanted.is_public = true;
    const auto suits = [&](const RoomEntry& room) {
      return room.game == game.mode.name && (takes_any || room.setup == wanted) &&
             (join_.level.empty() ? !(takes_any && room.has_stored_level)
                                  : join_.level == room.level) &&
             !objection(room);
    };
    if (join_.spectate) {
      for (auto& [id, room] : directory_.entries()) {
        if (room.phase == RoomEntry::Phase::running && room.setup.is_public && suits(room)) {
          return &room;
        }
      }
      return nullptr;
    }
    for (RoomEntry* room : directory_.vacancies()) {
      if (room->ratings == 0 && suits(*room)) return room;
    }
    return nullptr;
  }

  std::optional<Leave> objection(const RoomEntry& room) const {
    if (claims_.public_only && !room.setup.is_public) return Leave{Reason::not_allowed};
    if (!join_.game.empty() && join_.game != room.game) {
      if (!directory_.game_named(join_.game)) return directory_.unknown_game();
      return Leave{Reason::unknown_game, "Not in that room, which plays another."};
    }
    if (!can_play(*room.playing, room.level)) return needs_newer_game;
    if (!join_.spectate && room.openness.is_locked) return Leave{Reason::room_locked};
    const std::size_t watching = room.spectators() + room.held(Hold::Place::spectator);
    if (join_.spectate ? watching >= limits().spectators_per_room : room.free_seats() == 0) {
      return Leave{Reason::room_full};
    }
    return std::nullopt;
  }

  /// Whether the client's version can predict a room on that level. Its room has the last word.
  bool can_play(const Game& game, const std::string& level_name) const {
    if (applicant_.version == protocol::protocol_version) return true;
    const sim::SharedLevel level = sim::level_named(game.levels, level_name);
    if (!level) return true;
    const sim::Settings settings =
        sim::resolve_settings(game.mode, game.settings, level->level.settings);
    return protocol::dialect_of(applicant_.version)
        .objection(
            {*level, settings.player, game.mode.classes, abilities_hash(game.mode).has_value()})
        .empty();
  }

  /// A `member` with a connection is in the room already, and its new client takes over.
  Outcome<Accept> admit(RoomEntry& room, Member member, bool may_go_on) {
    if (!directory_.placement().has_free_slot(room.shard)) return Leave{Reason::server_full};
    give_up_other_seat(room, member);
    const auto old = std::ranges::find(room.members, member.connection, &Member::connection);
    const bool is_new = old == room.members.end();
    const std::optional replaces = is_new ? std::nullopt : std::optional(member.connection);
    const bool goes_on = may_go_on && join_.stream == member.stream;

    member.connection = directory_.placement().take_connection(room.shard);
    if (!goes_on) member.stream = protocol::random_bytes<std::uint64_t>();
    if (is_new && member.has_seat()) member.serial = directory_.next_serial();
    const bool can_follow = applicant_.version == protocol::protocol_version;
    if (!may_go_on) member.pass = can_follow ? protocol::Pass::of(join_.resume_key) : std::nullopt;
    member.transport = applicant_.route.transport;
    member.is_expected = false;
    directory_.change(room, [&] {
      is_new ? room.members.push_back(member) : void(*old = member);
      room.is_reserved &= !member.has_seat();
    });
    directory_.post(room, Admit{room.id, member.connection, applicant_.keys, applicant_.route,
                                member.player, member.serial, applicant_.version,
                                std::min(join_.datagram_bytes, largest_datagram(member.transport)),
                                member.stream, replaces, goes_on});
    return Accept{member.connection, directory_.options().first_counter, member.stream};
  }

  /// One player, one seat.
  void give_up_other_seat(const RoomEntry& room, const Member& member) {
    RoomEntry* other = directory_.find_by_identity(member.identity);
    if (other == nullptr || other == &room) return;
    Member& old = *std::ranges::find(other->members, member.identity, &Member::identity);
    directory_.change(*other, [&] {
      old.identity.clear();
      old.pass.reset();
    });
    directory_.post(*other, Evict{old.connection, Reason::replaced});
  }

  std::string identity() const {
    if (!claims_.account.empty()) return claims_.account;
    // No account can begin with a control character.
    const std::optional<protocol::Pass> pass = protocol::Pass::of(join_.resume_key);
    return pass ? fmt::format("\n{:02x}", fmt::join(pass->id(), "")) : "";
  }

  sim::Player player(sim::PlayerId id) const {
    const bool needs_name = join_.name.empty() && id != sim::no_body;
    return {.id = id,
            .name = needs_name ? "Player " + std::to_string(id + 1) : join_.name,
            .account = claims_.account,
            .data = claims_.data};
  }

  const Limits& limits() const { return directory_.options().limits; }

  Directory& directory_;
  Applicant applicant_;
  protocol::Join& join_ = applicant_.join;
  protocol::Claims& claims_ = applicant_.claims;
  protocol::Time now_;
};

}  // namespace

Outcome<Accept> join_room(Directory& directory, Applicant applicant, protocol::Time now) {
  return Joining(directory, std::move(applicant), now).run();
}

}  // namespace seamless::server
