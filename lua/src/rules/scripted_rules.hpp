#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <seamless/sim/rules.hpp>

#include "rules/room.hpp"
#include "sim/core/scripts.hpp"

namespace seamless::lua {

/// What all matches of one game share.
struct RulesSource {
  /// For its options.
  sim::Mode mode;
  sim::Scripts scripts;
  TimeLimit time{};
};

/// Runs the top of rules.lua in a sandbox of its own, and gives its classes. Throws ScriptError.
std::vector<sim::ThingClass> check_rules(const sim::Scripts& scripts);

/// Each callback runs in a coroutine, so that any of them can wait.
class ScriptedRules final : public sim::Rules {
 public:
  explicit ScriptedRules(std::shared_ptr<const RulesSource> source);

  void on_start(sim::Room& room) override;
  void on_join(sim::Room& room, const sim::Player& player) override;
  void on_leave(sim::Room& room, const sim::Player& player) override;
  std::optional<std::string> on_join_request(sim::Room& room, const sim::Player& player) override;
  void on_away(sim::Room& room, const sim::Player& player) override;
  void on_back(sim::Room& room, const sim::Player& player) override;
  void on_message(sim::Room& room, sim::PlayerId sender, std::string_view message) override;
  void on_event(sim::Room& room, const sim::Event& event) override;
  void on_touch(sim::Room& room, sim::PlayerId one, sim::PlayerId other) override;
  void on_tick(sim::Room& room) override;
  void on_enter(sim::Room& room, sim::BodyId sensor, sim::BodyId other) override;
  void on_exit(sim::Room& room, sim::BodyId sensor, sim::BodyId other) override;
  void on_contact(sim::Room& room, const sim::ThingContact& contact) override;

 private:
  /// False if the script has no such callback just now.
  template <typename... Arguments>
  bool call(const char* callback, const Arguments&... arguments);

  std::shared_ptr<const RulesSource> source_;
  Sandbox sandbox_;
  std::optional<Reference> callbacks_;
  /// Callbacks not found since the script last ran. Among many rooms, a Lua state is out of the
  /// processor's cache by its next tick, so even looking there is dear.
  std::vector<std::string_view> missing_;
  std::optional<Reference> room_;
  sim::Timers waits_;
};

}  // namespace seamless::lua
