#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <seamless/protocol/pass.hpp>
#include <seamless/protocol/room_setup.hpp>
#include <seamless/protocol/secure_channel.hpp>

#include "core/ids.hpp"
#include "core/outbox.hpp"

namespace seamless::server {

/// A client in a room.
struct Member {
  /// Its id is `no_body` for a spectator.
  sim::Player player;
  /// Its account, or else a digest of its resume key. Empty if it has neither.
  std::string identity;
  /// None for a client that could not follow its room.
  std::optional<protocol::Pass> pass;
  /// As in `protocol::Accept`.
  std::uint64_t stream = 0;
  Transport transport = Transport::udp;

  // These mean something only on this server.
  protocol::ConnectionId connection = 0;
  PlayerSerial serial = 0;
  /// It has yet to follow its room here, and may once skip a step of the handshake to do so.
  bool is_expected = false;

  bool has_seat() const { return player.id != sim::no_body; }
};

/// A place that the lobby keeps for a client on its way.
struct Hold {
  enum class Place : std::uint8_t { seat, spectator, own_seat };

  Place place = Place::seat;
  sim::Player player;
  /// None while it waits for one of a party to ask for it.
  std::optional<protocol::Pass> pass;
  /// Only on this server.
  protocol::Time until{};
};

/// Whose a room is. The source of a move decides, at the moment that it writes `given_up`.
enum class Custody : std::uint8_t {
  own,
  /// It is ready here, and runs once this server learns that the source has given it up.
  offered,
  given_up,
};

/// All that a room is, apart from its match and its sessions.
struct Roster {
  std::string name;
  /// If not, a server that has a room of that name makes up another.
  bool is_named = false;
  std::string code;
  std::string game;
  protocol::RoomSetup setup;
  std::size_t size = 0;
  /// The mean of those that the lobby has sent to it, and their number.
  double rating = 0;
  std::size_t ratings = 0;
  /// Until its first player, for a room that was created ahead.
  bool is_reserved = false;
  std::vector<Member> members;
  std::vector<Hold> holds;

  Custody custody = Custody::own;
  /// Unless it is this server's own.
  protocol::Moved moved;
};

void visit_passes(const Roster& roster, const auto& visit) {
  for (const Member& member : roster.members) {
    if (member.pass) visit(*member.pass);
  }
  for (const Hold& hold : roster.holds) {
    if (hold.pass) visit(*hold.pass);
  }
}

}  // namespace seamless::server
