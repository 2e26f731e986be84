// The real server on a loopback port, with rules that do what a client tells them.
#pragma once

#include <thread>

#include "game/playground.hpp"
#include "net/runtime.hpp"
#include "scripted_mode.hpp"
#include "testbed.hpp"

namespace seamless::client {

inline void obey(sim::Room& room, sim::PlayerId sender, std::string_view message) {
  if (message == "end") return room.end({"All over", {{*room.player(sender), 1, 2.5, "asked"}}});
  if (message == "respawn") return room.respawn(sender);
  room.publish("last", message);
  room.send(sender, message);
}

class LiveServer {
 public:
  explicit LiveServer(sim::Level level = obstacle_course(),
                      sim::Mode mode = testbed::scripted_mode({.on_message = obey}))
      : runtime_(
            {*protocol::parse_address("127.0.0.1:0")},
            {.games = {testbed::game_of(std::move(mode), {sim::compile_level(std::move(level))})},
             .limits = {.room_size = 2}}) {}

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
