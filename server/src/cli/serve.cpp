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

/// Of two options that do not go together, the first that was not given as a flag.
const Origin& blame_either(const ServeOptions& options, const char* first, const char* second) {
  const Origin& origin = options.origins.of(first);
  return origin.place.empty() ? options.origins.of(second) : origin;
}

void check_admission(const ServeOptions& options) {
  if (options.open && !options.key_file.empty()) {
    blame_either(options, "open", "key_file")
        .reject("--open and --key-file contradict each other: give only one");
  }
  if (!options.open && options.key_file.empty() && !options.bind.is_loopback()) {
    options.origins.of("bind").reject(fmt::format(
        "others can reach {}: give --key-file FILE (keygen makes one), or --open to admit anyone",
        protocol::to_string(options.bind)));
  }
}

std::string admin_token(const ServeOptions& options) {
  constexpr std::size_t min_token_bytes = 16;
  std::string token = options.admin_token;
  const Origin& origin = blame_either(options, "admin_token_file", "admin_token");
  if (!options.admin_token_file.empty()) {
    if (!token.empty()) origin.reject("give --admin-token or --admin-token-file, not both");
    token = origin.blame([&] { return cli::read_file(options.admin_token_file); });
    token.erase(token.find_last_not_of(" \r\n") + 1);
  } else if (token.empty()) {
    return token;
  }
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (token.size() < min_token_bytes || !std::ranges::all_of(token, is_visible)) {
    origin.reject(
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
    ServeOptions options = read_options();
    const std::vector<std::string> warnings = configuration_.warnings();
    options.admin_token = admin_token(options);
    if (options.levels.empty()) options.levels = cli::bundled_levels();
    if (options.threads == 0) options.threads = std::min(usable_cores(cgroup_quota()), max_shards);
    serve(options, choose_mode(options), warnings, [this] { return read_options(); });
    return 0;
  }

 private:
  ServeOptions read_options() {
    ServeOptions options = configuration_.load(environ);
    check_admission(options);
    const sim::Mode& mode = choose_mode(options);
    check_settings(mode, options);
    options.mode = mode.name;
    options.origins.options["mode"].text = mode.name;
    return options;
  }

  void check_settings(const sim::Mode& mode, const ServeOptions& options) const {
    // One at a time, so that an error can name its line.
    for (std::size_t index = 0; index < options.settings.size(); ++index) {
      options.origins.settings[index].blame(
          [&] { sim::check_settings(mode, {options.settings[index]}, modes_); });
    }
  }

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
      options.origins.of("mode").reject(
          fmt::format("--mode: expected one of {}, not '{}'", mode_names(), options.mode));
    }
    if (options.limits.room_size > mode->max_players) {
      blame_either(options, "room_size", "mode")
          .reject(fmt::format("{} is for up to {} players: lower --room-size", mode->name,
                              mode->max_players));
    }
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
