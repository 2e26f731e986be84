#include <array>

#include <seamless/protocol/reason.hpp>

namespace seamless::protocol {
namespace {

struct Wording {
  std::string_view name;
  std::string_view sentence;
};

constexpr std::array<Wording, reason_count> wordings{{
    {"unknown", "The server ended the connection."},
    {"wrong_version",
     "The game and the server speak different protocol versions. Update the older."},
    {"ticket_required", "This server admits only players with a ticket."},
    {"ticket_invalid", "The server has no key that opens this ticket."},
    {"ticket_expired", "The ticket has expired. Ask for a new one."},
    {"ticket_for_other_server", "The ticket names another address than this server advertises."},
    {"ticket_used", "The ticket has been used already. Ask for a new one."},
    {"bad_request",
     "A name is over 64 bytes long or is not plain text, or the datagrams are too small."},
    {"unknown_level", "The server has no such level."},
    {"unknown_room", "There is no such room."},
    {"room_full", "The room is full."},
    {"server_full", "The server is full. Try again later, or try another."},
    {"overloaded", "The server is too busy for another room. Try again later, or try another."},
    {"draining", "The server is about to stop. Try another."},
    {"left", "You left the game."},
    {"timed_out", "The connection was lost for too long."},
    {"not_acknowledging", "The connection could not keep up with the server's messages."},
    {"protocol_error", "The other end sent something that breaks the protocol."},
    {"replaced", "You joined again from somewhere else."},
    {"kicked", "You were removed from the room."},
    {"room_closed", "The room was closed."},
    {"rules_failed", "The game's rules hit an error, which ended the room."},
    {"shutdown", "The server has stopped."},
    {"unreachable", "The server does not answer. Check its address, and that UDP gets through."},
    {"unknown_game", "The server does not offer that game."},
    {"refused", "The game did not let you in."},
    {"room_locked", "The room takes no more players just now."},
    {"not_allowed", "The ticket is not for that room."},
    {"bad_setup", "The room cannot be set up that way."},
    {"unknown_code", "No room has that code. Check it, or ask for a new one."},
    {"seat_gone", "Your seat is no longer held, or its room is gone. Join again."},
}};

}  // namespace

Reason reason_numbered(std::uint8_t number) {
  return number < reason_count ? static_cast<Reason>(number) : Reason::unknown;
}

std::string_view name(Reason reason) { return wordings.at(static_cast<std::size_t>(reason)).name; }

std::string_view describe(Reason reason) {
  return wordings.at(static_cast<std::size_t>(reason)).sentence;
}

}  // namespace seamless::protocol
