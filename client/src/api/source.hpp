#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/game.hpp>

namespace seamless::client {

/// Where a `Client` gets all that it shows: a server or a replay.
class Source {
 public:
  virtual ~Source() = default;

  static Client client_of(std::unique_ptr<Source> source) {
    return {std::in_place, std::move(source)};
  }

  // These are as `Client`'s.
  virtual void update(const sim::PlayerInput& input) = 0;
  virtual bool send(std::string_view /*message*/) { return false; }
  virtual void watch(sim::BodyId /*body*/) {}
  virtual void leave() = 0;
  virtual void reconnect(std::string_view /*ticket*/) {}
  virtual double level_progress() const = 0;
  virtual const sim::Settings& settings() const = 0;
  virtual std::optional<sim::Body> confirmed() const { return std::nullopt; }

  // These are as `Game`'s.
  virtual std::optional<GameNotice> next_notice() = 0;
  virtual const RoomState& room() const = 0;
  virtual sim::SharedLevel level() const = 0;
  virtual std::optional<sim::StateView> view() const = 0;
  virtual sim::Tick view_tick() const = 0;

  Status status = Status::connecting;
  Error error;
  std::string code;
  Picture picture;
  LinkStats stats;
  /// As of the notices read so far, to name a player who has left.
  std::map<sim::PlayerId, std::string> names;
};

}  // namespace seamless::client
