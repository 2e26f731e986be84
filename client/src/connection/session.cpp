#include "connection/session.hpp"

#include <algorithm>
#include <utility>

namespace seamless::client {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

constexpr auto interrupted_after = 1s;
/// Until inputs flow, something else has to show the server where the client is.
constexpr auto ping_interval = 50ms;
/// A Leave has no acknowledgement.
constexpr int farewell_copies = 3;
/// A game that stops reading holds the server back, rather than filling memory.
constexpr std::size_t max_unread_messages = 4096;
constexpr double loss_gain = 1.0 / 128;
/// A longer gap is an outage, which says little about the link that comes back.
constexpr std::uint64_t max_counted_gap = 8;

}  // namespace

Session::Session(const Handshake::Admission& admission, const ConnectionOptions& options, Time now)
    : wakes_when_due_(options.wakes_when_due),
      resume_timeout_(options.resume_timeout),
      channel_(admission.keys, admission.accept.connection_id, admission.accept.first_counter),
      stream_id_(admission.accept.stream),
      stream_(admission.accept.first_counter, ReliableChannel::max_queued_bytes,
              options.join.datagram_bytes),
      heard_at_(now),
      polled_at_(now),
      ping_at_(now) {
  round_trip_.sample(admission.round_trip);
}

void Session::rekey(const Handshake::Admission& admission, Time now) {
  channel_ = {admission.keys, admission.accept.connection_id, admission.accept.first_counter};
  is_unkeyed_ = false;
  heard_at_ = now;
  path_answer_.reset();
  stream_.go_on_from(stream_.state(), now);
}

const Snapshot* Session::receive(ByteView datagram, Time now) {
  if (ending_ || is_unkeyed_) return nullptr;
  Plaintext plaintext;
  const std::uint64_t expected = channel_.next_expected();
  const auto verdict = channel_.open(datagram, plaintext);
  if (verdict != SecureChannel::Verdict::newest && verdict != SecureChannel::Verdict::overtaken) {
    return nullptr;
  }
  heard_at_ = now;
  count_packet(channel_.next_expected() - expected);

  const auto payload = decode_payload(plaintext);
  if (!payload) {
    ++stats_.decode_errors;
    return nullptr;
  }
  const Snapshot* snapshot = nullptr;
  std::visit(Overloaded{
                 [&](const SnapshotPayload& state) { snapshot = receive_snapshot(state, now); },
                 [&](const Segment& segment) {
                   stream_.receive(segment, now);
                   read_messages();
                 },
                 [&](const PathChallenge& challenge) { path_answer_ = {challenge.token}; },
                 [&](const Leave& leave) { ending_ = leave; },
                 [&](const Moved& moved) { moved_ = moved; },
                 [&](const UnknownPayload&) {},
                 [&](const auto&) { ++stats_.decode_errors; },
             },
             *payload);
  return snapshot;
}

void Session::count_packet(std::uint64_t counters_passed) {
  ++stats_.packets_received;
  if (counters_passed == 0) {  // Overtaken, and so not lost after all.
    --stats_.packets_lost;
    stats_.loss = std::max(stats_.loss - loss_gain, 0.0);
    return;
  }
  stats_.packets_lost += counters_passed - 1;
  for (std::uint64_t i = 1; i < std::min(counters_passed, max_counted_gap); ++i) {
    stats_.loss += (1 - stats_.loss) * loss_gain;
  }
  stats_.loss -= stats_.loss * loss_gain;
}

const Snapshot* Session::receive_snapshot(const SnapshotPayload& payload, Time now) {
  if (!snapshots_) return nullptr;
  const auto verdict = snapshots_->receive(payload, now);
  if (verdict == SnapshotReceiver::Verdict::broken) ++stats_.decode_errors;
  if (verdict != SnapshotReceiver::Verdict::decoded) return nullptr;

  ++stats_.snapshots;
  const sim::Tick tick = snapshots_->newest().frame.tick;
  if (!inputs_) inputs_.emplace(tick_rate_, wakes_when_due_, tick, now, round_trip_.mean());
  if (payload.receipt) {
    if (const auto measured = inputs_->receive(*payload.receipt, tick, now)) {
      round_trip_.sample(*measured);
    }
  }
  return &snapshots_->newest();
}

void Session::read_messages() {
  while (!ending_ && messages_.size() < max_unread_messages) {
    const auto bytes = stream_.next_message();
    if (!bytes && !stream_.is_broken()) return;
    auto message = bytes ? decode_message(*bytes) : std::nullopt;
    if (!message || !take_in(std::move(*message))) {
      ++stats_.decode_errors;
      leave(Reason::protocol_error);
    }
  }
}

bool Session::take_in(Message message) {
  if (std::holds_alternative<UnknownMessage>(message)) return true;
  if (const auto* chunk = std::get_if<LevelChunk>(&message)) {
    return download_ && download_->add(*chunk);
  }
  if (const auto* welcome = std::get_if<Welcome>(&message)) {
    if (welcome_) return false;
    welcome_ = *welcome;
  }
  if (!welcome_) return false;
  if (const auto* stage = std::get_if<Stage>(&message)) {
    if (!snapshots_) {
      tick_rate_ = stage->settings.tick_rate;
      snapshots_.emplace(welcome_->tick, tick_rate_);
    }
    download_.emplace(*stage);
    level_request_due_ = false;
    abilities_request_.reset();
  }
  messages_.push_back(std::move(message));
  return true;
}

std::optional<Message> Session::next_message() {
  if (messages_.empty()) return std::nullopt;
  Message message = std::move(messages_.front());
  messages_.pop_front();
  read_messages();
  return message;
}

bool Session::send_message(const Message& message) {
  return !ending_ && stream_.send(encode_message(message));
}

void Session::request_level() { level_request_due_ = download_.has_value(); }

bool Session::poll(Time now, Datagram& datagram) {
  polled_at_ = now;
  if (now - heard_at_ > resume_timeout_) leave(Reason::timed_out);
  const auto payload = next_payload(now);
  // What it would have sent is as good as lost, and its clocks run on.
  if (!payload || is_unkeyed_) return false;
  channel_.seal(*payload, datagram);
  return true;
}

std::optional<Payload> Session::next_payload(Time now) {
  if (ending_) {
    if (farewells_due_ == 0) return std::nullopt;
    --farewells_due_;
    return *ending_;
  }
  if (path_answer_) return *std::exchange(path_answer_, std::nullopt);
  if (inputs_) {
    if (auto input = inputs_->poll(now, stats_.loss)) {
      snapshots_->acknowledge(*input, now);
      input->watched_body = watched_;
      return *input;
    }
  } else if (now >= ping_at_) {
    ping_at_ = now + ping_interval;
    stream_.ping();
  }
  // Tried again for as long as the game's own messages fill the queue.
  if (level_request_due_) level_request_due_ = !send_message(download_->request());
  if (abilities_request_ && send_message(*abilities_request_)) abilities_request_.reset();
  if (const auto segment = stream_.poll(now, round_trip_.resend_timeout())) return *segment;
  return std::nullopt;
}

Time Session::next_send() const {
  if (ending_) return farewells_due_ > 0 ? polled_at_ : Time::max();
  return inputs_ ? inputs_->next_send() : ping_at_;
}

void Session::leave(Reason reason) {
  if (ending_) return;
  ending_ = Leave{reason};
  farewells_due_ = farewell_copies;
}

bool Session::is_interrupted() const { return polled_at_ - heard_at_ > interrupted_after; }

ConnectionStats Session::stats() const {
  ConnectionStats stats = stats_;
  stats.round_trip = round_trip_.mean();
  stats.jitter = round_trip_.deviation();
  stats.inputs += inputs_ ? inputs_->taken() : 0;
  stats.input_changes += inputs_ ? inputs_->changes() : 0;
  stats.inputs_missed += inputs_ ? inputs_->missed() : 0;
  return stats;
}

}  // namespace seamless::client
