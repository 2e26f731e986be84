// What goes into a `Client`, and what comes out of it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// With no `code`, `private_room` or `Options::room`, the lobby gives quick play.
struct LobbyOptions {
  /// Such as "https://play.example.com". Empty joins `Options::server` with no lobby.
  std::string url{};
  /// From the studio's accounts. Empty for a guest.
  std::string token{};
  /// Of a room to join, as the player typed it.
  std::string code{};
  /// A guest's, to meet near ones.
  std::optional<double> rating{};
  /// Seats to hold together, this one included. The others join by `Client::code`.
  std::uint32_t party = 0;

  /// Make a room that only its code finds. The rest is its set-up, where that is not the server's.
  bool private_room = false;
  std::uint32_t room_size = 0;
  std::vector<std::string> room_levels{};
  /// For the rules.
  std::map<std::string, std::string> room_options{};
  /// For the simulation.
  std::map<std::string, std::string> room_settings{};

  bool operator==(const LobbyOptions&) const = default;
};

struct Options {
  /// "host", "host:port" or "[IPv6]:port".
  std::string server = "127.0.0.1:7777";
  /// The text that the game's backend minted. Empty for an open server.
  std::string ticket;
  /// What the ticket says about these three beats them.
  std::string name;
  /// Empty for any room with a free seat.
  std::string room;
  /// Empty for any level.
  std::string level;
  /// Watch without a seat.
  bool spectate = false;
  /// Where levels are kept between runs. Empty keeps them in memory only.
  std::string cache_folder;
  double connect_timeout_s = 10;

  /// Make the link worse than it is, to try a game on it. Jitter and loss apply in each direction.
  double added_round_trip_ms = 0;
  double added_jitter_ms = 0;
  double added_loss_percent = 0;

  /// One of those that the server offers. Empty for its default.
  std::string game{};
  /// Finds a room, in place of `server` and `ticket`.
  LobbyOptions lobby{};
};

/// The numbers are those of the C API.
enum class Status : std::uint8_t {
  connecting,
  /// Waiting for the level, or for the first snapshot of it.
  loading,
  playing,
  /// The server has gone silent. If it is heard again within 30 s, play goes on.
  interrupted,
  /// See `Client::error`.
  closed,
};

struct Error {
  /// For a program to tell errors apart, such as "room_full". docs/client.md lists them.
  std::string code;
  /// A sentence for the player.
  std::string text;
  /// Whether `Client::reconnect` may work a little later.
  bool temporary = false;
};

/// Something that happened. Pass over kinds that you do not know: releases may add more.
struct Notice {
  /// The numbers are those of the C API.
  enum class Kind : std::uint8_t {
    /// `player` joined or left. Those already there join as this client does.
    joined,
    left,
    /// The room has a new world, on the level named `text`, for another round or match. With
    /// `new_match`, the players and the published state are forgotten and told afresh.
    stage,
    /// See `event`. The local player's moves, and what it does to devices, come at once, from
    /// prediction. Others' moves come as they are drawn.
    event,
    /// The rules sent the bytes in `text`.
    message,
    /// The rules published `text` under `key`. Empty withdraws it.
    published,
    /// The match ended with `result`.
    result,
    /// The server stops after this match, in `seconds` at the latest.
    draining,
    /// An earlier `event` was predicted, and did not happen: another player got the coin first.
    taken_back,
  };

  Kind kind = Kind::message;
  sim::Player player;
  sim::Event event;
  std::string key;
  std::string text;
  sim::Result result;
  double seconds = 0;
  bool new_match = false;
};

struct LinkStats {
  double round_trip_ms = 0;
  double jitter_ms = 0;
  /// Of the server's recent packets.
  double loss_percent = 0;
  /// UDP payload, over the last second.
  double down_bytes_per_s = 0;
  double up_bytes_per_s = 0;
  /// How long snapshots are held back so that other bodies move smoothly.
  double interpolation_delay_ms = 0;
  /// Ticks since connecting, and those of them that the server had to run without their input.
  std::uint64_t inputs = 0;
  std::uint64_t inputs_missed = 0;
};

}  // namespace seamless::client
