#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include <seamless/client/internal/connection.hpp>

#include "core/options.hpp"

namespace seamless::testbed {

inline void require(bool condition, const char* promise) {
  if (!condition) throw std::runtime_error(std::string("broken: ") + promise);
}

/// The server's own state at each snapshot, taken from its world and not from what it sent.
class Truth {
 public:
  std::unique_ptr<server::Recording> watch(std::string_view room) {
    return std::make_unique<Watcher>(rooms_[std::string(room)]);
  }

  void check(const std::string& room, sim::PlayerId own, float view_distance,
             const client::Snapshot& snapshot) const {
    const State& state = rooms_.at(room).at(snapshot.frame.tick);
    for (const protocol::Entity& entity : snapshot.frame.entities) {
      const protocol::Entity* real = state.frame.find(entity.id);
      require(real != nullptr && (entity.stale || entity == *real), "bodies equal the server's");
    }
    const protocol::Entity* self = state.frame.find(own);
    if (self != nullptr) require(snapshot.motor == state.motors.at(own), "motors are exact");
    if (self == nullptr && view_distance > 0) return;

    for (const protocol::Entity& real : state.frame.entities) {
      const float beyond =
          view_distance == 0
              ? -1
              : length(dequantise(real).position - dequantise(*self).position) - view_distance;
      const bool is_shown = snapshot.frame.find(real.id) != nullptr;
      require(is_shown || beyond > -0.01F || !snapshot.complete, "all that is in view is shown");
      require(!is_shown || beyond < 0.01F, "nothing out of view is shown");
    }
  }

 private:
  struct State {
    protocol::Frame frame;
    std::map<sim::PlayerId, sim::Motor> motors;
  };
  using History = std::map<sim::Tick, State>;

  class Watcher final : public server::Recording {
   public:
    explicit Watcher(History& history) : history_(history) { history_.clear(); }
    void record(const sim::Match& match, const protocol::Frame* frame) override {
      if (frame == nullptr) return;
      const sim::World& world = match.world();
      State& state = history_[world.tick()];
      protocol::quantise(world.tick(), world.bodies(), state.frame);
      for (const sim::Thing& body : world.bodies()) {
        if (body.is_player()) state.motors[body.id] = body.motor;
      }
    }

   private:
    History& history_;
  };

  std::map<std::string, History> rooms_;
};

}  // namespace seamless::testbed
