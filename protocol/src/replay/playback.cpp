#include <algorithm>
#include <limits>
#include <utility>

#include <seamless/protocol/field_delta.hpp>
#include <seamless/protocol/replay/playback.hpp>

namespace seamless::protocol {

Playback::Playback(const Replay& replay)
    : replay_(&replay), messages_(replay), frames_(replay), tick_(replay.header().start_tick) {
  if (replay.header().is_journal) {
    throw ReplayError(
        "it is a journal, which has no pictures: 'seamless-server replay --verify' plays it");
  }
  messages_.skip_frames_before(std::numeric_limits<sim::Tick>::max());
}

void Playback::seek(double tick, const Listener& listener) {
  const auto first = static_cast<double>(replay_->first_tick());
  const auto last = static_cast<double>(replay_->last_tick());
  const auto target = static_cast<sim::Tick>(tick > first ? std::min(tick, last) : first);
  if (target < tick_) {
    // The level is kept: it is costly to decode, and will most often be the same.
    Playback fresh(*replay_);
    fresh.level_ = std::move(level_);
    fresh.level_hash_ = level_hash_;
    *this = std::move(fresh);
  }
  tell_messages(target, listener);
  find_frames(target);
}

void Playback::tell_messages(sim::Tick target, const Listener& listener) {
  std::optional<Stage> stage;
  for (; tick_ < target; ++tick_) {
    const ReplayTick& passed = *messages_.next();
    if (passed.stage) {
      stage = passed.stage;
      fields_ = {};
      stage_tick_ = passed.tick;
      listener(*passed.stage);
    }
    if (!apply_field_delta(passed.fields, fields_)) {
      throw ReplayError("the replay has damaged fields at tick " + std::to_string(passed.tick));
    }
    for (const ReplayNews& news : passed.news) {
      if (news.recipient == sim::no_body) listener(news.message);
    }
  }
  if (!stage) return;
  if (!level_ || stage->level_hash != level_hash_) level_ = replay_->level(stage->level_hash);
  level_hash_ = stage->level_hash;
  classes_ = sim::classes_on(*level_, stage->classes);
}

void Playback::find_frames(sim::Tick target) {
  // Snapshots are at most a second apart.
  frames_.skip_frames_before(target - std::min<sim::Tick>(target, replay_->tick_rate()));
  while (after_.frame.tick <= target) {
    const ReplayTick* ahead = frames_.next();
    if (ahead == nullptr) {
      before_ = after_;
      return;
    }
    if (ahead->frame == nullptr) continue;
    std::swap(before_, after_);
    after_.frame = *ahead->frame;
    after_.stage_tick = ahead->stage_tick;
  }
}

const Frame& Playback::shot_of_stage(const Shot& wanted, const Shot& other) const {
  static const Frame none;
  if (wanted.stage_tick == stage_tick_) return wanted.frame;
  return other.stage_tick == stage_tick_ ? other.frame : none;
}

}  // namespace seamless::protocol
