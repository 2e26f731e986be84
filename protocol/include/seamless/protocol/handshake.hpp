// The four datagrams that come before a session is sealed.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/noise.hpp>
#include <seamless/protocol/reason.hpp>

namespace seamless::protocol {

/// An open server's pre-shared key. It is public: such sessions are private but prove nobody.
constexpr Key open_key{};

/// The server's proof that a client can be reached at its address.
using Cookie = std::array<std::uint8_t, 16>;
/// The start of the client's ephemeral key. Only who saw the Hello can answer it.
using Echo = std::array<std::uint8_t, 8>;

struct Hello {
  /// Of a version that is not served, only this and `noise` are read.
  std::uint16_t version = protocol_version;
  std::array<std::uint8_t, NoiseHandshake::overhead_bytes> noise{};
  Cookie cookie{};
  /// `Ticket::sealed`, or empty.
  Bytes ticket;

  Echo echo() const;
  /// Binds the handshake to the version and the ticket.
  Bytes prologue() const;
};

/// Send the Hello again, with this cookie.
struct Retry {
  Echo echo{};
  Cookie cookie{};
};

struct Reject {
  Echo echo{};
  Reason reason = Reason::unknown;
  std::uint16_t oldest_version = oldest_protocol_version;
  std::uint16_t newest_version = protocol_version;
};

struct Response {
  Echo echo{};
  /// Its payload is the connection id for the client's Join.
  std::array<std::uint8_t, NoiseHandshake::overhead_bytes + sizeof(std::uint32_t)> noise{};
};

using HandshakePacket = std::variant<Hello, Retry, Reject, Response>;

constexpr bool is_served(std::uint16_t version) {
  return oldest_protocol_version <= version && version <= protocol_version;
}

/// No answer is longer than the shortest Hello.
Datagram encode_handshake(const HandshakePacket& packet);
std::optional<HandshakePacket> decode_handshake(ByteView datagram);

}  // namespace seamless::protocol
