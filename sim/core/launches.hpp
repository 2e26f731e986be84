// Each seat has ids of its own for what its abilities launch, and takes them in turn. So a client
// gives a thing that it predicts the very id that the server will, and the two are one.
#pragma once

#include <seamless/sim/types.hpp>

namespace seamless::sim {

constexpr BodyId ids_for_a_launcher = 32;
constexpr BodyId first_launched = max_bodies;
constexpr BodyId end_of_launched = first_launched + max_players * ids_for_a_launcher;

/// For a seat's launch of that number, from 0.
constexpr ThingId launched_id(PlayerId player, std::uint64_t number) {
  return {static_cast<BodyId>(first_launched + player * ids_for_a_launcher +
                              number % ids_for_a_launcher),
          static_cast<std::uint16_t>(number / ids_for_a_launcher)};
}

/// This holds only in a room with abilities. Any other gives these ids out like the rest.
constexpr bool is_launched_by(PlayerId player, BodyId id) {
  return id >= first_launched && (id - first_launched) / ids_for_a_launcher == player;
}

}  // namespace seamless::sim
