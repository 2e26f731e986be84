#include <algorithm>
#include <utility>

#include <seamless/client/internal/connection.hpp>
#include <seamless/protocol/pass.hpp>

#include "connection/handshake.hpp"
#include "connection/session.hpp"

namespace seamless::client {

using namespace protocol;

/// First there is a handshake, then a session or a refusal. Later handshakes take the seat back.
struct Connection::Parts {
  ConnectionOptions options;
  Time give_up_at;
  std::unique_ptr<Handshake> handshake;
  /// The handshake shows the seat's pass, in place of the ticket.
  bool shows_pass = false;
  /// Since the session was last answered.
  bool was_rejected = false;
  std::optional<Time> patient_until;
  std::optional<Destination> destination;
  std::optional<Leave> refusal;
  std::string close_text;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::optional<Session> session;
  /// Whether any session has had its Welcome.
  bool has_played = false;

  const std::optional<Leave>& ending() const { return session ? session->ending() : refusal; }
  InputSender* inputs() { return session ? session->inputs() : nullptr; }
  LevelDownload* download() { return session ? session->download() : nullptr; }

  void greet(bool with_pass, Time now) {
    shows_pass = with_pass;
    Join join = options.join;
    join.stream = session ? session->stream_id() : 0;
    handshake = std::make_unique<Handshake>(
        join, with_pass ? Pass::of(join.resume_key).value().ticket() : options.ticket, now);
  }

  void follow(const Moved& moved, Time now) {
    destination = moved.to;
    options.join.move = moved.move;
    if (session) session->unkey();
    greet(session || shows_pass, now);
  }

  void take(const Handshake::Admission& admission, Time now) {
    handshake.reset();
    if (session && session->stream_id() == admission.accept.stream) {
      return session->rekey(admission, now);
    }
    const ConnectionStats so_far = session ? session->stats() : ConnectionStats{};
    has_played |= session && session->welcome();
    session.emplace(admission, options, now);
    session->inherit(so_far);
  }

  void give_up(Leave leave) {
    handshake.reset();
    session ? session->end(std::move(leave)) : void(refusal = std::move(leave));
  }

  void hear_refusal(const Leave& leave, Time now) {
    if (!session && shows_pass && leave.reason == Reason::seat_gone) return greet(false, now);
    // A Reject may answer a Hello that was damaged on its way, so it takes two to end a session.
    const bool is_reject = !handshake->has_asked_to_join();
    if (session && is_reject && !std::exchange(was_rejected, true)) return greet(true, now);
    give_up(leave);
  }

  void hear_answer(ByteView datagram, Time now) {
    std::visit(Overloaded{
                   [](std::monostate) {},
                   [&](const Handshake::Admission& admission) { take(admission, now); },
                   [&](const Moved& moved) { follow(moved, now); },
                   [&](const Leave& leave) { hear_refusal(leave, now); },
               },
               handshake->receive(datagram, now));
    if (session && handshake && handshake->has_asked_to_join()) session->unkey();
  }

  /// A silent server may be back at any moment, so the session goes on beside the handshake.
  void tend_handshake(Time now) {
    if (session && (session->ending() || !(session->is_interrupted() || session->is_unkeyed()))) {
      patient_until.reset();
      was_rejected = false;
      return handshake.reset();
    }
    // After a pause of the game's own, the server is silent only until it hears from it again.
    constexpr std::chrono::milliseconds time_to_answer(200);
    if (!patient_until) patient_until = now + time_to_answer;
    if (session && !handshake && now < *patient_until) return;
    if (!session && handshake && now >= give_up_at) return give_up({Reason::unreachable});
    // An unanswered Join may have taken a seat and spent the ticket, so the pass comes first.
    if (handshake ? handshake->is_stale(now) : session.has_value()) greet(true, now);
  }
};

Connection::Connection(ConnectionOptions options, Time now) : parts_(std::make_unique<Parts>()) {
  ResumeKey& key = options.join.resume_key;
  if (key == ResumeKey{}) key = random_bytes<ResumeKey>();
  parts_->give_up_at = now + options.connect_timeout;
  parts_->options = std::move(options);
  if (is_valid(parts_->options.join)) {
    parts_->greet(parts_->options.has_seat, now);
  } else {
    parts_->give_up({Reason::bad_request});
  }
}

Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

const Snapshot* Connection::receive(ByteView datagram, Time now) {
  parts_->bytes_received += datagram.size();
  if (parts_->handshake) parts_->hear_answer(datagram, now);
  if (!parts_->session) return nullptr;
  const Snapshot* snapshot = parts_->session->receive(datagram, now);
  if (const auto moved = parts_->session->take_move()) parts_->follow(*moved, now);
  return snapshot;
}

const sim::FieldTable& Connection::fields() const { return parts_->session->fields(); }

bool Connection::poll(Time now, Datagram& datagram) {
  bool is_filled = parts_->session && parts_->session->poll(now, datagram);
  if (!is_filled) {
    parts_->tend_handshake(now);
    is_filled = parts_->handshake && parts_->handshake->poll(now, datagram);
  }
  if (is_filled) parts_->bytes_sent += datagram.size;
  return is_filled;
}

std::optional<Destination> Connection::take_destination() {
  return std::exchange(parts_->destination, std::nullopt);
}

Time Connection::next_send() const {
  return std::min(parts_->session ? parts_->session->next_send() : Time::max(),
                  parts_->handshake ? parts_->handshake->next_send() : Time::max());
}

std::optional<sim::Tick> Connection::advance(Time now, const sim::PlayerInput& input) {
  InputSender* inputs = parts_->inputs();
  return inputs != nullptr && !parts_->ending() ? inputs->advance(now, input) : std::nullopt;
}

double Connection::input_clock(Time now) const {
  const InputSender* inputs = parts_->inputs();
  return inputs != nullptr ? inputs->clock(now) : 0;
}

std::optional<Message> Connection::next_message() {
  return parts_->session ? parts_->session->next_message() : std::nullopt;
}

bool Connection::send_message(std::string_view data) {
  return parts_->session && data.size() <= sim::max_message_bytes &&
         parts_->session->send_message(sim::GameMessage{std::string(data)});
}

void Connection::request_level() {
  if (parts_->session) parts_->session->request_level();
}

void Connection::request_abilities(std::uint8_t stage) {
  if (parts_->session) parts_->session->request_abilities(stage);
}

double Connection::level_progress() const {
  const LevelDownload* download = parts_->download();
  return download != nullptr ? download->progress() : 0;
}

std::optional<Bytes> Connection::take_level() {
  LevelDownload* download = parts_->download();
  return download != nullptr ? download->take() : std::nullopt;
}

void Connection::watch(sim::BodyId body) {
  if (parts_->session) parts_->session->watch(body);
}

void Connection::leave() {
  if (parts_->session) parts_->session->leave(Reason::left);
  if (!parts_->session && parts_->handshake) parts_->give_up({Reason::left});
}

Connection::State Connection::state() const {
  if (parts_->ending()) return State::closed;
  if (!parts_->session || !parts_->session->welcome()) {
    return parts_->has_played ? State::interrupted : State::connecting;
  }
  return parts_->session->is_interrupted() ? State::interrupted : State::connected;
}

bool Connection::is_shaking_hands() const { return parts_->handshake != nullptr; }

Reason Connection::close_reason() const {
  return parts_->ending() ? parts_->ending()->reason : Reason::unknown;
}

const std::string& Connection::close_text() const {
  if (parts_->ending() && parts_->close_text.empty()) {
    const auto& [reason, detail] = *parts_->ending();
    parts_->close_text = std::string(describe(reason)) + (detail.empty() ? "" : ' ' + detail);
  }
  return parts_->close_text;
}

sim::PlayerId Connection::player() const {
  const bool is_welcome = parts_->session && parts_->session->welcome();
  return is_welcome ? parts_->session->welcome()->player : sim::no_body;
}

ConnectionStats Connection::stats() const {
  ConnectionStats stats = parts_->session ? parts_->session->stats() : ConnectionStats{};
  stats.bytes_sent = parts_->bytes_sent;
  stats.bytes_received = parts_->bytes_received;
  return stats;
}

}  // namespace seamless::client
