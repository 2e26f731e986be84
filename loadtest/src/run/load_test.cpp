#include "run/load_test.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <deque>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <sys/resource.h>

#include "bots/swarm.hpp"
#include "report/figures.hpp"

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;
using Clock = protocol::Time::clock;

constexpr auto collect_interval = 50ms;
/// A busy admin port may miss the last few questions, and its figures still describe the test.
constexpr auto max_sample_age = 3s;

std::atomic<bool> stop_signalled = false;

/// The first signal lets the bots leave, and a second one ends the program.
void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { stop_signalled = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

void raise_file_limit(const Plan& plan) {
  constexpr int spare_per_thread = 64;
  const auto needed = static_cast<rlim_t>(plan.profile.most_bots() + plan.profile.churn_per_s +
                                          spare_per_thread * plan.threads);
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur < needed) {
    throw std::runtime_error(fmt::format(
        "the bots need {} open files, and the limit is {}: raise `ulimit -Hn`, or use fewer --bots",
        needed, limit.rlim_cur));
  }
}

class LoadTest {
 public:
  explicit LoadTest(const Plan& plan) : outcome_{.plan = plan} {
    previous_server_ = ask_server();
    if (plan.warmup_s == 0) first_server_ = previous_server_;
    commons_.start = Clock::now();
    for (int index = 0; index < plan.threads; ++index) swarms_.emplace_back(commons_, index);
  }
  ~LoadTest() {
    for (Swarm& swarm : swarms_) swarm.ask_to_leave();
  }

  Outcome run(const std::function<void(const Moment&)>& progress) {
    const Plan& plan = outcome_.plan;
    const double end_s = plan.warmup_s + plan.duration_s;
    for (bool going = true; going;) {
      const bool measuring = sampled_until_s_ >= plan.warmup_s;
      // A remainder joins the second before it, as too short a sample would be all noise.
      const double phase_end_s = measuring ? end_s : plan.warmup_s;
      const double next_s = std::round(sampled_until_s_) + 1;
      const double until_s = next_s + 0.5 > phase_end_s ? phase_end_s : next_s;
      going = collect_until(until_s) && until_s < end_s;
      sample(measuring);
      progress(outcome_.timeline.back());
    }
    outcome_.interrupted = stop_signalled;
    drop_partial_server_figures();
    dismiss_bots();
    return outcome_;
  }

 private:
  double elapsed_s() const { return protocol::to_seconds(Clock::now() - commons_.start); }

  /// False if the test has to end early.
  bool collect_until(double until_s) {
    do {
      std::this_thread::sleep_for(std::min<protocol::Duration>(
          collect_interval, protocol::from_seconds(until_s - elapsed_s())));
      const std::int64_t joins_before = recent_.joins;
      census_ = {};
      for (Swarm& swarm : swarms_) swarm.collect(recent_, census_);
      if (recent_.joins > joins_before) outcome_.last_join_s = elapsed_s();
      outcome_.most_bots = std::max(outcome_.most_bots, census_.playing + census_.unanswered);
      if (stop_signalled || is_hopeless()) return false;
    } while (elapsed_s() < until_s);
    return true;
  }

  bool is_hopeless() const {
    const auto so_far = [this](const auto& count) {
      return count(outcome_.whole) + count(recent_);
    };
    const auto joins = so_far([](const Tally& tally) { return tally.joins; });
    const auto refusals = so_far([](const Tally& tally) { return total(tally.refusals); });
    const Profile& profile = outcome_.plan.profile;
    // A few refusals may be bad luck, but not this many before the first success.
    if (joins == 0 && refusals >= std::min(profile.bots, 64)) return true;
    const bool all_have_come = profile.churn_per_s == 0 && joins + refusals >= profile.most_bots();
    return all_have_come && census_.joining + census_.playing + census_.unanswered == 0;
  }

  void sample(bool measuring) {
    const double now_s = elapsed_s();
    const double seconds = now_s - std::exchange(sampled_until_s_, now_s);
    const std::optional<ServerSample> server = ask_server();
    std::optional<ServerSpan> span;
    if (server && previous_server_) span = {*previous_server_, *server};
    if (server) previous_server_ = server;

    Moment& moment = outcome_.timeline.emplace_back(moment_of(recent_, seconds, span));
    moment.elapsed_s = now_s;
    moment.bots = outcome_.final_bots = census_.playing;
    // Under churn, all the bots of a live server may be between sessions for a moment.
    const bool is_between_sessions = census_.joining > 0 && recent_.snapshots > 0;
    outcome_.server_gone = outcome_.most_bots > 0 && census_.playing == 0 && !is_between_sessions;
    outcome_.whole += recent_;
    if (measuring) {
      outcome_.measured += recent_;
      outcome_.measured_s += seconds;
      if (server && first_server_) outcome_.server = {*first_server_, *server};
    }
    if (!measuring || !first_server_) first_server_ = server;
    recent_ = {};
  }

  /// After a restart it forgets the previous sample, whose counters no longer compare.
  std::optional<ServerSample> ask_server() try {
    if (!outcome_.plan.admin) return std::nullopt;
    const protocol::Time asked_at = Clock::now();
    ServerSample server = fetch_server_sample(*outcome_.plan.admin);
    if (previous_server_ && server.follows_restart(*previous_server_, asked_at)) {
      outcome_.server_restarted = true;
      previous_server_.reset();
    }
    return server;
  } catch (const std::runtime_error& error) {
    outcome_.server_problem = error.what();
    return std::nullopt;
  }

  /// Figures that cover only a part of the test must not meet a requirement on the whole.
  void drop_partial_server_figures() {
    if (outcome_.server_restarted) {
      outcome_.server_problem = "its counters began again when the server restarted";
    } else if (outcome_.server && Clock::now() - outcome_.server->last.taken_at > max_sample_age) {
      outcome_.server_problem = "it stopped answering";
    } else {
      return;
    }
    outcome_.server.reset();
  }

  /// A bot that leaves in a silence only then counts its session and its last inputs as lost.
  void dismiss_bots() {
    for (Swarm& swarm : swarms_) swarm.ask_to_leave();
    Tally last;
    for (Swarm& swarm : swarms_) {
      swarm.wait_until_gone();
      swarm.collect(last, census_);
    }
    outcome_.whole += Tally{.disconnects = last.disconnects, .longest_gap_s = last.longest_gap_s};
    if (outcome_.measured_s > 0) outcome_.measured.latency_s += last.latency_s;
  }

  Outcome outcome_;
  std::optional<ServerSample> previous_server_;
  std::optional<ServerSample> first_server_;
  Tally recent_;
  Census census_;
  double sampled_until_s_ = 0;
  Commons commons_{.plan = outcome_.plan};
  std::deque<Swarm> swarms_;
};

}  // namespace

Outcome run_load_test(const Plan& plan, const std::function<void(const Moment&)>& progress) {
  raise_file_limit(plan);
  catch_stop_signals();
  return LoadTest(plan).run(progress);
}

}  // namespace seamless::loadtest
