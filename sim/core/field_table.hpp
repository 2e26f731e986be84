#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include <seamless/sim/things.hpp>

namespace seamless::sim {

/// What a thing, device or platform can have a value for. The numbers are on the wire.
using Slot = std::uint16_t;

namespace slot {
// The slots before these are the declared fields of its class, in their order.

/// A device is turned over from one tick until another. Each is stored as the tick plus one.
constexpr Slot from = 32;
constexpr Slot until = 33;
/// The id of whoever turned it, plus one.
constexpr Slot by = 34;
/// A thing's scheduled changes: the ticks, and the push.
constexpr Slot freeze_at = 35;
constexpr Slot thaw_at = 36;
constexpr Slot push_at = 37;
constexpr Slot push = 38;
/// The level's object that a spawned thing stands for, plus one.
constexpr Slot object = 39;
/// How many things have been launched from a seat.
constexpr Slot launches = 40;
/// `from` and `until` of a pickup that every player has its own of, by player.
constexpr Slot own_from = 64;
constexpr Slot own_until = own_from + max_players;
/// How many of each of the level's kinds of pickup a player has taken.
constexpr Slot carried = 256;
constexpr Slot end = 512;
}  // namespace slot

struct FieldKey {
  BodyId thing = no_body;
  Slot slot = 0;

  friend auto operator<=>(const FieldKey&, const FieldKey&) = default;
};

/// Zero and no text is how everything starts, and so takes no entry and no bandwidth.
struct FieldEntry {
  std::int64_t number = 0;
  std::string text;
  /// These two say whom the server sends it to. They are not part of its value.
  SeenBy seen_by = SeenBy::everyone;
  PlayerId owner = no_body;

  /// A spectator is `no_body`.
  bool is_seen_by(PlayerId player) const {
    return seen_by == SeenBy::everyone ||
           (seen_by == SeenBy::owner && player == owner && player != no_body);
  }
};

/// All of a room's state that changes seldom: declared fields, devices and scheduled changes. It
/// numbers its changes, so that a snapshot, a replay or a prediction pays only for what is new.
class FieldTable {
 public:
  /// No world's table has more entries. Whoever fills one from a packet or a file must check.
  static constexpr std::size_t max_entries = 300'000;

  /// Null if it has never been set.
  const FieldEntry* find(FieldKey key) const;
  std::int64_t number(FieldKey key) const;

  /// Does nothing if the value is the same.
  void set(FieldKey key, FieldEntry entry);
  void set(FieldKey key, std::int64_t number) { set(key, FieldEntry{number}); }
  /// Sets all of one thing's back to zero.
  void clear(BodyId thing);
  /// Keeps what only this player saw from whoever has its seat next.
  void disown(PlayerId player);

  /// How many changes there have been.
  std::uint64_t revision() const { return revision_; }

  /// Calls `visit(revision, key, entry)` for each entry whose last change came after `revision`,
  /// oldest first, while it returns true. One that went back to zero is among them.
  template <typename Visit>
  void visit_since(std::uint64_t revision, Visit visit) const {
    if (revision >= revision_) return;
    for (auto change = changes_.upper_bound(revision); change != changes_.end(); ++change) {
      if (!visit(change->first, change->second, entries_.at(change->second).entry)) return;
    }
  }

  /// Takes on the values of `source`, which must be the same table each time. It costs only as
  /// much as the two have changed since the last call.
  void follow(const FieldTable& source);

  /// Equal for tables with equal values, however they came by them.
  std::uint64_t hash() const { return hash_; }
  std::size_t size() const { return entries_.size(); }

 private:
  struct Stored {
    FieldEntry entry;
    std::uint64_t revision = 0;
  };

  std::uint64_t revision_ = 0;
  std::uint64_t hash_ = 0;
  std::map<FieldKey, Stored> entries_;
  /// The key of each entry, by the revision of its last change.
  std::map<std::uint64_t, FieldKey> changes_;
  /// This table's revision and its source's, as of the last `follow`.
  std::uint64_t followed_at_ = 0;
  std::uint64_t source_revision_ = 0;
};

}  // namespace seamless::sim
