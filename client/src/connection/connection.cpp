#include <utility>

#include <seamless/client/internal/connection.hpp>

#include "connection/handshake.hpp"
#include "connection/session.hpp"

namespace seamless::client {

using namespace protocol;

/// First there is a handshake, then a session or a refusal.
struct Connection::Parts {
  ConnectionOptions options;
  std::unique_ptr<Handshake> handshake;
  std::optional<Leave> refusal;
  std::string close_text;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::optional<Session> session;

  const std::optional<Leave>& ending() const { return session ? session->ending() : refusal; }
  InputSender* inputs() { return session ? session->inputs() : nullptr; }
  LevelDownload* download() { return session ? session->download() : nullptr; }

  void give_up(Leave leave) {
    handshake.reset();
    refusal = std::move(leave);
  }
};

Connection::Connection(ConnectionOptions options, Time now) : parts_(std::make_unique<Parts>()) {
  if (is_valid(options.join)) {
    parts_->handshake = std::make_unique<Handshake>(options, now);
  } else {
    parts_->give_up({Reason::bad_request});
  }
  parts_->options = std::move(options);
}

Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

const Snapshot* Connection::receive(ByteView datagram, Time now) {
  parts_->bytes_received += datagram.size();
  if (parts_->session) return parts_->session->receive(datagram, now);
  if (!parts_->handshake) return nullptr;

  const Handshake::Outcome outcome = parts_->handshake->receive(datagram, now);
  if (const auto* refusal = std::get_if<Leave>(&outcome)) parts_->give_up(*refusal);
  if (const auto* admission = std::get_if<Handshake::Admission>(&outcome)) {
    parts_->handshake.reset();
    parts_->session.emplace(*admission, parts_->options, now);
  }
  return nullptr;
}

const sim::FieldTable& Connection::fields() const { return parts_->session->fields(); }

bool Connection::poll(Time now, Datagram& datagram) {
  if (parts_->handshake && parts_->handshake->has_timed_out(now)) {
    parts_->give_up({Reason::unreachable});
  }
  const bool is_filled = parts_->session
                             ? parts_->session->poll(now, datagram)
                             : parts_->handshake && parts_->handshake->poll(now, datagram);
  if (is_filled) parts_->bytes_sent += datagram.size;
  return is_filled;
}

Time Connection::next_send() const {
  if (parts_->session) return parts_->session->next_send();
  return parts_->handshake ? parts_->handshake->next_send() : Time::max();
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
  if (parts_->handshake) parts_->give_up({Reason::left});
}

Connection::State Connection::state() const {
  if (parts_->ending()) return State::closed;
  if (!parts_->session || !parts_->session->welcome()) return State::connecting;
  return parts_->session->is_interrupted() ? State::interrupted : State::connected;
}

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
