#include "replay/verify.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include <seamless/protocol/field_delta.hpp>

#include "games/game_folder.hpp"
#include "sim/rules/match.hpp"

namespace seamless::server {
namespace {

using protocol::ReplayError;

sim::Mode mode_of(const protocol::ReplayHeader& header, std::span<const sim::Mode> modes) {
  if (header.simulation_version != sim::simulation_version) {
    throw ReplayError(
        fmt::format("it was made by another simulation version ({}; this is {}). It can still be "
                    "watched, and verified by the release that made it",
                    header.simulation_version, sim::simulation_version));
  }
  if (!header.scripts.empty()) {
    return make_game(header.mode, header.scripts, lua::offline_time_limit).mode;
  }
  const auto mode = std::ranges::find(modes, header.mode, &sim::Mode::name);
  if (mode == modes.end()) {
    throw ReplayError("this program lacks its mode. Verify it with the server that recorded it");
  }
  if (header.mode_version != mode->version) {
    throw ReplayError(
        fmt::format("it was made by another version of the mode {} ({}; this is {}). It can still "
                    "be watched",
                    mode->name, header.mode_version, mode->version));
  }
  return *mode;
}

void feed(sim::Match& match, const protocol::ReplayTick& recorded) {
  for (const sim::MatchCall& call : recorded.calls) {
    if (const auto* joined = std::get_if<sim::PlayerJoined>(&call)) match.join(joined->player);
    if (const auto* left = std::get_if<sim::PlayerLeft>(&call)) match.leave(left->id);
    if (const auto* sent = std::get_if<sim::PlayerMessage>(&call)) {
      match.deliver(sent->sender, sent->data);
    }
    if (const auto* change = std::get_if<sim::PlayerLoading>(&call)) {
      match.set_loading(change->id, change->loading);
    }
  }
  for (std::size_t seat = 0; seat < recorded.inputs.size(); ++seat) {
    match.set_input(seat, recorded.inputs[seat]);
  }
}

bool same_news(const sim::News& news, const protocol::ReplayNews& recorded) {
  // By way of the wire, which leaves some things out.
  const protocol::Bytes sent = protocol::encode_message(protocol::to_message(news.item));
  return news.recipient == recorded.recipient && protocol::decode_message(sent) == recorded.message;
}

/// `revision` is that of the tick before, and is moved on.
bool same_fields(const sim::World& world, const protocol::ReplayTick& recorded,
                 std::uint64_t& revision) {
  protocol::Bytes delta;
  revision =
      protocol::encode_field_delta(world.fields(), recorded.stage ? 0 : revision, sim::no_body,
                                   std::numeric_limits<std::size_t>::max(), delta);
  return std::ranges::equal(delta, recorded.fields);
}

/// What differs, or nothing. The snapshots are checked too, since they are what a viewer sees.
std::string compare(const sim::Match& match, const protocol::ReplayTick& recorded,
                    protocol::Frame& frame) {
  const sim::World& world = match.world();
  if (recorded.stage && recorded.stage->settings != world.settings()) return "the settings differ";
  if (recorded.stage && recorded.stage->level_name != match.level()->level.name) {
    return "the level differs";
  }
  if (static_cast<std::uint32_t>(world.hash()) != recorded.hash) return "the world's state differs";
  if (!std::ranges::equal(match.news(), recorded.news, same_news)) {
    return "the events, messages, published state or result differ";
  }
  if (recorded.frame == nullptr) return {};
  protocol::quantise(world.tick(), world.bodies(), frame);
  return frame == *recorded.frame ? "" : "the snapshot differs";
}

}  // namespace

std::optional<Difference> verify(const protocol::Replay& replay, std::span<const sim::Mode> modes) {
  const protocol::ReplayHeader& header = replay.header();
  sim::Match match({.mode = mode_of(header, modes),
                    .level = replay.level(header.level_hash),
                    .playlist = std::make_shared<const sim::Playlist>(replay.levels()),
                    .settings = header.settings,
                    .seed = header.seed,
                    .first_tick = header.start_tick,
                    .seats = header.seats});
  protocol::ReplayCursor cursor(replay);
  protocol::Frame frame;
  std::uint64_t fields_revision = 0;
  while (const protocol::ReplayTick* recorded = cursor.next()) {
    feed(match, *recorded);
    match.step();

    // A file that was cut short cannot say whether the rules failed in its last tick.
    const bool last = recorded->tick == replay.last_tick();
    const bool known = !last || replay.ending() == protocol::ReplayEnding::complete;
    const auto expected = last ? replay.failure() : std::nullopt;
    if (known && match.failure() != expected) {
      return Difference{recorded->tick, match.failure() ? "the rules fail: " + *match.failure()
                                                        : "the rules do not fail"};
    }
    if (std::string what = compare(match, *recorded, frame); !what.empty()) {
      return Difference{recorded->tick, std::move(what)};
    }
    if (!same_fields(match.world(), *recorded, fields_revision)) {
      return Difference{recorded->tick, "the fields or devices differ"};
    }
  }
  return std::nullopt;
}

}  // namespace seamless::server
