#include "connection/handshake.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace seamless::client {
namespace {

using namespace protocol;

constexpr std::chrono::milliseconds resend_interval(200);

Leave refusal_of(const Reject& reject) {
  if (reject.reason != Reason::wrong_version) return {reject.reason};
  return {reject.reason,
          fmt::format("The game speaks version {}, and the server {} to {}.", protocol_version,
                      reject.oldest_version, reject.newest_version)};
}

}  // namespace

Handshake::Handshake(const ConnectionOptions& options, Time now)
    : join_(options.join),
      hello_{.ticket = options.ticket ? options.ticket->sealed : Bytes()},
      noise_(NoiseHandshake::Side::initiator, hello_.prologue(),
             options.ticket ? options.ticket->secret : open_key),
      give_up_at_(now + options.connect_timeout) {
  std::ranges::copy(noise_.write({}).value(), hello_.noise.begin());
  ask(encode_handshake(hello_), now);
}

bool Handshake::poll(Time now, Datagram& datagram) {
  if (now < send_at_) return false;
  send_at_ = now + resend_interval;
  datagram = request_;
  return true;
}

Handshake::Outcome Handshake::receive(ByteView datagram, Time now) {
  if (channel_) return receive_answer_to_join(datagram, now);
  const auto packet = decode_handshake(datagram);
  return packet ? receive_answer_to_hello(*packet, now) : Outcome();
}

Handshake::Outcome Handshake::receive_answer_to_hello(const HandshakePacket& packet, Time now) {
  const Echo echo = hello_.echo();
  if (const auto* reject = std::get_if<Reject>(&packet); reject && reject->echo == echo) {
    return refusal_of(*reject);
  }
  if (const auto* retry = std::get_if<Retry>(&packet);
      retry && retry->echo == echo && retry->cookie != hello_.cookie) {
    time_round_trip(now);
    hello_.cookie = retry->cookie;
    ask(encode_handshake(hello_), now);
  }
  if (const auto* response = std::get_if<Response>(&packet);
      response && response->echo == echo && noise_.read(response->noise)) {
    time_round_trip(now);
    channel_.emplace(noise_.split(), response->connection_id, 0);
    Datagram request;
    channel_->seal(join_, request);
    ask(request, now);
  }
  return {};
}

Handshake::Outcome Handshake::receive_answer_to_join(ByteView datagram, Time now) {
  Plaintext plaintext;
  if (channel_->open(datagram, plaintext) != SecureChannel::Verdict::newest) return {};
  time_round_trip(now);
  const Payload payload = decode_payload(plaintext).value_or(UnknownPayload{});
  if (const auto* accept = std::get_if<Accept>(&payload)) {
    return Admission{noise_.split(), *accept, round_trip_};
  }
  const auto* refusal = std::get_if<Leave>(&payload);
  return refusal != nullptr ? *refusal : Leave{Reason::protocol_error};
}

void Handshake::ask(const Datagram& request, Time now) {
  request_ = request;
  asked_at_ = send_at_ = now;
}

void Handshake::time_round_trip(Time now) { round_trip_ = std::min(round_trip_, now - asked_at_); }

}  // namespace seamless::client
