#include <algorithm>

#include <seamless/client/internal/blend.hpp>
#include <seamless/client/internal/move_watcher.hpp>
#include <seamless/client/internal/notices.hpp>
#include <seamless/client/internal/picture.hpp>
#include <seamless/protocol/replay/playback.hpp>

#include "sources/source.hpp"

namespace seamless::play {
namespace {

constexpr double seek_s = 5;
/// While paused, for a close look.
constexpr double fine_seek_s = 0.1;
constexpr double slowest = 0.125;
constexpr double fastest = 8;

void place_bodies(const protocol::Playback& playback, Scene& scene) {
  const protocol::Frame& before = playback.before();
  const protocol::Frame& after = playback.after();
  const auto ticks = static_cast<double>(after.tick - before.tick);
  const double share = ticks > 0 ? (scene.tick - static_cast<double>(before.tick)) / ticks : 0;
  scene.bodies.clear();
  for (const protocol::Entity& entity : before.entities) {
    const protocol::Entity* next = after.find(entity.id);
    sim::Body body = client::blend(
        protocol::dequantise(entity), protocol::dequantise(next != nullptr ? *next : entity),
        static_cast<float>(share), static_cast<float>(ticks / scene.tick_rate));
    if (playback.classes()->describe(body)) scene.bodies.push_back(body);
  }
}

/// A moment of a replay, in the terms of `client::Client`.
struct ReplayedRoom {
  sim::StateView view;
  const Scene& scene;
  /// Where each player has its own of a pickup, this one's is shown.
  sim::PlayerId viewer;

  std::span<const sim::ThingClass> classes() const { return view.classes.all(); }
  const sim::LevelObject* object_of(sim::BodyId id) const {
    const std::uint32_t object = view.object_of(*scene.find_body(id));
    return object != sim::no_object ? &scene.level->objects[object] : nullptr;
  }
  std::optional<sim::DeviceState> device(std::size_t index) const {
    return view.device(index, static_cast<sim::Tick>(scene.tick), viewer);
  }
  std::optional<sim::FieldValue> field(sim::BodyId id, std::string_view name) const {
    const sim::Body* body = scene.find_body(id);
    const sim::ClassId kind = body != nullptr ? body->class_id : sim::player_class;
    if (std::ranges::count(view.classes[kind].fields, name, &sim::FieldSpec::name) == 0)
      return std::nullopt;
    return view.field(id, kind, view.slot_of(kind, name));
  }
  std::int64_t carried(sim::PlayerId id, std::string_view kind) const {
    return id < sim::max_players ? view.carried(id, kind) : 0;
  }
};

class ReplaySource : public Source {
 public:
  explicit ReplaySource(const std::filesystem::path& file)
      : replay_(protocol::Replay::load(file)), playback_(replay_) {
    state_.length_s =
        static_cast<double>(replay_.last_tick() - replay_.first_tick()) / replay_.tick_rate();
  }

  void update(const Input& input, double elapsed_s, sim::PlayerId followed, Scene& scene) override {
    const bool jumped = steer(input);
    if (!state_.paused) move_by(elapsed_s * state_.speed);

    scene.tick_rate = replay_.tick_rate();
    scene.tick = static_cast<double>(replay_.first_tick()) + state_.position_s * scene.tick_rate;
    playback_.seek(scene.tick, [&](const protocol::Message& message) {
      std::optional<client::Notice> notice = client::to_notice(message);
      if (!notice) return;
      if (notice->kind == client::Notice::Kind::left) {
        notice->player.name = scene.name_of(notice->player.id);
      }
      scene.take_in(*notice);
      if (!jumped) scene.notices.push_back(std::move(*notice));
    });
    scene.level = {playback_.level(), &playback_.level()->level};
    place_bodies(playback_, scene);
    scene.read_things(ReplayedRoom{playback_.view(), scene, followed}, followed);
    moves_.watch(scene.bodies, static_cast<sim::Tick>(scene.tick), [&](const sim::Event& event) {
      if (!jumped) scene.notices.push_back({.kind = client::Notice::Kind::event, .event = event});
    });
    scene.room = "Replay of " + replay_.header().room;
    scene.playback = state_;
    scene.banner.reset();
    if (at_end() && replay_.ending() != protocol::ReplayEnding::complete) {
      const bool damaged = replay_.ending() == protocol::ReplayEnding::damaged;
      scene.banner = {"The replay ends here", damaged
                                                  ? "The rest of the file is damaged."
                                                  : "The recording stopped before the match did."};
    }
  }

 private:
  bool at_end() const { return state_.position_s >= state_.length_s; }

  void move_by(double seconds) {
    state_.position_s = std::clamp(state_.position_s + seconds, 0.0, state_.length_s);
    if (at_end()) state_.paused = true;
  }

  /// Returns whether it moved to another moment.
  bool steer(const Input& input) {
    const double was_s = state_.position_s;
    for (const Action action : input.actions) {
      const double step_s = state_.paused && !at_end() ? fine_seek_s : seek_s;
      if (action == Action::restart || (action == Action::pause && at_end())) state_.position_s = 0;
      if (action == Action::pause) state_.paused = !state_.paused;
      if (action == Action::left) move_by(-step_s);
      if (action == Action::right) move_by(step_s);
      if (action == Action::faster) state_.speed = std::min(state_.speed * 2, fastest);
      if (action == Action::slower) state_.speed = std::max(state_.speed / 2, slowest);
    }
    return state_.position_s != was_s;
  }

  protocol::Replay replay_;
  protocol::Playback playback_;
  client::MoveWatcher moves_;
  Playback state_;
};

}  // namespace

std::unique_ptr<Source> replay_source(const std::filesystem::path& file) {
  return std::make_unique<ReplaySource>(file);
}

}  // namespace seamless::play
