#include "connection/handshake.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/core.h>

namespace seamless::client {
namespace {

using namespace protocol;

constexpr std::chrono::milliseconds resend_interval(200);
/// After a move, a player is waiting in mid-match, and the new server is about to listen.
constexpr std::chrono::milliseconds hurried_resend_interval(60);
constexpr std::chrono::seconds hurry(1);
constexpr std::chrono::seconds patience_for_an_answer(2);

Handshake::Outcome refusal_of(const Reject& reject) {
  if (reject.reason != Reason::wrong_version) return Leave{reject.reason};
  // If the server does speak this version, the Hello was damaged on its way.
  if (reject.oldest_version <= protocol_version && protocol_version <= reject.newest_version) {
    return {};
  }
  return Leave{reject.reason,
               fmt::format("The game speaks version {}, and the server {} to {}.", protocol_version,
                           reject.oldest_version, reject.newest_version)};
}

}  // namespace

Handshake::Handshake(Join join, const std::optional<Ticket>& ticket, Time now)
    : join_(std::move(join)),
      hello_{.ticket = ticket ? ticket->sealed : Bytes()},
      noise_(NoiseHandshake::Side::initiator, hello_.prologue(),
             ticket ? ticket->secret : open_key),
      started_at_(now) {
  std::ranges::copy(noise_.write({}).value(), hello_.noise.begin());
  ask(encode_handshake(hello_), now);
}

bool Handshake::poll(Time now, Datagram& datagram) {
  if (now < send_at_) return false;
  const bool is_hurried = join_.move != 0 && now - started_at_ < hurry;
  send_at_ = now + (is_hurried ? hurried_resend_interval : resend_interval);
  datagram = request_;
  return true;
}

bool Handshake::is_stale(Time now) const {
  return has_asked_to_join() && now - asked_at_ > patience_for_an_answer + 2 * round_trip_;
}

Handshake::Outcome Handshake::receive(ByteView datagram, Time now) {
  if (channel_) return receive_answer_to_join(datagram, now);
  const auto packet = decode_handshake(datagram);
  return packet ? receive_answer_to_hello(*packet, now) : Outcome();
}

Handshake::Outcome Handshake::receive_answer_to_hello(const HandshakePacket& packet, Time now) {
  const Echo echo = hello_.echo();
  Outcome outcome;
  std::visit(Overloaded{
                 [&](const Retry& retry) {
                   if (retry.echo != echo || retry.cookie == hello_.cookie) return;
                   time_round_trip(now);
                   hello_.cookie = retry.cookie;
                   ask(encode_handshake(hello_), now);
                 },
                 [&](const Reject& reject) {
                   if (reject.echo == echo) outcome = refusal_of(reject);
                 },
                 [&](const Response& response) {
                   if (response.echo == echo) ask_to_join(response, now);
                 },
                 [](const Hello&) {},
             },
             packet);
  return outcome;
}

void Handshake::ask_to_join(const Response& response, Time now) {
  const auto payload = noise_.read(response.noise);
  if (!payload) return;
  time_round_trip(now);
  ConnectionId id = 0;
  std::memcpy(&id, payload->data(), sizeof id);
  channel_.emplace(noise_.split(), id, 0);
  Datagram request;
  channel_->seal(join_, request);
  ask(request, now);
}

Handshake::Outcome Handshake::receive_answer_to_join(ByteView datagram, Time now) {
  // A snapshot may overtake the Accept. It has the same keys, and no id to tell it by.
  if (!sealed_connection_id(datagram)) return {};
  Plaintext plaintext;
  if (channel_->open(datagram, plaintext) != SecureChannel::Verdict::newest) return {};
  time_round_trip(now);
  const Payload payload = decode_payload(plaintext).value_or(UnknownPayload{});
  if (const auto* accept = std::get_if<Accept>(&payload)) {
    return Admission{noise_.split(), *accept, round_trip_};
  }
  if (const auto* moved = std::get_if<Moved>(&payload)) return *moved;
  const auto* refusal = std::get_if<Leave>(&payload);
  return refusal != nullptr ? *refusal : Leave{Reason::protocol_error};
}

void Handshake::ask(const Datagram& request, Time now) {
  request_ = request;
  asked_at_ = send_at_ = now;
}

void Handshake::time_round_trip(Time now) { round_trip_ = std::min(round_trip_, now - asked_at_); }

}  // namespace seamless::client
