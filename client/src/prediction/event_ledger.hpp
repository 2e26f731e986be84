#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/level/state_view.hpp"

namespace seamless::client {

/// Whether the server tells of an event, which the player's own client has predicted too.
constexpr bool is_device_event(sim::EventType type) {
  return type >= sim::EventType::pickup && type <= sim::EventType::broken;
}

/// Sees to it that the game hears once of what its player does to a device: from the prediction if
/// that foresaw it, and else from the server. A guess that proves wrong is taken back.
class EventLedger {
 public:
  struct Word {
    sim::Event event;
    bool taken_back = false;
  };

  explicit EventLedger(int tick_rate) : tick_rate_(tick_rate) {}

  /// `predicted` is all that is now foreseen after the tick `confirmed`. Adds what to tell.
  void follow(std::span<const sim::Event> predicted, sim::Tick confirmed, std::vector<Word>& words);
  /// Notes the guesses that the server's fields bear out. Call it before `follow`.
  void check(const sim::StateView& confirmed, sim::Tick tick, bool is_complete);
  /// For an event from the server. False if the game has been told of it already.
  bool is_news(const sim::Event& event);

 private:
  enum class Standing : std::uint8_t {
    guessed,
    /// The server's fields show it, and its event is still on the way.
    borne_out,
    heard,
  };
  struct Entry {
    sim::Event event;
    Standing standing = Standing::guessed;
    bool is_foreseen = false;
  };

  sim::Tick tick_rate_;
  bool can_take_back_ = true;
  /// Oldest first.
  std::vector<Entry> entries_;
};

}  // namespace seamless::client
