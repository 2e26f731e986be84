#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/core/thing.hpp"

namespace seamless::sim {

/// Every thing in a room, side by side and ascending by id. The movers, Box2D and the rules are
/// systems over it: each keeps what only it needs under the same ids. A reference to a thing lasts
/// until one is added or removed.
class ThingStore {
 public:
  explicit ThingStore(std::size_t expected) { things_.reserve(expected); }

  std::span<const Thing> all() const { return things_; }
  const Thing* find(BodyId id) const {
    return id < places_.size() && places_[id] != no_place ? &things_[places_[id]] : nullptr;
  }
  Thing* find(BodyId id) { return const_cast<Thing*>(std::as_const(*this).find(id)); }
  /// Null once that very thing is gone, even if another has its id.
  const Thing* find(ThingId id) const;
  /// For an id that is in use.
  const Thing& operator[](BodyId id) const { return things_[places_[id]]; }
  Thing& operator[](BodyId id) { return things_[places_[id]]; }

  /// An id below `end` for a thing that is not a player. One that was freed after `freed_before` is
  /// taken only if there is no other, so that a late use of a removed thing's id finds nothing.
  std::optional<BodyId> unused_id(Tick freed_before, std::size_t end = max_bodies) const;
  /// From now on, `unused_id` passes over those of launched things.
  void keep_ids_for_launches() { keeps_launched_ids_ = true; }
  /// Adds a thing whose id is unused, as the next generation of that id.
  Thing& add(Thing thing);
  /// Adds a copy of a thing from another world, just as it is.
  Thing& add_copy(const Thing& thing);
  void remove(BodyId id, Tick now);

 private:
  static constexpr std::uint16_t no_place = 0xFFFF;

  /// What an id passes on to its next thing.
  struct Vacancy {
    std::optional<Tick> since;
    std::uint16_t generation = 0;
    std::uint8_t warps = 0;
  };

  void index_from(std::size_t place);

  std::vector<Thing> things_;
  /// By id: where its thing is in `things_`.
  std::vector<std::uint16_t> places_;
  /// By id, as far as the highest that was ever freed.
  std::vector<Vacancy> vacancies_;
  /// Of the ids that are not players'.
  BodyId lowest_free_ = max_players;
  bool keeps_launched_ids_ = false;
};

}  // namespace seamless::sim
