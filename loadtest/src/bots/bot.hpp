#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include <seamless/client/internal/game.hpp>

#include "bots/behaviour.hpp"
#include "bots/junk.hpp"
#include "bots/latency_meter.hpp"
#include "bots/link.hpp"
#include "bots/silence_meter.hpp"

namespace seamless::loadtest {

/// One player: the client library's own connection code on a socket of its own.
class Bot {
 public:
  enum class Presence : std::uint8_t { joining, playing, unanswered, gone };

  /// With `predicts` it runs the whole client, and otherwise only the connection.
  Bot(client::GameOptions options, bool predicts, Link link, std::unique_ptr<Behaviour> behaviour,
      protocol::Duration max_gap, protocol::Time now);

  /// Reads, plays and sends. Returns when to call it again, or nothing once it is done.
  /// `junk` may be null.
  std::optional<protocol::Time> wake(protocol::Time now, Tally& tally, Junk* junk);
  /// Says goodbye when it next wakes.
  void leave() { intent_ = Intent::leave; }
  /// Never sends again, as if its power were cut.
  void vanish() { intent_ = Intent::vanish; }

  /// Called once, if it gets in. What it returns is kept for as long as the bot stays.
  std::function<std::shared_ptr<void>(const protocol::Welcome&, Tally&)> on_welcome;

  /// As of the last `wake`.
  Presence presence() const { return presence_; }

 private:
  enum class Intent : std::uint8_t { stay, leave, vanish };

  client::Connection& connection();
  template <typename Client>
  void read(Client& client, protocol::Time now, Tally& tally);
  template <typename Client>
  void play(Client& client, protocol::Time now, Tally& tally, Junk* junk);
  void observe(const client::Snapshot& snapshot, protocol::Time arrival, Tally& tally);
  void account(protocol::Time now, Tally& tally);
  void note_presence(protocol::Time now, Tally& tally);
  void go(protocol::Time now, Tally& tally);
  protocol::Time next_wake(protocol::Time now);

  LatencyMeter latency_;
  SilenceMeter silence_;
  std::variant<client::Connection, client::Game> client_;
  Link link_;
  std::unique_ptr<Behaviour> behaviour_;
  std::shared_ptr<void> kept_;
  Intent intent_ = Intent::stay;
  Presence presence_ = Presence::joining;

  protocol::Time created_at_;
  protocol::Time woke_at_;
  protocol::Time sent_at_;
  protocol::Time send_due_;
  sim::Tick newest_input_ = 0;
  float jump_speed_ = sim::PlayerSettings{}.jump_speed;
  float rise_speed_ = 0;
  client::ConnectionStats counted_;
};

}  // namespace seamless::loadtest
