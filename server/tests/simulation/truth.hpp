#pragma once

#include <algorithm>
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
    for (protocol::Entity entity : snapshot.frame.entities) {
      // The world does not know of these.
      entity.controls.coming = {};
      const protocol::Entity* real = state.frame.find(entity.id);
      require(real != nullptr && (entity.stale || entity == *real), "bodies equal the server's");
    }
    const protocol::Entity* self = state.frame.find(own);
    if (self != nullptr) require(snapshot.motor == state.motors.at(own), "motors are exact");
    if (self == nullptr && view_distance > 0) return;

    for (const protocol::Entity& real : state.frame.entities) {
      const auto beyond_view = [&](const protocol::Entity& entity) {
        return length(dequantise(entity).position - dequantise(*self).position) - view_distance;
      };
      float beyond = view_distance == 0 ? -1 : beyond_view(real);
      for (const sim::BodyId id : state.level->devices.group_of(real.id)) {
        if (beyond > -1) beyond = std::min(beyond, beyond_view(*state.frame.find(id)));
      }
      const bool is_shown = snapshot.frame.find(real.id) != nullptr;
      require(is_shown || beyond > -0.01F || !snapshot.complete, "all that is in view is shown");
      require(!is_shown || beyond < 0.01F, "nothing out of view is shown");
    }
  }

  void check_fields(const std::string& room, sim::PlayerId own, const client::Snapshot& snapshot,
                    const sim::FieldTable& held) const {
    if (!snapshot.fields_complete) return;
    const sim::FieldTable& real = *rooms_.at(room).at(snapshot.frame.tick).fields;
    sim::FieldTable visible;
    real.visit_since(0, [&](std::uint64_t, sim::FieldKey key, const sim::FieldEntry& entry) {
      if (entry.is_seen_by(own)) visible.set(key, entry);
      return true;
    });
    require(held.hash() == visible.hash(), "fields and devices equal the server's");
  }

 private:
  struct State {
    sim::SharedLevel level;
    std::shared_ptr<const sim::FieldTable> fields;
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
      if (!fields_ || fields_->revision() != world.fields().revision()) {
        fields_ = std::make_shared<sim::FieldTable>(world.fields());
      }
      state.level = match.level();
      state.fields = fields_;
      protocol::quantise(world.tick(), world.bodies(), state.frame);
      for (const sim::Thing& body : world.bodies()) {
        if (body.is_player()) state.motors[body.id] = body.motor;
      }
      for (protocol::Entity& entity : state.frame.entities) {
        if (entity.id >= sim::max_players || !world.player_settings(entity.id).collide) continue;
        auto& shown = entity.controls.motor;
        std::copy_n(state.motors[entity.id].begin(), shown.size(), shown.begin());
      }
    }

   private:
    History& history_;
    std::shared_ptr<const sim::FieldTable> fields_;
  };

  std::map<std::string, History> rooms_;
};

}  // namespace seamless::testbed
