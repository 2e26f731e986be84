#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include <seamless/client/internal/connection.hpp>
#include <seamless/client/internal/level_cache.hpp>
#include <seamless/client/internal/picture.hpp>
#include <seamless/client/internal/room_state.hpp>

#include "sim/core/thing.hpp"
#include "sim/level/state_view.hpp"

namespace seamless::client {

struct GameOptions {
  ConnectionOptions connection;
  /// Null for a cache of its own, in memory.
  std::shared_ptr<LevelCache> levels;
};

struct GameNotice {
  protocol::Message message;
  /// It is an event that was predicted, and has not happened after all.
  bool taken_back = false;
};

/// Keeps the newest 1,024.
class UnreadNotices {
 public:
  void push(GameNotice notice);
  std::optional<GameNotice> pop();

 private:
  std::deque<GameNotice> notices_;
};

/// A whole client but for its socket and clock: the connection, the level, the room's state,
/// prediction and interpolation. One frame is
///
///     for (each datagram that arrived) game.receive(datagram, now);
///     game.update(now, buttons);
///     while (game.poll(now, datagram)) send(datagram);
///     while (auto notice = game.next_notice()) ...
///     draw(game.picture(now));  // A bot leaves this out, and pays nothing for it.
class Game {
 public:
  Game(GameOptions options, protocol::Time now);
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Returns what `Connection::receive` does.
  const Snapshot* receive(protocol::ByteView datagram, protocol::Time now);
  /// `reconcile`, then `advance` for each tick that is due. A press that begins and ends between
  /// two ticks counts for the second.
  void update(protocol::Time now, const sim::PlayerInput& input);
  void update(protocol::Time now, sim::Buttons buttons) { update(now, sim::PlayerInput{buttons}); }
  /// Holds the prediction against the newest snapshot, and simulates again from there if they
  /// differ. Returns how far that moved the player's present position, in metres: zero if they
  /// agree, and nothing if there was no new snapshot or no prediction to hold against it.
  std::optional<float> reconcile();
  /// If a tick's input is due, records `input` for it, predicts it and returns it.
  std::optional<sim::Tick> advance(protocol::Time now, const sim::PlayerInput& input);
  std::optional<sim::Tick> advance(protocol::Time now, sim::Buttons buttons) {
    return advance(now, sim::PlayerInput{buttons});
  }
  [[nodiscard]] bool poll(protocol::Time now, protocol::Datagram& datagram);
  /// The messages that `room()` has taken in, in order, among the player's own predicted events and
  /// the moves of others that `picture` has drawn. Of those left unread, the newest 1,024 are kept.
  std::optional<GameNotice> next_notice();

  /// The buttons of the last `update` show at once, although their tick is still to come.
  /// Valid until the next call.
  const Picture& picture(protocol::Time now);

  /// Whether it has this stage's level and a snapshot of it.
  bool ready() const;
  /// The player at `tick()`. Null while it has no body or the level is on its way.
  const sim::Thing* predicted() const;
  /// The last tick that was predicted. The next buttons are for the one after.
  sim::Tick tick() const;
  /// The player as the newest snapshot has it.
  std::optional<sim::Body> confirmed() const;
  /// Fields and devices, to be read at `view_tick()`: as predicted while the player has a body, and
  /// else as the server last sent them. Empty while the level is on its way.
  std::optional<sim::StateView> view() const;
  sim::Tick view_tick() const;
  /// Null while it is on its way.
  const sim::SharedLevel& level() const;
  /// The stage's, with this player's own tuning.
  const sim::Settings& settings() const;
  const RoomState& room() const;
  /// Why this stage's abilities are no longer predicted. Empty if they are.
  std::string_view abilities_failure() const;

  /// Once the connection is closed: why, and a sentence for the player. Beyond the connection's
  /// own reasons, the game leaves a server whose level or bodies it cannot simulate.
  protocol::Reason close_reason() const;
  const std::string& error() const;
  /// For its state, statistics, `next_send`, `send_message`, `watch` and `leave`.
  Connection& connection();
  const Connection& connection() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace seamless::client
