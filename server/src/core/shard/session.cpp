#include "core/shard/session.hpp"

#include <utility>

namespace seamless::server {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

constexpr auto away_after = 2s;
/// A client that is back at the last moment still needs time to be heard.
constexpr auto resume_grace = 2s;
constexpr auto acknowledgement_grace = 5s;
constexpr std::size_t max_client_message_bytes = sim::max_message_bytes + 256;
constexpr int max_segments_per_tick = 4;

}  // namespace

Session::Session(const Admit& admit, const sim::World& world, ShardContext& context, Time now)
    : context_(context),
      heard_at_(now),
      channel_(admit.keys, admit.connection, context.options.first_counter),
      inputs_(world.tick(), world.settings().tick_rate),
      snapshots_(admit.player.id, now, dialect_of(admit.version), admit.datagram_bytes),
      path_(admit.route, admit.datagram_bytes),
      stream_(context.options.first_counter, max_client_message_bytes, admit.datagram_bytes),
      player_(admit.player),
      serial_(admit.serial),
      room_(admit.room),
      stream_id_(admit.stream),
      datagram_bytes_(admit.datagram_bytes) {}

SessionState Session::state(Time now) const {
  return {stream_id_,          datagram_bytes_,
          stream_.state(),     inputs_.state(),
          own_events_,         level_.is_awaited(stream_),
          level_.is_sending(), to_seconds(now - heard_at_)};
}

void Session::go_on_from(const SessionState& state, Time now) {
  stream_.go_on_from(state.stream, now);
  inputs_.go_on_from(state.inputs);
  own_events_ = state.own_events;
  if (state.is_loading) level_ = LevelSender(stream_);
}

void Session::stand_in(Time heard_at) {
  is_stand_in_ = true;
  heard_at_ = heard_at;
}

void Session::receive(ByteView datagram, const Route& from, Time now) {
  using Verdict = SecureChannel::Verdict;
  Plaintext plaintext;
  const Verdict verdict = channel_.open(datagram, plaintext);
  if (verdict == Verdict::replayed) return context_.counters.count(Drop::replayed);
  if (verdict == Verdict::unauthentic) return context_.counters.count(Drop::unauthentic);
  const auto payload = snapshots_.dialect().decode(plaintext);
  if (!payload) return context_.counters.count(Drop::malformed);

  heard_at_ = now;
  handle(*payload, from, now);
  if (verdict != Verdict::newest) return;
  if (const auto token = path_.notice(from, datagram.size(), now)) {
    send(PathChallenge{*token}, from);
  }
}

void Session::handle(const Payload& payload, const Route& from, Time now) {
  std::visit(Overloaded{
                 [&](const Input& input) {
                   inputs_.receive(input, now);
                   snapshots_.receive(input, now);
                 },
                 [&](const Segment& segment) { stream_.receive(segment, now); },
                 [&](const PathAnswer& answer) {
                   if (path_.answer(from, answer.token)) ++context_.counters.path_changes;
                 },
                 [&](const Leave&) { end({Reason::left}); },
                 [&](const UnknownPayload&) {},
                 [&](const auto&) { context_.counters.count(Drop::malformed); },
             },
             payload);
}

sim::PlayerInput Session::take_input(Time now) {
  const auto [input, timely, missed] = inputs_.take();
  if (has_seat() && !is_stand_in_ && !is_away(now)) {
    context_.counters.timely_inputs += timely;
    context_.counters.late_inputs += missed;
  }
  return input;
}

std::optional<Message> Session::next_message() {
  if (ending_ || stream_.is_idle()) return std::nullopt;
  const auto bytes = stream_.next_message();
  auto message = bytes ? decode_message(*bytes) : std::nullopt;
  if (stream_.is_broken() || (bytes && !message)) end({Reason::protocol_error});
  return message;
}

void Session::post(ByteView message) {
  if (!stream_.send(message)) end({Reason::not_acknowledging});
}

void Session::post_stage(ByteView message) {
  post(message);
  level_ = LevelSender(stream_);
  snapshots_.forget_fields();
}

void Session::post_event(ByteView message, sim::BodyId body) {
  post(message);
  if (has_seat() && body == player_.id) ++own_events_;
}

void Session::require(const RoomNeeds& needs) {
  const std::string_view objection = snapshots_.dialect().objection(needs);
  if (!objection.empty()) end({Reason::wrong_version, std::string(objection)});
}

void Session::start_download(sim::SharedLevel level, const LevelRequest& request) {
  level_.start(std::move(level), request);
}

void Session::send_abilities(const sim::Scripts& scripts) {
  if (!level_.send_abilities(scripts, stream_)) end({Reason::not_acknowledging});
}

void Session::send_snapshot(SnapshotSource& source, std::uint8_t stage, const TickTime& time) {
  // One that has just proved too old for the room must not be sent what it cannot read.
  if (ending_ || is_stand_in_) return;
  if (is_away(time.now)) return snapshots_.forget_unacknowledged();
  if (const auto round_trip = snapshots_.advance_baseline()) {
    context_.counters.round_trip.add(*round_trip);
  }
  auto snapshot = snapshots_.make(source, time.now, context_.scratch);
  if (!snapshot) return;
  snapshot->stage = stage;
  snapshot->own_events = own_events_ % own_events_modulus;
  snapshot->receipt = inputs_.receipt(time.deadline);
  send(*snapshot, route());
  ++context_.counters.snapshots;
}

void Session::flush(Time now) {
  const Duration patience = context_.options.limits.resume_window + resume_grace;
  if (now - heard_at_ > patience) return end({Reason::timed_out});
  // One that the rules have just refused must not learn who is in the room.
  if (ending_ || is_stand_in_ || is_away(now)) return;
  level_.feed(stream_);
  if (stream_.is_idle()) return;
  if (stream_.stalled_for(now) > patience + acknowledgement_grace) {
    return end({Reason::not_acknowledging});
  }
  for (int i = 0; i < max_segments_per_tick; ++i) {
    const auto segment = stream_.poll(now, snapshots_.link().round_trip().resend_timeout());
    if (!segment) break;
    send(*segment, route());
  }
}

void Session::end(Leave leave) {
  if (!ending_) ending_ = std::move(leave);
}

Datagram Session::farewell(const Payload& word) {
  Datagram datagram;
  if (!is_stand_in_) channel_.seal(word, datagram);
  return datagram;
}

bool Session::is_away(Time now) const { return now - heard_at_ > away_after; }

PlayerLink Session::link(double room_snapshots_per_s, Time now) const {
  const LinkMonitor& monitor = snapshots_.link();
  return {.player = player_,
          .serial = serial_,
          .address = route().remote,
          .transport = route().transport,
          .away = is_away(now),
          .round_trip = round_trip(),
          .loss = monitor.loss(),
          .snapshots_per_s = is_away(now) ? 0 : room_snapshots_per_s / monitor.interval(),
          .late_inputs = inputs_.missed()};
}

void Session::send(const Payload& payload, const Route& route) {
  Plaintext plaintext;
  snapshots_.dialect().encode(payload, plaintext);
  Datagram datagram;
  channel_.seal(plaintext, datagram);
  context_.outbox.send(route, datagram.bytes());
}

}  // namespace seamless::server
