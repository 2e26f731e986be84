#include "replay/rerun.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "games/game_folder.hpp"
#include "sim/rules/mode_scripts.hpp"

namespace seamless::server {

sim::Mode mode_of(const protocol::ReplayHeader& header, std::span<const sim::Mode> modes,
                  lua::TimeLimit time) {
  using protocol::ReplayError;
  if (header.simulation_version != sim::simulation_version) {
    throw ReplayError(fmt::format(
        "it was made by another simulation version ({}; this is {}){}", header.simulation_version,
        sim::simulation_version,
        header.is_journal ? ""
                          : ". It can still be watched, and verified by the release that made it"));
  }
  const auto mode = std::ranges::find(modes, header.mode, &sim::Mode::name);
  if (!header.scripts.empty()) {
    const bool is_loaded =
        mode != modes.end() && mode->scripts && mode->scripts->all == header.scripts;
    return is_loaded ? *mode : make_game(header.mode, header.scripts, time).mode;
  }
  if (mode == modes.end() || mode->scripts) {
    throw ReplayError("this program lacks its mode. Verify it with the server that recorded it");
  }
  if (header.mode_version != mode->version) {
    throw ReplayError(fmt::format(
        "it was made by another version of the mode {} ({}; this is {}){}", mode->name,
        header.mode_version, mode->version, header.is_journal ? "" : ". It can still be watched"));
  }
  return *mode;
}

sim::MatchDefinition definition_of(const protocol::ReplayHeader& header, sim::Mode mode,
                                   std::shared_ptr<const sim::Playlist> levels) {
  const auto first = std::ranges::find(*levels, header.level_hash, &sim::CompiledLevel::hash);
  if (first == levels->end()) throw protocol::ReplayError("the replay lacks one of its levels");
  if (!header.level_order.empty()) mode.levels = header.level_order;
  return {std::move(mode),   *first,       std::move(levels), header.settings, header.seed,
          header.start_tick, header.seats, header.room,       header.code};
}

void step_as_recorded(sim::Match& match, const protocol::ReplayTick& recorded) {
  for (const sim::MatchCall& call : recorded.calls) {
    std::visit(
        protocol::Overloaded{
            [&](const sim::PlayerJoined& joined) { match.join(joined.player); },
            [&](const sim::PlayerLeft& left) { match.leave(left.id); },
            [&](const sim::PlayerMessage& sent) { match.deliver(sent.sender, sent.data); },
            [&](const sim::PlayerLoading& change) { match.set_loading(change.id, change.loading); },
            [&](const sim::PlayerAway& change) { match.set_away(change.id, change.away); },
        },
        call);
  }
  for (std::size_t seat = 0; seat < recorded.inputs.size(); ++seat) {
    match.set_input(seat, recorded.inputs[seat]);
  }
  match.step();
}

bool has_recorded_hash(const sim::Match& match, const protocol::ReplayTick& recorded,
                       const protocol::ReplayHeader& header) {
  if (!header.is_journal) return static_cast<std::uint32_t>(match.world().hash()) == recorded.hash;
  return recorded.hash == 0 || static_cast<std::uint32_t>(match.hash()) == recorded.hash;
}

}  // namespace seamless::server
