#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

using ResumeKey = std::array<std::uint8_t, 16>;

/// What a client asks for once the handshake is done. A ticket's claims beat it.
struct Join {
  std::string name;
  /// Opened if it does not exist. Empty is a quick-join: any unnamed room with a free seat.
  std::string room;
  /// For a room that has to be opened, and for a quick-join. Empty takes any.
  std::string level;
  /// Watch without a seat.
  bool spectate = false;
  /// A secret of the client's choosing. It makes the client's `Pass`, and on an open server,
  /// joining again with the same one takes over its seat. All zeros for none.
  ResumeKey resume_key{};
  /// The largest datagram that either end of the session sends, for a transport that carries less
  /// than UDP does. From `least_datagram_limit` to `max_datagram_bytes`.
  std::uint16_t datagram_bytes = max_datagram_bytes;
  /// Empty takes the server's default, or the game of the room that it names.
  std::string game{};
  /// The `Accept::stream` of a session that this one is to go on from.
  std::uint64_t stream = 0;
  /// The `Moved::move` that sent it here.
  std::uint64_t move = 0;

  friend bool operator==(const Join&, const Join&) = default;
};

/// Whether its names and its size of datagram are within their limits.
bool is_valid(const Join& join);

}  // namespace seamless::protocol
