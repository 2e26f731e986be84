#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace seamless::protocol {

/// Why a client was refused or its session ended. The numbers are on the wire: only ever append.
enum class Reason : std::uint8_t {
  /// Stands in for any number that a later release added.
  unknown,
  wrong_version,
  ticket_required,
  ticket_invalid,
  ticket_expired,
  ticket_for_other_server,
  ticket_used,
  bad_request,
  unknown_level,
  unknown_room,
  room_full,
  server_full,
  overloaded,
  draining,
  left,
  timed_out,
  not_acknowledging,
  protocol_error,
  replaced,
  kicked,
  room_closed,
  rules_failed,
  shutdown,
  /// The client's own verdict when nothing answers its handshake.
  unreachable,
  unknown_game,
  refused,
  room_locked,
  not_allowed,
  bad_setup,
  unknown_code,
  seat_gone,
};
constexpr std::size_t reason_count = static_cast<std::size_t>(Reason::seat_gone) + 1;

Reason reason_numbered(std::uint8_t number);
/// The enumerator's name, for logs and metric labels.
std::string_view name(Reason reason);
/// A sentence that a game can show its player.
std::string_view describe(Reason reason);

}  // namespace seamless::protocol
