// One room on a testbed, with all that its server and its clients went through kept for comparing.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <vector>

#include <seamless/protocol/replay/reader.hpp>

#include "game/test_player.hpp"
#include "replay/recorder.hpp"
#include "temporary_folder.hpp"

namespace seamless::client {

/// 150 ms there and back.
inline const testbed::Faults slow_link{.delay = std::chrono::milliseconds(75)};
inline const testbed::Faults lossy_link{.delay = std::chrono::milliseconds(75), .loss = 0.02};
inline const testbed::Faults wild_link{.delay = std::chrono::milliseconds(60),
                                       .jitter = std::chrono::milliseconds(40),
                                       .loss = 0.1,
                                       .duplication = 0.05};

inline sim::SettingChanges with_mover(bool rigid) {
  return {{"player.rigid", rigid ? "true" : "false"}};
}

/// Whether each device is active.
inline std::vector<bool> devices_in(const sim::StateView& view, sim::Tick tick,
                                    sim::PlayerId viewer) {
  std::vector<bool> active(view.compiled.level.devices.size());
  for (std::uint32_t index = 0; index < active.size(); ++index) {
    active[index] = view.device(index, tick, viewer).active;
  }
  return active;
}

/// A player that keeps what it is told and what it predicts.
struct Witness : TestPlayer {
  struct Foresight {
    sim::Vec2 position;
    std::vector<bool> devices;
  };
  struct Told {
    sim::Event event;
    bool taken_back = false;
    /// The newest that had been predicted by then.
    sim::Tick at_tick = 0;
  };

  Witness(testbed::Testbed& testbed, const testbed::Faults& faults, protocol::Join join)
      : TestPlayer(testbed, faults, {.connection = {.join = std::move(join)}}) {
    after_frame = [this] { take_note(); };
  }

  sim::PlayerId id() const { return game.connection().player(); }

  void take_note() {
    while (const auto notice = game.next_notice()) {
      const auto* event = std::get_if<sim::Event>(&notice->message);
      if (event != nullptr) told.push_back({*event, notice->taken_back, game.tick()});
    }
    if (game.predicted() == nullptr) return;
    first_seen.try_emplace(game.tick(), Foresight{game.predicted()->position,
                                                  devices_in(*game.view(), game.tick(), id())});
  }

  std::size_t count(sim::EventType type, sim::BodyId body, bool taken_back = false) const {
    return std::ranges::count_if(told, [&](const Told& each) {
      return each.event.type == type && each.event.body == body && each.taken_back == taken_back;
    });
  }

  std::vector<Told> told;
  /// By tick, as it stood in the frame that first reached it.
  std::map<sim::Tick, Foresight> first_seen;
};

class ObservedRoom {
 public:
  /// The server's state after one tick of the current stage.
  struct Moment {
    Things bodies;
    sim::FieldTable fields;
  };

  ObservedRoom(sim::Level plan, testbed::ServerOptions options, std::uint64_t seed = 1)
      : level(sim::compile_level(std::move(plan))) {
    options.record = [this](std::string_view room, const sim::Match& match) {
      return std::make_unique<Observer>(*this, recorder_->start(room, match));
    };
    bed_.emplace(std::move(options), sim::Playlist{level}, 1, seed);
  }

  /// Runs until it has the level, and its clock has settled.
  Witness& join(const testbed::Faults& faults, protocol::Join request = {}) {
    request.room = "room";
    Witness& witness = witnesses_.emplace_back(*bed_, faults, std::move(request));
    bed_->run_until([&] { return witness.game.ready(); });
    bed_->run_for(std::chrono::seconds(1));
    return witness;
  }

  testbed::Testbed* operator->() { return &*bed_; }
  testbed::Testbed& bed() { return *bed_; }
  const Moment& now() const { return history.rbegin()->second; }

  std::vector<bool> devices_at(sim::Tick tick, sim::PlayerId viewer = sim::no_body) const {
    return devices_in({*level, *level->classes, history.at(tick).fields}, tick, viewer);
  }

  std::size_t count(sim::EventType type, sim::BodyId body) const {
    return std::ranges::count_if(
        events, [&](const sim::Event& event) { return event.type == type && event.body == body; });
  }

  /// Ends the room, and with it every witness.
  protocol::Replay close() {
    witnesses_.clear();
    bed_.reset();
    recorder_.reset();
    return protocol::Replay::load(folder_.files().at(0));
  }

  sim::SharedLevel level;
  std::map<sim::Tick, Moment> history;
  std::vector<sim::Event> events;

 private:
  class Observer final : public server::Recording {
   public:
    Observer(ObservedRoom& room, std::unique_ptr<Recording> replay)
        : room_(room), replay_(std::move(replay)) {}

    void record(const sim::Match& match, const protocol::Frame* frame) override {
      const sim::World& world = match.world();
      room_.history[world.tick()] = {{world.bodies().begin(), world.bodies().end()},
                                     world.fields()};
      room_.events.insert(room_.events.end(), world.events().begin(), world.events().end());
      replay_->record(match, frame);
    }

   private:
    ObservedRoom& room_;
    std::unique_ptr<Recording> replay_;
  };

  testbed::TemporaryFolder folder_;
  std::optional<server::Recorder> recorder_{server::RecorderOptions{.folder = folder_.path}};
  std::optional<testbed::Testbed> bed_;
  std::list<Witness> witnesses_;
};

}  // namespace seamless::client
