// How a room stops on one server, and goes on on another.
#include <algorithm>
#include <utility>

#include "core/shard/room.hpp"

namespace seamless::server {

void Room::freeze(std::uint64_t move) {
  move_ = move;
  is_frozen_ = false;
}

/// Quiet means that the journal and the sessions together say all that there is to say.
void Room::freeze_if_quiet(protocol::Time now) {
  if (ending_ || winding_down_until_ || !journal_.has_begun() || match_->has_waiting_calls())
    return;
  is_frozen_ = true;
  journal_.flush(*match_, id_, context_.journal_entries);
  context_.report_journals();
  RoomState state{match_->world().tick(), match_->hash(), stage_number_};
  for (const Session* session : sessions_) state.sessions.push_back(session->state(now));
  context_.report(Frozen{id_, move_, std::move(state)});
}

void Room::send_away(const protocol::Moved& moved, protocol::Time now) {
  for (Session* session : std::exchange(sessions_, {})) table_.send_away(*session, moved, now);
}

void Room::go_on_from(RebuiltMatch& rebuilt, const std::vector<Member>& members,
                      protocol::Time now) {
  constexpr std::chrono::seconds wait_for_clients(2);
  match_ = std::move(rebuilt.match);
  recording_ = std::move(rebuilt.recording);
  journal_ = std::move(rebuilt.writer);
  match_stage_ = match_->stage();
  counted_ghost_contacts_ = match_->world().ghost_contacts();
  const RoomState state = rebuilt.state.value_or(RoomState{});
  stage_number_ = state.stage_number;
  if (!rebuilt.state && !members.empty()) waiting_until_ = now + wait_for_clients;

  for (const Member& member : members) {
    const auto left = std::ranges::find(state.sessions, member.stream, &SessionState::stream_id);
    const SessionState carried = left != state.sessions.end() ? *left : SessionState{};
    Session& session = table_.add({.room = id_,
                                   .connection = member.connection,
                                   .keys = protocol::random_bytes<protocol::SessionKeys>(),
                                   .route = {.transport = member.transport},
                                   .player = member.player,
                                   .serial = member.serial,
                                   .datagram_bytes = carried.datagram_bytes,
                                   .stream = member.stream},
                                  match_->world(), now);
    sessions_.push_back(&session);
    session.stand_in(now - protocol::from_seconds(carried.silent_s));
    carry_on(session, carried, now);
  }

  // After a crash, the roster may be a moment ahead of the journal.
  const auto is_of = [](const sim::Player& player) {
    return [&player](const sim::Player& other) {
      return other.id == player.id && other.account == player.account && !other.is_bot;
    };
  };
  for (const sim::Player& player : match_->players()) {
    if (!player.is_bot && std::ranges::none_of(members, is_of(player), &Member::player)) {
      match_->leave(player.id);
    }
  }
  for (const Member& member : members) {
    if (std::ranges::none_of(match_->players(), is_of(member.player))) match_->join(member.player);
  }
  if (match_->result()) finish_match(now);
  report_changes();
}

void Room::carry_on(Session& session, const SessionState& state, protocol::Time now) {
  session.go_on_from(state, now);
  if (!state.is_downloading) return;
  session.post_stage(stage_message(false));
  for (const sim::NewsItem& item : match_->recap(session.player().id)) {
    if (std::holds_alternative<sim::PlayerTuned>(item)) {
      session.post(protocol::encode_message(protocol::to_message(item)));
    }
  }
}

}  // namespace seamless::server
