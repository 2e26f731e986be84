#include <iostream>

#include <fmt/core.h>

#include <seamless/cli/internal/files.hpp>

#include "commands.hpp"
#include "plan_options.hpp"
#include "report/formats.hpp"
#include "run/profile_file.hpp"

namespace seamless::loadtest {
namespace {

constexpr int max_bots = 100'000;
constexpr double max_seconds = 7 * 24 * 3600;

class Run : public cli::Command {
 public:
  cli::Usage usage() override {
    Plan& plan = options_.plan;
    Profile& profile = plan.profile;
    return {
        "run",
        "Play on a server with bots, and report what they saw",
        file_.offer(options_.after({
            cli::number("--bots N", profile.bots, 1, max_bots, "How many bots (required)"),
            cli::number("--duration SECONDS", plan.duration_s, 0.1, max_seconds,
                        "How long to measure, after the warm-up (required)"),
            cli::number("--warmup SECONDS", plan.warmup_s, 0, max_seconds,
                        "How long to play first"),
            cli::number("--ramp SECONDS", profile.ramp_s, 0, max_seconds,
                        "Bring the bots in evenly over this long"),
            cli::number("--churn N", profile.churn_per_s, 0, 10'000, "Bots to replace each second"),
            cli::number("--vanish PERCENT", vanish_percent_, 0, 100,
                        "How many of those go without a word"),
            cli::number("--spike N", profile.spike_bots, 0, max_bots, "Extra bots for a while"),
            cli::number("--spike-at SECONDS", profile.spike_at_s, 0, max_seconds,
                        "When they come, from the end of the warm-up"),
            cli::number("--spike-for SECONDS", profile.spike_for_s, 0.1, max_seconds,
                        "How long they stay"),
            cli::number("--junk N", plan.junk_per_s, 0, 1e6,
                        "Junk, replayed and truncated datagrams a second; only to loopback"),
            name_option("--room NAME", plan.room, "Put all the bots in this room"),
            cli::path("--html FILE", html_file_, "Write a page with charts over time"),
        })),
        {"--bots 200 --duration 10",
         "--bots 32 --duration 120 --behaviour race --rtt 100 --jitter 10 --loss 5",
         "--bots 2000 --ramp 60 --churn 20 --duration 300 --html report.html",
         "--bots 800 --duration 60 --require 'snapshots_per_bot_s>=29' --require disconnects=0",
         "--bots 200 --duration 10 --transport webtransport --server 127.0.0.1:7779",
         "--profile launch-day.toml --server game.example.com:7777 --key-file server.key"}};
  }

  int run() override {
    const Outcome outcome = play(complete_plan());
    const std::vector<std::string> failures = options_.failures_of(outcome);
    const bool played = outcome.whole.joins > 0;
    report(outcome, failures);
    if (!played) throw std::runtime_error(failures.front());
    for (const std::string& warning : warnings_of(outcome)) std::cerr << warning << '\n';
    for (const std::string& failure : failures) std::cerr << "Failed: " << failure << ".\n";
    return failures.empty() ? 0 : 1;
  }

 private:
  /// However it fails, no earlier test's report stays behind to be taken for this one's.
  Outcome play(const Plan& plan) const try {
    return run_with_progress(plan);
  } catch (const std::exception& error) {
    report({.plan = plan}, {error.what()});
    throw;
  }

  void report(const Outcome& outcome, const std::vector<std::string>& failures) const {
    options_.deliver(outcome.whole.joins > 0 ? to_text(outcome) : "", to_json(outcome, failures));
    if (!html_file_.empty()) cli::write_file(html_file_, to_html(outcome, failures));
  }

  Plan complete_plan() {
    file_.apply();
    if (options_.plan.profile.bots == 0 || options_.plan.duration_s == 0) {
      throw cli::UsageError("--bots and --duration are required; see --help");
    }
    Plan plan = options_.complete_plan();
    if (plan.junk_per_s > 0 && !plan.server.is_loopback()) {
      throw cli::UsageError(fmt::format("--junk is only for a server on loopback, and {} is not",
                                        protocol::to_string(plan.server)));
    }
    if (plan.junk_per_s > 0 && plan.transport != "udp")
      throw cli::UsageError("--junk is only for --transport udp");
    if (plan.profile.spike_bots > 0 && plan.profile.spike_at_s >= plan.duration_s) {
      throw cli::UsageError("the spike would never come: --spike-at must be below --duration");
    }
    plan.profile.spike_at_s += plan.warmup_s;
    plan.profile.vanish_share = vanish_percent_ / 100;
    check_writable(html_file_);
    return plan;
  }

  PlanOptions options_;
  ProfileFile file_;
  double vanish_percent_ = 100 * Profile().vanish_share;
  std::filesystem::path html_file_;
};

}  // namespace

std::unique_ptr<cli::Command> run_command() { return std::make_unique<Run>(); }

}  // namespace seamless::loadtest
