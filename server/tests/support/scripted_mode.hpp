#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include <seamless/sim/rules.hpp>

namespace seamless::testbed {

/// Rules for a test, as lambdas.
struct Script {
  std::function<void(sim::Room&)> on_tick;
  std::function<void(sim::Room&, sim::PlayerId, std::string_view)> on_message;
};

inline sim::Mode scripted_mode(const Script& script) {
  class Scripted final : public sim::Rules {
   public:
    explicit Scripted(Script script) : script_(std::move(script)) {}
    void on_tick(sim::Room& room) override {
      if (script_.on_tick) script_.on_tick(room);
    }
    void on_message(sim::Room& room, sim::PlayerId sender, std::string_view message) override {
      if (script_.on_message) script_.on_message(room, sender, message);
    }

   private:
    Script script_;
  };
  return {.name = "scripted",
          .make_rules = [script] { return std::make_unique<Scripted>(script); }};
}

}  // namespace seamless::testbed
