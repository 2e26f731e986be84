#include "service/serve.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "config/configuration.hpp"
#include "config/cores.hpp"
#include "games/game_folder.hpp"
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
  if (options.open || !options.key_file.empty() || !options.lobby.jwt_keys.empty()) return;
  const auto reject = [&](const char* key, const std::string& how) {
    options.origins.of(key).reject(
        "others can reach " + how +
        ": give --key-file FILE (keygen makes one), or --open to admit anyone");
  };
  const std::optional<protocol::Address>& web = options.web.address;
  if (!options.bind.is_loopback()) reject("bind", to_string(options.bind));
  if (web && !web->is_loopback()) reject("web", to_string(*web));
  if (web && !options.web.proxies.empty())
    reject("web_proxy", to_string(*web) + " through the proxy");
}

void check_web(const ServeOptions& options) {
  if (options.web.certificate.empty() != options.web.key.empty()) {
    blame_either(options, "web_cert", "web_key").reject("give both --web-cert and --web-key");
  }
  for (const auto& [key, origin] : options.origins.options) {
    if (key.starts_with("web_") && origin.is_given && !options.web.address) {
      origin.reject("the options for the web port do nothing without --web ADDRESS");
    }
  }
}

void check_lasting(const ServeOptions& options) {
  if (options.results_url.has_value() == options.results_secret_file.empty()) {
    blame_either(options, "results_url", "results_secret_file")
        .reject("give both --results-url and --results-secret-file");
  }
  if (!options.journal.empty() && options.limits.journal_length == protocol::Duration::zero()) {
    blame_either(options, "journal", "journal_minutes")
        .reject("--journal-minutes 0 leaves nothing for --journal to keep");
  }
  if (options.replaces && (options.admin.port == 0 || options.bind.port == 0)) {
    options.origins.of("replace").reject(
        "--replace needs the running server's ports in --bind and --admin");
  }
}

std::string results_secret(const ServeOptions& options) {
  constexpr std::size_t min_secret_bytes = 16;
  if (options.results_secret_file.empty()) return {};
  const Origin& origin = options.origins.of("results_secret_file");
  std::string secret =
      origin.blame([&] { return cli::read_secret_file(options.results_secret_file); });
  if (secret.size() < min_secret_bytes)
    origin.reject("the secret must be 16 bytes or more; try openssl rand -hex 24");
  return secret;
}

std::string admin_token(const ServeOptions& options) {
  constexpr std::size_t min_token_bytes = 16;
  std::string token = options.admin_token;
  const Origin& origin = blame_either(options, "admin_token_file", "admin_token");
  if (!options.admin_token_file.empty()) {
    if (!token.empty()) origin.reject("give --admin-token or --admin-token-file, not both");
    token = origin.blame([&] { return cli::read_secret_file(options.admin_token_file); });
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
    mode.help += ": " + mode_names() + ", or beside games, none";
    mode.default_text = modes_.front().name + "; beside games, all";
    return {"serve",
            "Run the game server",
            options,
            {"", "--game my-game --watch",
             "--levels my-levels --mode race --room-size 32 --set player.run_speed=12",
             "--bind [::]:7777 --advertise game.example.com:7777 --key-file seamless.key",
             "--game my-game --web 127.0.0.1:7779", "--config seamless.toml"}};
  }

  int run() override {
    ServeOptions options = read_options();
    const std::vector<std::string> warnings = configuration_.warnings();
    options.admin_token = admin_token(options);
    options.results_secret = results_secret(options);
    if (options.levels.empty()) options.levels = cli::bundled_levels();
    if (options.threads == 0) options.threads = std::min(usable_cores(cgroup_quota()), max_shards);
    serve(options, choose_modes(options), warnings, [this] { return read_options(); });
    return 0;
  }

 private:
  ServeOptions read_options() {
    ServeOptions options = configuration_.load(environ);
    check_admission(options);
    check_web(options);
    check_lasting(options);
    const Modes offered = choose_modes(options);
    check_settings(offered, options);
    if (options.games.empty()) options.origins.options["mode"].text = offered.front().name;
    options.mode =
        options.games.empty() ? offered.front().name : name_of_game(options.games.front());
    return options;
  }

  /// A game's own options wait until it is loaded.
  void check_settings(const Modes& offered, const ServeOptions& options) const {
    // One at a time, so that an error can name its line.
    for (std::size_t index = 0; index < options.settings.size(); ++index) {
      const sim::SettingChange& change = options.settings[index];
      const auto owns = [&](const std::string& name) { return change.key.starts_with(name + '.'); };
      if (std::ranges::any_of(options.games, owns, name_of_game)) continue;
      const auto owner = std::ranges::find_if(offered, owns, &sim::Mode::name);
      const sim::Mode& mode = owner != offered.end() ? *owner
                              : offered.empty()      ? sim::Mode{.name = "none"}
                                                     : offered.front();
      options.origins.settings[index].blame([&] { sim::check_settings(mode, {change}, modes_); });
    }
  }

  Modes choose_modes(const ServeOptions& options) const {
    const std::string& name = options.origins.of("mode").text;
    if (!options.games.empty() && name.empty()) return modes_;
    if (!options.games.empty() && name == "none") return {};
    return {choose_mode(options, name)};
  }

  std::string mode_names() const {
    std::vector<std::string> names(modes_.size());
    std::ranges::transform(modes_, names.begin(), &sim::Mode::name);
    return fmt::format("{}", fmt::join(names, ", "));
  }

  const sim::Mode& choose_mode(const ServeOptions& options, const std::string& name) const {
    const auto mode =
        name.empty() ? modes_.begin() : std::ranges::find(modes_, name, &sim::Mode::name);
    if (mode == modes_.end()) {
      options.origins.of("mode").reject(
          fmt::format("--mode: expected one of {}, not '{}'", mode_names(), name));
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
