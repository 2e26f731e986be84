#include <deque>
#include <stdexcept>
#include <string>
#include <utility>

#include <seamless/client/internal/blend.hpp>
#include <seamless/client/internal/move_watcher.hpp>
#include <seamless/client/internal/replay.hpp>
#include <seamless/protocol/replay/playback.hpp>

#include "api/source.hpp"

namespace seamless::client {
namespace {

class ReplaySource final : public Source {
 public:
  explicit ReplaySource(std::shared_ptr<const Playhead> playhead)
      : playhead_(std::move(playhead)), playback_(playhead_->replay()) {
    room_.welcome = {.room = playhead_->replay().header().room,
                     .mode = playhead_->replay().header().mode};
    status = Status::loading;
  }

  void update(const sim::PlayerInput& /*input*/) override {
    if (status == Status::closed) return;
    try {
      show_moment();
      status = Status::playing;
    } catch (const std::runtime_error& problem) {
      picture.bodies.clear();
      level_.reset();
      status = Status::closed;
      error = {"bad_replay", std::string("The replay cannot be played: ") + problem.what() + '.'};
    }
  }

  void leave() override {
    status = Status::closed;
    error = {"left", "The replay was closed."};
  }

  double level_progress() const override { return level_ ? 1 : 0; }
  const sim::Settings& settings() const override { return settings_; }

  std::optional<GameNotice> next_notice() override { return unread_.pop(); }
  const RoomState& room() const override { return room_; }
  sim::SharedLevel level() const override { return level_; }
  std::optional<sim::StateView> view() const override {
    return level_ ? std::optional(playback_.view()) : std::nullopt;
  }
  sim::Tick view_tick() const override { return static_cast<sim::Tick>(picture.tick); }

 private:
  void show_moment() {
    const protocol::Replay& replay = playhead_->replay();
    const bool has_jumped =
        std::exchange(seek_count_, playhead_->seek_count()) != playhead_->seek_count();
    // The end's tick is exact, since the result is told in it.
    picture.tick = playhead_->at_end() ? static_cast<double>(replay.last_tick())
                                       : static_cast<double>(replay.first_tick()) +
                                             playhead_->position_s() * replay.tick_rate();
    playback_.seek(picture.tick, [this, has_jumped](const protocol::Message& message) {
      room_.apply(message);
      if (!has_jumped) unread_.push({message});
    });
    if (!room_.stage) throw protocol::ReplayError("it has no level");
    level_ = playback_.level();
    settings_ = room_.stage->settings;
    if (has_jumped) recap();
    place_bodies();
    moves_.watch(picture.bodies, view_tick(),
                 [this](const sim::Event& move) { unread_.push({move}); });
  }

  /// Tells what a spectator who joined now would be told.
  void recap() {
    unread_ = {};
    moves_ = {};
    protocol::Stage stage = *room_.stage;
    stage.new_match = true;
    unread_.push({std::move(stage)});
    for (const sim::Player& player : room_.players) unread_.push({sim::PlayerJoined{player}});
    for (const auto& [key, value] : room_.published)
      unread_.push({sim::StatePublished{key, value}});
  }

  void place_bodies() {
    const protocol::Frame& before = playback_.before();
    const protocol::Frame& after = playback_.after();
    const auto ticks = static_cast<double>(after.tick - before.tick);
    const double share = ticks > 0 ? (picture.tick - static_cast<double>(before.tick)) / ticks : 0;
    const double seconds = ticks / playhead_->replay().tick_rate();
    picture.bodies.clear();
    for (const protocol::Entity& entity : before.entities) {
      const protocol::Entity* next = after.find(entity.id);
      sim::Body body = blend(protocol::dequantise(entity),
                             protocol::dequantise(next != nullptr ? *next : entity),
                             static_cast<float>(share), static_cast<float>(seconds));
      if (playback_.classes()->describe(body)) picture.bodies.push_back(body);
    }
  }

  std::shared_ptr<const Playhead> playhead_;
  protocol::Playback playback_;
  std::uint32_t seek_count_ = 0;
  RoomState room_;
  /// Null until the playback is at a moment, and once it has failed.
  sim::SharedLevel level_;
  sim::Settings settings_;
  MoveWatcher moves_;
  UnreadNotices unread_;
};

}  // namespace

Client watch_replay(std::shared_ptr<const Playhead> playhead) {
  return Source::client_of(std::make_unique<ReplaySource>(std::move(playhead)));
}

}  // namespace seamless::client
