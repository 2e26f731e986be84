#include "run/capacity.hpp"

#include <iostream>
#include <thread>

#include <fmt/core.h>

#include "commands.hpp"
#include "plan_options.hpp"
#include "run/profile_file.hpp"

namespace seamless::loadtest {
namespace {

std::string trial_line(const Trial& trial) {
  const auto figure = [&trial](std::string_view key) {
    return find(trial.figures, key).value_or(0);
  };
  return fmt::format("{:>6.0f} bots  {:>5.1f}% CPU  {:>7.2f} ms late p99  {}", figure("bots"),
                     100 * figure("server.cpu_share"), figure("server.tick_late_p99_ms"),
                     trial.failures.empty() ? "pass" : "fail: " + trial.failures.front());
}

std::string_view caveat(Capacity::Limit limit) {
  switch (limit) {
    case Capacity::Limit::bots:
      return " It may carry more: in the next trial up, the bots were a bottleneck.";
    case Capacity::Limit::range:
      return " It may carry more: raise --max-bots.";
    case Capacity::Limit::interruption:
      return " It may carry more: the search was interrupted.";
    default:
      return "";
  }
}

class FindCapacity : public cli::Command {
 public:
  cli::Usage usage() override {
    Plan& plan = options_.plan;
    plan.duration_s = 10;
    return {
        "capacity",
        "Find the most players with which a server keeps its tick",
        file_.offer(options_.after({
            cli::number("--lateness MS", lateness_ms_, 0.001, 10'000,
                        "The most that 99% of ticks may be late"),
            cli::number("--bots N", range_.first_bots, 1, 100'000, "Bots in the first trial"),
            cli::number("--max-bots N", range_.most_bots, 1, 100'000, "The most to try"),
            cli::number("--precision PERCENT", precision_percent_, 0.1, 100,
                        "How near to the limit it has to get"),
            cli::number("--duration SECONDS", plan.duration_s, 0.1, 3600, "Of each trial"),
            cli::number("--warmup SECONDS", plan.warmup_s, 0, 3600,
                        "Before each trial, once its bots are in"),
        })),
        {"--level reference", "--lateness 2 --require 'latency_p99_ms<80' --json capacity.json"}};
  }

  int run() override {
    file_.apply();
    const Plan plan = options_.complete_plan();
    if (!plan.admin) throw cli::UsageError("tick lateness comes from the server: give --admin");
    range_.precision = precision_percent_ / 100;
    for (const std::string& condition :
         {fmt::format("server.tick_late_p99_ms<={}", lateness_ms_), std::string("refusals=0"),
          std::string("server.skipped_ticks=0"), std::string("server.shed_percent<=1"),
          std::string("disconnects=0")}) {
      options_.thresholds.emplace_back(condition);
    }
    const Capacity capacity = search(plan, *plan.admin);
    const std::string verdict =
        capacity.players == 0
            ? "No trial passed.\n"
            : fmt::format("The server carries {} players with 99% of ticks at most {} ms late.{}\n",
                          capacity.players, lateness_ms_, caveat(capacity.limit));
    options_.deliver(verdict, to_json(capacity));
    return capacity.players > 0 ? 0 : 1;
  }

 private:
  /// However it fails, no earlier search's report stays behind to be taken for this one's.
  Capacity search(const Plan& plan, const Admin& admin) try {
    const ServerSample first = ask(admin, 1);
    return search_capacity(range_, [&](int bots) {
      Trial trial = attempt(plan, bots);
      if (!trial.failures.empty() && !trial.interrupted) check_same_server(admin, first);
      return trial;
    });
  } catch (const std::exception& error) {
    options_.deliver("", to_json(Capacity{.failures = {error.what()}}));
    throw;
  }

  static ServerSample ask(const Admin& admin, int tries) {
    for (;; std::this_thread::sleep_for(std::chrono::seconds(1))) {
      try {
        return fetch_server_sample(admin);
      } catch (const std::runtime_error& error) {
        if (--tries > 0) continue;
        throw std::runtime_error(
            fmt::format("tick lateness comes from the admin address {}, but {}",
                        protocol::to_string(admin.address), error.what()));
      }
    }
  }

  /// A trial that failed for lack of a server says nothing of its capacity. One that is only
  /// overloaded answers again soon after the bots have left.
  static void check_same_server(const Admin& admin, const ServerSample& first) {
    constexpr int tries = 8;
    const protocol::Time asked_at = protocol::Time::clock::now();
    if (ask(admin, tries).follows_restart(first, asked_at)) {
      throw std::runtime_error("the server restarted during the search");
    }
  }

  Trial attempt(Plan plan, int bots) {
    plan.profile.bots = bots;
    plan.warmup_s += bots / plan.profile.joins_per_s;
    const Outcome outcome = run_with_progress(plan);
    Trial trial{figures_of(outcome), options_.failures_of(outcome), bots_were_bottleneck(outcome),
                outcome.interrupted};
    // Later on, that is what an overloaded server does.
    if (outcome.whole.joins == 0 && !has_played_) throw std::runtime_error(trial.failures.front());
    has_played_ = true;
    if (outcome.final_bots < bots) {
      trial.failures.push_back(fmt::format("only {} bots played to the end", outcome.final_bots));
    }
    std::cerr << trial_line(trial) << '\n';
    return trial;
  }

  PlanOptions options_;
  ProfileFile file_;
  CapacityRange range_;
  double lateness_ms_ = 4;
  double precision_percent_ = 100 * range_.precision;
  bool has_played_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> capacity_command() { return std::make_unique<FindCapacity>(); }

}  // namespace seamless::loadtest
