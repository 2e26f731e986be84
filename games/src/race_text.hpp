// The writing half of what `RaceState::read` reads.
#pragma once

#include <string>
#include <string_view>

#include <seamless/sim/race.hpp>

namespace seamless::sim {

constexpr std::string_view race_key = "race";
std::string racer_key(PlayerId id);

/// Without the racers, who each have a key of their own.
std::string to_text(const RaceState& state);
std::string to_text(const Racer& racer);

}  // namespace seamless::sim
