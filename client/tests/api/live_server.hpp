// The real server on a loopback port, with rules that do what a client tells them.
#pragma once

#include <thread>

#include "game/playground.hpp"
#include "net/runtime.hpp"

namespace seamless::client {

class ObedientRules : public sim::Rules {
 public:
  void on_message(sim::Room& room, sim::PlayerId sender, std::string_view message) override {
    if (message == "end") return room.end({"All over", {{*room.player(sender), 1, 2.5, "asked"}}});
    if (message == "respawn") return room.respawn(sender);
    if (message == "restart") {
      room.restart_level();
      return room.spawn(sender);
    }
    if (message == "slow") return room.set_player_settings(sender, {.run_speed = 2});
    room.publish("last", message);
    room.send(sender, message);
  }
};

inline sim::Mode obedient_mode() {
  return {"obedient", [] { return std::make_unique<ObedientRules>(); }};
}

class LiveServer {
 public:
  explicit LiveServer(const char* bind = "127.0.0.1:0")
      : runtime_({*protocol::parse_address(bind)}, {.mode = obedient_mode(), .limits = {.room_size = 2}},
                 {sim::compile_level(obstacle_course())}) {}

  std::string address() const { return to_string(runtime_.address()); }
  server::Runtime* operator->() { return &runtime_; }

 private:
  server::Runtime runtime_;
};

/// Calls `frame` until it returns true, or gives up after a minute.
[[nodiscard]] bool eventually(auto&& frame) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!frame()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace seamless::client
