#include "core/shard/room.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "sim/rules/mode_scripts.hpp"

namespace seamless::server {
namespace {

using namespace protocol;

/// The rest wait in the client's own queue.
constexpr int max_messages_per_tick = 4;
constexpr std::chrono::seconds wind_down_timeout(2);

}  // namespace

Room::Room(const OpenRoom& order, ShardContext& context, SessionTable& table, Duration tick_period)
    : context_(context),
      table_(table),
      budget_(tick_period),
      id_(order.room),
      name_(order.name),
      game_(order.game),
      seats_(order.seats),
      seeds_(sim::Random(context.options.seed).next() ^ sim::Random(order.room).next()) {
  begin_match(order.level, context.options.first_tick);
}

void Room::begin_match(sim::SharedLevel level, sim::Tick first_tick) {
  const HostOptions& options = context_.options;
  recording_.reset();
  match_ = std::make_unique<sim::Match>(sim::MatchDefinition{game_->mode,
                                                             std::move(level),
                                                             {game_, &game_->levels},
                                                             game_->settings,
                                                             seeds_.next(),
                                                             first_tick,
                                                             seats_});
  if (options.record) recording_ = options.record(name_, *match_);
  announce_stage(true);
  for (const Session* session : sessions_) {
    if (session->has_seat()) match_->join(session->player());
  }
}

void Room::renew(const RenewGame& renewal) {
  if (renewal.game->mode.name != game_->mode.name) return;
  game_ = renewal.game;
  must_restart_ |= renewal.restarts;
}

void Room::restart_match() {
  const sim::SharedLevel same = sim::level_named(game_->levels, level_name());
  begin_match(same ? same : game_->levels.front(), match_->world().tick());
}

void Room::admit(const Admit& admit, Time now) {
  Session& session = table_.add(admit, match_->world(), now);
  const auto replaced = std::ranges::find_if(sessions_, [&](const Session* other) {
    return other->has_seat() && other->player().id == admit.player.id;
  });
  const bool is_new = replaced == sessions_.end();
  if (is_new) {
    sessions_.push_back(&session);
  } else {
    (*replaced)->end({Reason::replaced});
    table_.remove(*std::exchange(*replaced, &session), now);
  }

  session.post(
      encode_message(Welcome{admit.player.id, name_, mode().name, match_->world().tick()}));
  session.post_stage(stage_message(true));
  session.require(needs(match_->world().settings().player));
  for (const sim::NewsItem& item : match_->recap(admit.player.id)) {
    tell(session, item, encode_message(to_message(item)));
  }
  if (context_.drain_deadline) session.post(drain_message(now));
  if (is_new && session.has_seat()) match_->join(admit.player);
}

void Room::tick(const TickTime& time) {
  if (winding_down_until_) {
    wind_down(time.now);
  } else {
    play(time);
  }
  serve_sessions(time.now);
  prefetcher_.note(*match_, sessions_, snapshots_, time.has_snapshot);
}

void Room::rest(const TickTime& time) {
  owes_snapshot_ |= time.has_snapshot;
  serve_sessions(time.now);
}

void Room::serve_sessions(Time now) {
  for (Session* session : sessions_) session->flush(now);
  remove_ended_sessions(now);
}

void Room::play(const TickTime& time) {
  if (std::exchange(must_restart_, false)) restart_match();
  for (Session* session : sessions_) {
    read_messages(*session);
    const sim::PlayerInput input = session->take_input(time.now);
    if (!session->has_seat()) continue;
    match_->set_input(session->player().id, input);
    match_->set_loading(session->player().id, session->is_loading(time.now));
  }

  match_->step();
  write_log(time.now);
  if (match_->failure()) {
    // The text may hold paths, accounts or secrets, so it goes to the operator alone.
    ending_ = Leave{Reason::rules_failed};
    if (recording_) recording_->record(*match_, nullptr);
    return;
  }
  if (match_->stage() != match_stage_) announce_stage(false);
  spread_news(time.now);
  const std::uint64_t ghost_contacts = match_->world().ghost_contacts();
  context_.counters.ghost_contacts +=
      ghost_contacts - std::exchange(counted_ghost_contacts_, ghost_contacts);

  const bool has_snapshot = std::exchange(owes_snapshot_, false) || time.has_snapshot;
  if (has_snapshot) send_snapshots(time);
  if (recording_) {
    recording_->record(*match_, has_snapshot ? &snapshots_.whole()->frame : nullptr);
  }
  if (match_->result()) finish_match(time.now);
}

void Room::write_log(Time now) {
  for (const std::string& line : match_->log()) {
    if (!log_.take(now) || !context_.log.take(now)) {
      ++dropped_log_lines_;
    } else if (const std::uint64_t dropped = std::exchange(dropped_log_lines_, 0); dropped > 0) {
      spdlog::info("room {}: {} (after {} lines that came too fast)", name_, line, dropped);
    } else {
      spdlog::info("room {}: {}", name_, line);
    }
  }
}

void Room::send_snapshots(const TickTime& time) {
  snapshots_.capture(match_->world());
  // Sending is half of a room's cost, and clients hide a single gap as they do a lost packet.
  has_shed_ = time.is_hurried && !has_shed_;
  if (has_shed_) {
    context_.counters.shed_snapshots += sessions_.size();
    return;
  }
  for (Session* session : sessions_) session->send_snapshot(snapshots_, stage_number_, time);
}

void Room::read_messages(Session& session) {
  for (int i = 0; i < max_messages_per_tick; ++i) {
    const auto message = session.next_message();
    if (!message) return;
    std::visit(Overloaded{
                   [&](const sim::GameMessage& game) {
                     if (session.has_seat() && !match_->deliver(session.player().id, game.data)) {
                       session.end({Reason::protocol_error, "Too many messages."});
                     }
                   },
                   [&](const LevelRequest& request) {
                     if (request.stage != stage_number_) return;
                     session.start_download(match_->level(), request);
                   },
                   [&](const AbilitiesRequest& request) {
                     if (request.stage != stage_number_ || !abilities_hash(mode())) return;
                     session.send_abilities(mode().scripts->abilities);
                   },
                   [&](const UnknownMessage&) {},
                   [&](const auto&) { session.end({Reason::protocol_error}); },
               },
               *message);
  }
}

void Room::announce_stage(bool new_match) {
  match_stage_ = match_->stage();
  ++stage_number_;
  counted_ghost_contacts_ = 0;
  if (sessions_.empty()) return;
  const Bytes message = stage_message(new_match);
  for (Session* session : sessions_) {
    session->post_stage(message);
    session->require(needs(match_->world().settings().player));
  }
  context_.report(LevelChanged{id_, match_->level()->level.name});
}

void Room::spread_news(Time now) {
  for (const sim::News& news : match_->news()) {
    const Bytes message = encode_message(to_message(news.item));
    // Events matter only as they happen, and would pile up for a client that is away.
    const bool is_fleeting = std::holds_alternative<sim::Event>(news.item);
    for (Session* session : sessions_) {
      const bool is_for = news.recipient == sim::no_body || news.recipient == session->player().id;
      if (is_for && !(is_fleeting && session->is_away(now))) tell(*session, news.item, message);
    }
  }
}

void Room::tell(Session& session, const sim::NewsItem& item, ByteView message) const {
  if (const auto* event = std::get_if<sim::Event>(&item))
    return session.post_event(message, event->body);
  session.post(message);
  if (const auto* tuned = std::get_if<sim::PlayerTuned>(&item)) {
    session.require(needs(tuned->settings));
  }
}

RoomNeeds Room::needs(const sim::PlayerSettings& player) const {
  return {*match_->level(), player, mode().classes, abilities_hash(mode()).has_value()};
}

void Room::finish_match(Time now) {
  context_.report(MatchReport{name_, mode().name, match_->level()->level.name, *match_->result()});
  if (context_.drain_deadline) {
    winding_down_until_ = now + wind_down_timeout;
  } else {
    const sim::SharedLevel next =
        sim::level_after(game_->mode, game_->levels, match_->level()->level);
    begin_match(next ? next : match_->level(), match_->world().tick());
  }
}

void Room::wind_down(Time now) {
  if (now >= *winding_down_until_ ||
      std::ranges::none_of(sessions_, &Session::has_unacknowledged_messages)) {
    ending_ = Leave{Reason::shutdown};
  }
}

void Room::remove_ended_sessions(Time now) {
  std::erase_if(sessions_, [&](Session* session) {
    if (!session->ending()) return false;
    if (session->has_seat()) match_->leave(session->player().id);
    table_.remove(*session, now);
    return true;
  });
}

void Room::announce_drain(Time now) {
  const Bytes message = drain_message(now);
  for (Session* session : sessions_) session->post(message);
}

void Room::close(const Leave& leave, Time now) {
  for (Session* session : std::exchange(sessions_, {})) {
    session->end(leave);
    table_.remove(*session, now);
  }
}

RoomDetail Room::detail(double snapshots_per_s, Time now) const {
  const sim::World& world = match_->world();
  RoomDetail detail{.level = match_->level(),
                    .tick = world.tick(),
                    .tick_rate = world.settings().tick_rate,
                    .classes = world.classes(),
                    .bodies = {world.bodies().begin(), world.bodies().end()},
                    .published = match_->published()};
  const sim::StateView view = world.view();
  for (std::uint32_t index = 0; index < view.compiled.level.devices.size(); ++index) {
    if (!view.device(index, world.tick()).active) detail.inactive_devices.push_back(index);
  }
  for (const Session* session : sessions_) {
    if (session->has_seat()) detail.players.push_back(session->link(snapshots_per_s, now));
  }
  std::ranges::sort(detail.players, {}, [](const PlayerLink& link) { return link.player.id; });
  return detail;
}

Bytes Room::stage_message(bool new_match) const {
  const sim::CompiledLevel& level = *match_->level();
  return encode_message(Stage{stage_number_, new_match, level.level.name, level.hash,
                              static_cast<std::uint32_t>(level.bytes.size()),
                              match_->world().settings(), mode().classes, abilities_hash(mode())});
}

Bytes Room::drain_message(Time now) const {
  const auto left = std::chrono::ceil<std::chrono::seconds>(*context_.drain_deadline - now);
  return encode_message(Draining{static_cast<std::uint32_t>(std::max<long>(left.count(), 0))});
}

}  // namespace seamless::server
