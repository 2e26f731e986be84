#pragma once

#include <span>
#include <string>

#include "sim/core/news.hpp"
#include "sim/world/world.hpp"

namespace seamless::server {

/// The JSON line that `simulate` prints for a tick. `news` is what the rules told in it.
std::string tick_json(const sim::World& world, sim::PlayerId player,
                      std::span<const sim::News> news, bool with_things);

}  // namespace seamless::server
