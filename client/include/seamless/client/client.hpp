// A game's whole connection to a Seamless server. docs/client.md is the guide.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <seamless/client/types.hpp>
#include <seamless/sim/level.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::client {

class Source;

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
  /// In its place, for a game that has a stick, an aim or more buttons.
  Status update_input(const sim::PlayerInput& input);

  /// Null until it has arrived. Another pointer means another level.
  std::shared_ptr<const sim::Level> level() const;
  /// From 0 to 1, while loading.
  double level_progress() const;
  /// Where to draw each player and thing in view, ascending by id.
  std::span<const sim::Body> bodies() const;
  const sim::Body* find_body(sim::BodyId id) const;
  /// The moment to draw. Pass it to `Platform::offset_at`, with the settings' tick rate.
  double tick() const;
  /// The room's, with any changes that its rules made for this player.
  const sim::Settings& settings() const;

  /// Indexed by `Body::class_id`. Empty until the level has arrived.
  std::span<const sim::ThingClass> classes() const;
  /// What a body in view, a device or a platform was drawn as or stands for. Null for none.
  const sim::LevelObject* object_of(sim::BodyId id) const;
  /// A field of a player, of a body in view, or of a device or a platform. Empty if there is no
  /// such thing or field, or if this player may not see it.
  std::optional<sim::FieldValue> field(sim::BodyId id, std::string_view name) const;
  /// As `field`, for a text field, without the copy. A zero follows the text.
  std::optional<std::string_view> text_field(sim::BodyId id, std::string_view name) const;
  /// How `level()->devices[index]` stands for this player at the moment to draw.
  std::optional<sim::DeviceState> device(std::size_t index) const;
  /// How many pickups of a kind a player has taken on this level.
  std::int64_t carried(sim::PlayerId id, std::string_view kind) const;

  /// The local player, and its body when it has one. `sim::no_body` for a spectator.
  sim::PlayerId player() const;
  /// Its body as the server last sent it, about a round trip behind the one to draw.
  std::optional<sim::Body> confirmed_body() const;
  /// Everyone in the room, in view or not, ascending by id.
  std::span<const sim::Player> players() const;
  const std::string& room() const;
  /// For friends to join this room by. Empty until a lobby has given it.
  const std::string& code() const;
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
  /// once: give a new one, or none to try the last again. With a lobby, give a new token or none:
  /// if the seat has gone, it asks the lobby again.
  void reconnect(std::string_view ticket = {});

 private:
  friend Source;
  Client(std::in_place_t /*tag*/, std::unique_ptr<Source> source);

  std::unique_ptr<Source> source_;
};

}  // namespace seamless::client
