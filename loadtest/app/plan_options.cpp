#include "plan_options.hpp"

#include <iostream>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>
#include <seamless/client/internal/udp_socket.hpp>

#include "report/formats.hpp"
#include "run/load_test.hpp"

namespace seamless::loadtest {
namespace {

protocol::Address look_up(std::string_view option, const std::string& address) try {
  return client::resolve(address).front();
} catch (const std::invalid_argument& error) {
  throw cli::UsageError(fmt::format("{}: {}", option, error.what()));
}

http::Url web_url(const std::string& server) {
  const std::optional<http::Url> url = http::parse_url(server);
  if (!url)
    throw cli::UsageError("--server: expected HOST:PORT, or a URL such as https://example.com");
  return *url;
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

std::vector<cli::Option> PlanOptions::after(std::vector<cli::Option> own) {
  const std::vector<cli::Option> common{
      cli::text("--server HOST:PORT", server_, "The server to play on, or its web address or URL"),
      cli::choice("--transport NAME", plan.transport, {"udp", "websocket", "webtransport"},
                  "How bots connect"),
      cli::flag("--lobby", uses_lobby_, "Bots get their seats from the lobby at the web address"),
      cli::number("--party N", plan.party, 1, sim::max_players, "And come in parties of this size"),
      cli::text("--admin HOST:PORT", admin_,
                "Its admin address, for its own figures [127.0.0.1:7778 for the default server]"),
      cli::path("--admin-token-file FILE", admin_token_file_, "Holds the admin token"),
      cli::path("--key-file FILE", key_file_, "The server's keys, for the bots to mint tickets"),
      cli::text("--advertise HOST:PORT", plan.advertised_address,
                "The server's advertised address, if it has one, for those tickets"),
      name_option("--game NAME", plan.game, "The game to ask for [the server's default]"),
      name_option("--level NAME", plan.level, "The level to ask for [any]"),
      cli::choice("--behaviour NAME", plan.behaviour, {"wander", "race", "idle"}, "How bots play"),
      {.syntax = "--press BUTTON",
       .help = "Wandering bots also hold this in each jump, for a game's abilities; repeatable",
       .set = [this](const std::string& name) { plan.extra_buttons |= cli::parse_button(name); },
       .repeats = true},
      cli::number("--predict N", plan.predicting_bots, 0, 100'000, "Bots that run full prediction"),
      cli::number("--rtt MS", round_trip_ms_, 0, 10'000, "Round trip to add"),
      cli::number("--jitter MS", jitter_ms_, 0, 5'000, "Vary each delay by up to this, either way"),
      cli::number("--loss PERCENT", loss_percent_, 0, 100, "Datagrams to drop in each direction"),
      cli::number("--threads N", plan.threads, 1, 256, "Threads to drive the bots"),
      cli::number("--join-rate N", plan.profile.joins_per_s, 1, 1e6, "Most new bots a second"),
      cli::number("--connect-timeout SECONDS", plan.connect_timeout_s, 0.1, 600,
                  "How long a bot tries to get in"),
      cli::number("--max-gap SECONDS", plan.max_gap_s, 0.1, 600,
                  "Fail if a bot gets no snapshot for longer"),
      cli::number("--seed N", plan.seed, 0, UINT32_MAX, "For the bots' choices and the faults"),
      {.syntax = "--require CONDITION",
       .help = "Fail unless a JSON figure meets it, as in 'latency_p99_ms<80'; may be repeated",
       .set = [this](const std::string& text) { thresholds.emplace_back(text); },
       .repeats = true},
      cli::path("--json FILE", json_file_, "Write the figures as JSON; - is standard output"),
  };
  own.insert(own.end(), common.begin(), common.end());
  return own;
}

Plan PlanOptions::complete_plan() const {
  Plan complete = plan;
  const bool is_udp = plan.transport == "udp";
  if (plan.party > 1 && !uses_lobby_) throw cli::UsageError("--party needs --lobby");
  if (uses_lobby_ && !(key_file_.empty() && plan.room.empty())) {
    throw cli::UsageError(
        "with --lobby, bots are guests who play anywhere: leave out --key-file and --room");
  }
  if (uses_lobby_) complete.lobby = web_url(server_);
  if (!is_udp && !uses_lobby_)
    complete.web = fetch_web_details(web_url(server_), plan.transport == "webtransport");
  if (uses_lobby_) {
    complete.web.port = *complete.lobby;
    complete.server =
        look_up("--server", fmt::format("{}:{}", complete.lobby->host, complete.lobby->port));
  } else {
    complete.server = is_udp ? look_up("--server", server_) : complete.web.address;
  }
  const std::string reached = protocol::to_string(complete.server);
  if (complete.advertised_address.empty())
    complete.advertised_address = is_udp ? reached : complete.web.ticket_server;
  if (!key_file_.empty()) complete.ticket_key = cli::read_key_file(key_file_).back();
  // Beside any other game address, the default admin address would be another server's.
  if (!admin_.empty() || reached == PlanOptions().server_) {
    complete.admin = {
        .address = look_up("--admin", admin_.empty() ? "127.0.0.1:7778" : admin_),
        .token = admin_token_file_.empty() ? "" : first_line(cli::read_file(admin_token_file_))};
  }
  complete.faults = {.round_trip = protocol::from_seconds(round_trip_ms_ / 1000),
                     .jitter = protocol::from_seconds(jitter_ms_ / 1000),
                     .loss = loss_percent_ / 100};
  if (json_file_ != "-") check_writable(json_file_);
  return complete;
}

std::vector<std::string> PlanOptions::failures_of(const Outcome& outcome) const {
  if (outcome.whole.joins == 0) return {why_nobody_joined(outcome)};
  std::vector<std::string> failures = faults_of(outcome);
  if (outcome.interrupted && !thresholds.empty()) {
    failures.emplace_back("a test that was interrupted meets no --require");
  }
  const Figures figures = figures_of(outcome);
  for (const Threshold& threshold : thresholds) {
    if (auto violation = threshold.violation(figures)) failures.push_back(std::move(*violation));
  }
  return failures;
}

void PlanOptions::deliver(const std::string& text, const std::string& json) const {
  if (json_file_ == "-") {
    std::cerr << text;
    std::cout << json << std::flush;
    return;
  }
  std::cout << text << std::flush;
  if (!json_file_.empty()) cli::write_file(json_file_, json);
}

cli::Option name_option(std::string syntax, std::string& target, std::string help) {
  return {std::move(syntax), std::move(help), [&target](const std::string& name) {
            if (!protocol::is_valid_name(name)) {
              throw std::invalid_argument(
                  fmt::format("expected up to {} bytes of text", protocol::max_name_bytes));
            }
            target = name;
          }};
}

void check_writable(const std::filesystem::path& file) {
  if (file.empty()) return;
  const auto fail = [&file](int error) {
    throw std::system_error(error, std::generic_category(), "cannot write " + file.string());
  };
  if (std::filesystem::is_directory(file)) fail(EISDIR);
  const auto existing = exists(file) ? file : absolute(file).parent_path();
  if (access(existing.c_str(), W_OK) != 0) fail(errno);
}

Outcome run_with_progress(const Plan& plan) {
  constexpr std::string_view erase_line = "\r\x1b[K";
  constexpr int seconds_between_log_lines = 5;
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  int seconds = 0;
  Outcome outcome = run_load_test(plan, [&](const Moment& moment) {
    if (on_terminal) {
      std::cerr << erase_line << progress_line(plan, moment);
    } else if (moment.bots > 0 && ++seconds % seconds_between_log_lines == 0) {
      std::cerr << progress_line(plan, moment) << '\n';
    }
  });
  if (on_terminal) std::cerr << erase_line;
  return outcome;
}

}  // namespace seamless::loadtest
