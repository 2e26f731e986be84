#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "replay/describe.hpp"
#include "replay/verify.hpp"

namespace seamless::server {
namespace {

class ReplayCommand : public cli::Command {
 public:
  explicit ReplayCommand(Modes modes) : modes_(std::move(modes)) {}

  cli::Usage usage() override {
    return {"replay",
            "Describe a recorded match, or check it by simulating it again",
            {cli::path("FILE", file_, "A file that 'serve --record' wrote").required(),
             cli::flag("--verify", verify_, "Fail unless every tick comes out the same")},
            {"match.replay", "match.replay --verify"}};
  }

  int run() override {
    const auto replay = protocol::Replay::load(file_);
    try {
      std::cout << describe(replay) << std::flush;
      if (verify_) check(replay);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(file_.string() + ": " + printable(error.what()));
    }
    return 0;
  }

 private:
  void check(const protocol::Replay& replay) const {
    if (const std::optional<Difference> difference = verify(replay, modes_)) {
      const auto ticks = static_cast<double>(difference->tick - replay.header().start_tick);
      throw std::runtime_error(fmt::format("the first difference is at tick {}, {:.2f} s in: {}",
                                           difference->tick, ticks / replay.tick_rate(),
                                           difference->what));
    }
    if (replay.ending() == protocol::ReplayEnding::damaged) {
      throw std::runtime_error(fmt::format("it agrees up to tick {}, and is damaged after that: {}",
                                           replay.last_tick(), replay.damage()));
    }
    std::cout << fmt::format("verified  all {} ticks come out the same\n",
                             replay.last_tick() - replay.header().start_tick);
  }

  Modes modes_;
  std::filesystem::path file_;
  bool verify_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> replay_command(const Modes& modes) {
  return std::make_unique<ReplayCommand>(modes);
}

}  // namespace seamless::server
