// A game's backend decides who may play, and says so in a ticket that only the server can open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/protocol/basics.hpp>
#include <seamless/protocol/room_setup.hpp>
#include <seamless/sim/types.hpp>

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
bool is_valid_name(std::string_view name, std::size_t most_bytes = max_name_bytes);

/// For all the keys and values of a player's data together.
constexpr std::size_t max_data_bytes = 512;
/// Plain text within the limits, with no empty key.
bool is_valid(const sim::PlayerData& data);

/// What the backend vouches for. The client chooses whichever of name, room, level and game is
/// empty.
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

  // Any of these makes it a ticket of version 2.
  std::string game{};
  sim::PlayerData data{};
  /// For a room that it opens.
  RoomSetup setup{};
  bool public_only = false;
  /// It opens no room.
  bool join_only = false;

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

/// Throws std::invalid_argument for an empty account or server, text that is not valid, or claims
/// that do not fit in a datagram.
Ticket mint_ticket(const TicketKey& key, const Claims& claims);
/// Checks the seal alone: expiry, server and reuse are the caller's to judge.
std::optional<OpenedTicket> open_ticket(const KeyRing& keys, ByteView sealed);

/// The text that a backend hands its client. It holds the secret: never log it.
std::string format_ticket(const Ticket& ticket);
std::optional<Ticket> parse_ticket(std::string_view text);

}  // namespace seamless::protocol
