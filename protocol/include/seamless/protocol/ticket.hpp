// A game's backend decides who may play, and says so in a ticket that only the server can open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

struct TicketKey {
  std::uint32_t id = 0;
  Key secret{};
};

/// The last key mints. All of them open, so that a new key can be brought in without a gap.
using KeyRing = std::vector<TicketKey>;

/// Appends a random key with the next id.
void add_key(KeyRing& keys);
/// The text of a key file.
std::string format_keys(const KeyRing& keys);
/// Throws std::invalid_argument, which names the line and never quotes it.
KeyRing parse_keys(std::string_view text);

/// For account, player, room and level names, in bytes of UTF-8.
constexpr std::size_t max_name_bytes = 64;

/// Valid UTF-8 within the limit, with no control character. Empty is valid.
bool is_valid_name(std::string_view name);

/// What the backend vouches for. The client chooses whichever of name, room and level is empty.
struct Claims {
  /// The backend's id for the player. Joining again with the same one takes over its seat.
  std::string account;
  std::string name;
  std::string room;
  std::string level;
  /// The one server that admits it: that server's advertised "host:port".
  std::string server;
  std::uint64_t expires_unix_s = 0;
  bool spectator_only = false;

  friend bool operator==(const Claims&, const Claims&) = default;
};

/// The client's copy: the secret for its handshake, and the part that it passes on unread.
struct Ticket {
  Key secret{};
  Bytes sealed;
};

/// The server's copy.
struct OpenedTicket {
  Key secret{};
  Claims claims;
};

/// Throws std::invalid_argument for an empty account or server, or a name that is not valid.
Ticket mint_ticket(const TicketKey& key, const Claims& claims);
/// Checks the seal alone: expiry, server and reuse are the caller's to judge.
std::optional<OpenedTicket> open_ticket(const KeyRing& keys, ByteView sealed);

/// The text that a backend hands its client. It holds the secret: never log it.
std::string format_ticket(const Ticket& ticket);
std::optional<Ticket> parse_ticket(std::string_view text);

}  // namespace seamless::protocol
