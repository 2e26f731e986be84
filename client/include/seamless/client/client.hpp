// A game's whole connection to a Seamless server. docs/client.md is the guide.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <seamless/sim/level.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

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
    /// See `event`. The local player's jumps, dashes and bounces come at once, from prediction.
    event,
    /// The rules sent the bytes in `text`.
    message,
    /// The rules published `text` under `key`. Empty withdraws it.
    published,
    /// The match ended with `result`.
    result,
    /// The server stops after this match, in `seconds` at the latest.
    draining,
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

/// No call waits for the network, and none throws for anything that the network or the server
/// does. Use it from one thread at a time. What it returns is valid until the next `update`.
class Client {
 public:
  /// Starts to connect. Options that make no sense close it with an error.
  explicit Client(Options options);
  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  /// Leaves.
  ~Client();

  /// Call it once a frame, at any frame rate, with the buttons held.
  Status update(sim::Buttons buttons);

  /// Null until it has arrived. Another pointer means another level.
  std::shared_ptr<const sim::Level> level() const;
  /// From 0 to 1, while loading.
  double level_progress() const;
  /// Where to draw each player and crate in view, ascending by id.
  std::span<const sim::Body> bodies() const;
  const sim::Body* find_body(sim::BodyId id) const;
  /// The moment to draw. Pass it to `Platform::offset_at`, with the settings' tick rate.
  double tick() const;
  /// The room's, with any changes that its rules made for this player.
  const sim::Settings& settings() const;

  /// The local player, and its body when it has one. `sim::no_body` for a spectator.
  sim::PlayerId player() const;
  /// Its body as the server last sent it, about a round trip behind the one to draw.
  std::optional<sim::Body> confirmed_body() const;
  /// Everyone in the room, in view or not, ascending by id.
  std::span<const sim::Player> players() const;
  const std::string& room() const;
  const std::string& mode() const;
  /// What the rules published under `key`, or empty.
  std::string_view published(std::string_view key) const;

  /// In order, each once. Of those left unread, the newest 1,024 are kept.
  std::optional<Notice> next_notice();
  /// Sends up to 16 KiB to the room's rules, reliably and in order. False if it is longer, or too
  /// much is waiting to be sent, or there is no session.
  [[nodiscard]] bool send(std::string_view message);
  /// Centres the view on a body while the local player has none.
  void watch(sim::BodyId body);

  Status status() const;
  /// Empty until it is closed.
  const Error& error() const;
  LinkStats link() const;
  /// Gives up the seat, and closes.
  void leave();
  /// Connects afresh, and takes the seat back if the server still holds it. A ticket admits only
  /// once: give a new one, or none to try the last again.
  void reconnect(std::string_view ticket = {});

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace seamless::client
