#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <seamless/sim/types.hpp>

namespace seamless::client {

/// Whether the server tells of an event, which the player's own client has predicted too.
constexpr bool is_foreseeable(sim::EventType type) {
  return type >= sim::EventType::pickup && type <= sim::EventType::emitted;
}

/// Sees to it that the game hears once of what its player does to a device, or emits: from the
/// prediction if that foresaw it, and else from the server. A guess is taken back once it is no
/// longer foreseen, and all the events that the server had sent by then have come without it.
class EventLedger {
 public:
  struct Word {
    sim::Event event;
    bool taken_back = false;
  };

  /// With `Snapshot::own_events` of the snapshot that the prediction now starts from.
  void expect(std::uint16_t own_events);
  /// `predicted` is all that is now foreseen, from the fields of the tick `confirmed`. Adds what to
  /// tell.
  void follow(std::span<const sim::Event> predicted, sim::Tick confirmed, std::vector<Word>& words);
  /// For each of the server's events about the player. False if the game has been told of it.
  bool is_news(const sim::Event& event);
  /// For a new stage, which follows every event of the last. Adds the guesses that were wrong.
  void settle(std::vector<Word>& words);

 private:
  struct Entry {
    sim::Event event;
    bool is_heard = false;
    bool is_foreseen = false;
    /// Of a guess that is no longer foreseen: how many events must have come to prove it wrong.
    std::optional<std::uint64_t> wrong_at;
  };

  std::uint64_t heard_ = 0;
  std::uint64_t expected_ = 0;
  /// Oldest first.
  std::vector<Entry> entries_;
};

}  // namespace seamless::client
