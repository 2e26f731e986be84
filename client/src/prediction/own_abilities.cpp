#include "prediction/own_abilities.hpp"

#include <utility>

#include <seamless/lua/abilities.hpp>

namespace seamless::client {

OwnAbilities::OwnAbilities(std::shared_ptr<const sim::Scripts> scripts) {
  // A phone may be that much slower than a server, and holds up nobody but itself.
  constexpr int slowness = 10;
  try {
    abilities_ = lua::load_abilities(std::move(scripts), slowness * lua::live_time_limit);
  } catch (const lua::ScriptError& error) {
    failure_ = error.what();
  }
}

void OwnAbilities::begin_frame() {
  if (abilities_) abilities_->begin_frame();
}

void OwnAbilities::run(sim::World& world, sim::PlayerId player, const sim::PlayerInput& input) {
  try {
    if (abilities_) abilities_->run(world, player, input);
  } catch (const lua::ScriptError& error) {
    failure_ = error.what();
    abilities_.reset();
  }
}

}  // namespace seamless::client
