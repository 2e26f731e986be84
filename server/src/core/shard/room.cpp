#include "core/shard/room.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "sim/rules/mode_scripts.hpp"

namespace seamless::server {
namespace {

using namespace protocol;

/// The rest wait in the client's own queue.
constexpr int max_messages_per_tick = 4;
constexpr std::chrono::seconds wind_down_timeout(2);
/// With a shard's review and the write, a crash then loses less than half a second.
constexpr std::chrono::milliseconds stored_journal_period(300);

Leave leave_for(const sim::Dismissal& dismissal) {
  constexpr std::array reasons{Reason::kicked, Reason::refused, Reason::room_locked};
  return {reasons.at(static_cast<std::size_t>(dismissal.cause)), dismissal.why};
}

std::string id_of(const sim::MatchDefinition& match) {
  const Key digest =
      derive_key(fmt::format("seamless match {} {}", match.seed, match.first_tick), {});
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(12), ""));
}

}  // namespace

Room::Room(const OpenRoom& order, ShardContext& context, SessionTable& table, Duration tick_period,
           Time now)
    : context_(context),
      table_(table),
      budget_(tick_period),
      id_(order.room),
      key_(order.key),
      name_(order.name),
      code_(order.code),
      game_(order.game),
      seats_(order.seats),
      seeds_(sim::Random(context.options.seed).next() ^ sim::Random(order.room).next()) {
  if (order.rebuilt) {
    go_on_from(*order.rebuilt, order.members, now);
  } else {
    begin_match(order.level, context.options.first_tick);
  }
}

void Room::begin_match(sim::SharedLevel level, sim::Tick first_tick) {
  const HostOptions& options = context_.options;
  recording_.reset();
  journal_ = {};
  match_ = std::make_unique<sim::Match>(sim::MatchDefinition{game_->mode,
                                                             std::move(level),
                                                             {game_, &game_->levels},
                                                             game_->settings,
                                                             seeds_.next(),
                                                             first_tick,
                                                             seats_,
                                                             name_,
                                                             code_});
  if (options.record) recording_ = options.record(name_, *match_);
  announce_stage(true);
  for (const Session* session : sessions_) {
    if (session->has_seat() && !session->ending()) match_->join(session->player());
  }
}

void Room::renew(const RenewGame& renewal) {
  game_ = renewal.game;
  must_restart_ |= renewal.restarts;
}

void Room::restart_match() {
  const sim::SharedLevel same = sim::level_named(game_->levels, level_name());
  begin_match(same ? same : game_->levels.front(), match_->world().tick());
}

void Room::admit(const Admit& admit, Time now) {
  waiting_until_.reset();
  Session& session = table_.add(admit, match_->world(), now);
  const auto place = std::ranges::find(sessions_, admit.replaces, &Session::id);
  if (place == sessions_.end()) {
    sessions_.push_back(&session);
    // The session that it meant to go on from ended while this was on its way.
    if (admit.goes_on) return session.end({Reason::seat_gone});
    greet(session, now);
    if (session.has_seat()) match_->join(admit.player);
    return;
  }

  Session& old = *std::exchange(*place, &session);
  admit.goes_on ? carry_on(session, old.state(now), now) : greet(session, now);
  if (admit.goes_on && old.ending()) session.end(*old.ending());
  if (admit.goes_on || old.is_stand_in()) return table_.drop(old);
  old.end({Reason::replaced});
  table_.remove(old, now);
}

void Room::greet(Session& session, Time now) {
  const sim::PlayerId id = session.player().id;
  session.post(encode_message(Welcome{id, name_, mode().name, match_->world().tick()}));
  session.post_stage(stage_message(true));
  session.require(needs(match_->world().settings().player));
  for (const sim::NewsItem& item : match_->recap(id)) {
    tell(session, item, encode_message(to_message(item)));
  }
  if (drain_deadline_) session.post(drain_message(now));
}

void Room::tick(const TickTime& time) {
  if (waiting_until_ && time.now >= *waiting_until_) waiting_until_.reset();
  if (is_frozen_ || waiting_until_) return;
  if (winding_down_until_) {
    wind_down(time.now);
  } else {
    play(time);
  }
  serve_sessions(time.now);
  if (move_ != 0 && time.has_snapshot) freeze_if_quiet(time.now);
  prefetcher_.note(*match_, sessions_, snapshots_, time.has_snapshot);
}

void Room::rest(const TickTime& time) {
  owes_snapshot_ |= time.has_snapshot;
  if (!is_frozen_) serve_sessions(time.now);
}

void Room::serve_sessions(Time now) {
  for (Session* session : sessions_) session->flush(now);
  remove_ended_sessions(now);
}

void Room::play(const TickTime& time) {
  if (std::exchange(must_restart_, false)) restart_match();
  for (Session* session : sessions_) {
    // Those that wait in the stream can move with it, and those that wait in the match cannot.
    if (move_ == 0) read_messages(*session);
    const sim::PlayerInput input = session->take_input(time.now);
    if (!session->has_seat()) continue;
    match_->set_input(session->player().id, input);
    match_->set_loading(session->player().id, session->is_loading(time.now));
    match_->set_away(session->player().id, session->is_away(time.now));
  }

  match_->step();
  write_log(time.now);
  if (match_->failure()) {
    // The text may hold paths, accounts or secrets, so it goes to the operator alone.
    ending_ = Leave{Reason::rules_failed};
    if (recording_) recording_->record(*match_, nullptr);
    return;
  }
  dismiss();
  if (match_->stage() != match_stage_) announce_stage(false);
  spread_news(time.now);
  const std::uint64_t ghost_contacts = match_->world().ghost_contacts();
  context_.counters.ghost_contacts +=
      ghost_contacts - std::exchange(counted_ghost_contacts_, ghost_contacts);

  const bool has_snapshot = std::exchange(owes_snapshot_, false) || time.has_snapshot;
  if (has_snapshot) send_snapshots(time);
  keep_record(has_snapshot);
  if (match_->result()) finish_match(time.now);
  report_changes();
}

void Room::dismiss() {
  for (const sim::Dismissal& dismissal : match_->dismissals()) {
    for (Session* session : sessions_) {
      if (session->player().id == dismissal.id) session->end(leave_for(dismissal));
    }
  }
}

void Room::keep_record(bool has_snapshot) {
  if (recording_) {
    recording_->record(*match_, has_snapshot ? &snapshots_.whole()->frame : nullptr);
  }
  if (!context_.options.keeps_journals) return;
  const bool is_stored = context_.options.journal_store != nullptr;
  journal_.record(*match_, id_, is_stored ? stored_journal_period : Duration::max(),
                  context_.journal_entries);
}

void Room::report_changes() {
  if (match_->level().get() == level_ && match_->openness() == openness_) return;
  level_ = match_->level().get();
  openness_ = match_->openness();
  context_.report(RoomChanged{id_, level_name(), openness_});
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
  snapshots_.capture(match_->world(), [this](sim::PlayerId id, sim::Buttons held) {
    const auto seat =
        std::ranges::find(sessions_, id, [](auto* each) { return each->player().id; });
    return seat != sessions_.end() ? (*seat)->coming_buttons(held) : ComingButtons{held, held};
  });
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
  journal_.flush(*match_, id_, context_.journal_entries);
  context_.report_journals();
  context_.report(MatchEnded{
      id_,
      {name_, mode().name, level_name(), *match_->result(), id_of(match_->definition()), code_}});
  if (drain_deadline_) {
    winding_down_until_ = now + wind_down_timeout;
  } else {
    begin_match(next_level(), match_->world().tick());
  }
}

sim::SharedLevel Room::next_level() const {
  if (const std::string& chosen = match_->next_level(); !chosen.empty()) {
    if (sim::SharedLevel level = sim::level_named(game_->levels, chosen)) return level;
    spdlog::warn("room {}: set_next_level: {}", name_, sim::no_such_level(game_->levels, chosen));
  }
  const sim::SharedLevel next =
      sim::level_after(game_->mode, game_->levels, match_->level()->level);
  return next ? next : match_->level();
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

void Room::drain(Time deadline, Time now) {
  drain_deadline_ = deadline;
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
  Stage stage = stage_of(*match_, new_match);
  stage.number = stage_number_;
  stage.abilities_hash = abilities_hash(mode());
  return encode_message(stage);
}

Bytes Room::drain_message(Time now) const {
  const auto left = std::chrono::ceil<std::chrono::seconds>(*drain_deadline_ - now);
  return encode_message(Draining{static_cast<std::uint32_t>(std::max<long>(left.count(), 0))});
}

}  // namespace seamless::server
