#include "service/serve.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "config/configuration.hpp"
#include "config/cores.hpp"
#include "net/runtime.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

void check_admission(const ServeOptions& options) {
  if (options.open && !options.key_file.empty()) {
    throw cli::UsageError("--open and --key-file contradict each other: give only one");
  }
  if (!options.open && options.key_file.empty() && !options.bind.is_loopback()) {
    throw cli::UsageError(fmt::format(
        "others can reach {}: give --key-file FILE (keygen makes one), or --open to admit anyone",
        protocol::to_string(options.bind)));
  }
}

std::string admin_token(const ServeOptions& options) {
  constexpr std::size_t min_token_bytes = 16;
  std::string token = options.admin_token;
  if (!options.admin_token_file.empty()) {
    if (!token.empty()) throw cli::UsageError("give --admin-token or --admin-token-file, not both");
    token = cli::read_file(options.admin_token_file);
    token.erase(token.find_last_not_of(" \r\n") + 1);
  } else if (token.empty()) {
    return token;
  }
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (token.size() < min_token_bytes || !std::ranges::all_of(token, is_visible)) {
    throw cli::UsageError(
        "the admin token must be 16 or more visible ASCII characters; try openssl rand -hex 24");
  }
  return token;
}

class Serve : public cli::Command {
 public:
  explicit Serve(Modes modes) : modes_(std::move(modes)) {}

  cli::Usage usage() override {
    std::vector<cli::Option> options = configuration_.flags();
    cli::Option& mode = *std::ranges::find(options, "--mode", &cli::Option::name);
    mode.help += ": " + mode_names();
    mode.default_text = modes_.front().name;
    return {"serve",
            "Run the game server",
            options,
            {"", "--levels my-levels --mode race --room-size 32 --set player.run_speed=12",
             "--bind [::]:7777 --advertise game.example.com:7777 --key-file seamless.key",
             "--config seamless.toml"}};
  }

  int run() override {
    ServeOptions options = configuration_.load(environ);
    check_admission(options);
    const sim::Mode& mode = choose_mode(options);
    options.mode = mode.name;
    options.admin_token = admin_token(options);
    if (options.levels.empty()) options.levels = cli::bundled_levels();
    if (options.threads == 0) options.threads = std::min(usable_cores(cgroup_quota()), max_shards);
    serve(options, mode, configuration_.warnings());
    return 0;
  }

 private:
  std::string mode_names() const {
    std::vector<std::string> names(modes_.size());
    std::ranges::transform(modes_, names.begin(), &sim::Mode::name);
    return fmt::format("{}", fmt::join(names, ", "));
  }

  const sim::Mode& choose_mode(const ServeOptions& options) const {
    const auto mode = options.mode.empty()
                          ? modes_.begin()
                          : std::ranges::find(modes_, options.mode, &sim::Mode::name);
    if (mode == modes_.end()) {
      throw cli::UsageError(
          fmt::format("--mode: expected one of {}, not '{}'", mode_names(), options.mode));
    }
    if (options.limits.room_size > mode->max_players) {
      throw cli::UsageError(fmt::format("{} is for up to {} players: lower --room-size", mode->name,
                                        mode->max_players));
    }
    sim::check_settings(*mode, options.settings, modes_);
    return *mode;
  }

  Modes modes_;
  Configuration configuration_;
};

}  // namespace

std::unique_ptr<cli::Command> serve_command(const Modes& modes) {
  return std::make_unique<Serve>(modes);
}

}  // namespace seamless::server
