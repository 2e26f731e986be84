// A studio's own server, whose mode does as its players say.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include <seamless/server/server.hpp>

namespace {

using namespace seamless::sim;

class Obedient : public Rules {
  void on_message(Room& room, PlayerId sender, std::string_view message) override {
    constexpr std::string_view stall = "stall while ";
    if (message == "win") room.end({"<b>won</b> \xff", {{*room.player(sender), 1, 2.5, "alone"}}});
    if (message.starts_with("say ")) room.send(sender, message);
    if (message == "slow") slow_ = !slow_;
    if (message == "poison") is_poisoned_ = true;
    if (message == "throw") throw std::runtime_error("as I was told");
    while (message.starts_with(stall) && std::filesystem::exists(message.substr(stall.size()))) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }

  void on_tick(Room& /*room*/) override {
    if (slow_) std::this_thread::sleep_for(std::chrono::milliseconds(40));
    if (is_poisoned_ && std::getenv("POISON_KILLS") != nullptr) std::abort();
  }

  bool slow_ = false;
  bool is_poisoned_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  const Mode obedient{.name = "obedient",
                      .make_rules = [] { return std::make_unique<Obedient>(); }};
  return seamless::server::run(argc, argv, {.modes = {obedient}});
}
