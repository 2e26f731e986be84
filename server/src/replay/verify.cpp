#include "replay/verify.hpp"

#include <algorithm>
#include <limits>

#include <seamless/protocol/field_delta.hpp>

#include "replay/rerun.hpp"

namespace seamless::server {
namespace {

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
                    const protocol::ReplayHeader& header, protocol::Frame& frame) {
  const sim::World& world = match.world();
  if (recorded.stage && recorded.stage->settings != world.settings()) return "the settings differ";
  if (recorded.stage && recorded.stage->level_name != match.level()->level.name) {
    return "the level differs";
  }
  if (!has_recorded_hash(match, recorded, header)) return "the world's state differs";
  if (header.is_journal) return {};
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
  sim::Mode mode = mode_of(header, modes, lua::offline_time_limit);
  sim::Match match(definition_of(header, std::move(mode),
                                 std::make_shared<const sim::Playlist>(replay.levels())));
  protocol::ReplayCursor cursor(replay);
  protocol::Frame frame;
  std::uint64_t fields_revision = 0;
  while (const protocol::ReplayTick* recorded = cursor.next()) {
    step_as_recorded(match, *recorded);

    // A file that was cut short cannot say whether the rules failed in its last tick.
    const bool last = recorded->tick == replay.last_tick();
    const bool known = !last || replay.ending() == protocol::ReplayEnding::complete;
    const auto expected = last ? replay.failure() : std::nullopt;
    if (known && match.failure() != expected) {
      return Difference{recorded->tick, match.failure() ? "the rules fail: " + *match.failure()
                                                        : "the rules do not fail"};
    }
    if (std::string what = compare(match, *recorded, header, frame); !what.empty()) {
      return Difference{recorded->tick, std::move(what)};
    }
    if (!header.is_journal && !same_fields(match.world(), *recorded, fields_revision)) {
      return Difference{recorded->tick, "the fields or devices differ"};
    }
  }
  return std::nullopt;
}

}  // namespace seamless::server
