#pragma once

#include <optional>
#include <variant>

#include <seamless/client/internal/connection_types.hpp>
#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/secure_channel.hpp>

namespace seamless::client {

/// The three round trips to a seat: Hello for a cookie, Hello for keys, and a sealed Join.
class Handshake {
 public:
  struct Admission {
    protocol::SessionKeys keys;
    protocol::Accept accept;
    protocol::Duration round_trip{};
  };
  /// Nothing yet, a seat, a refusal, or word of where the room has gone.
  using Outcome = std::variant<std::monostate, Admission, protocol::Leave, protocol::Moved>;

  Handshake(protocol::Join join, const std::optional<protocol::Ticket>& ticket, protocol::Time now);

  Outcome receive(protocol::ByteView datagram, protocol::Time now);
  [[nodiscard]] bool poll(protocol::Time now, protocol::Datagram& datagram);
  protocol::Time next_send() const { return send_at_; }
  /// From then on, the server may have given this client's seat to it.
  bool has_asked_to_join() const { return channel_.has_value(); }
  /// Its Join has gone unanswered for so long that the server may have forgotten the keys.
  bool is_stale(protocol::Time now) const;

 private:
  Outcome receive_answer_to_hello(const protocol::HandshakePacket& packet, protocol::Time now);
  Outcome receive_answer_to_join(protocol::ByteView datagram, protocol::Time now);
  void ask_to_join(const protocol::Response& response, protocol::Time now);
  void ask(const protocol::Datagram& request, protocol::Time now);
  void time_round_trip(protocol::Time now);

  protocol::Join join_;
  protocol::Hello hello_;
  protocol::NoiseHandshake noise_;
  /// Once the keys are agreed.
  std::optional<protocol::SecureChannel> channel_;
  /// Resent as it is until it is answered.
  protocol::Datagram request_;
  protocol::Time asked_at_;
  protocol::Time send_at_;
  protocol::Time started_at_;
  /// The quickest of the three, as the one least likely to include a resend.
  protocol::Duration round_trip_ = protocol::Duration::max();
};

}  // namespace seamless::client
