#include <filesystem>

#include <gmock/gmock.h>
#include <unistd.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>

#include "report/formats.hpp"
#include "report/threshold.hpp"
#include "run/capacity.hpp"
#include "run/profile_file.hpp"

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Histogram, QuantilesAreRoundedUpByAtMostThreePercent) {
  Histogram odd;
  Histogram even;
  for (int ms = 1; ms <= 1000; ++ms) (ms % 2 == 0 ? even : odd).add(ms / 1000.0);
  odd += even;
  EXPECT_EQ(odd.count(), 1000);
  for (const double share : {0.001, 0.5, 0.99, 1.0}) {
    EXPECT_GE(odd.quantile(share), share);
    EXPECT_LE(odd.quantile(share), share * 1.032);
  }
}

TEST(Histogram, KeepsZerosExactAndSurvivesExtremes) {
  Histogram histogram;
  EXPECT_EQ(histogram.quantile(0.99), 0);
  for (const double value : {0.0, -1.0, 1e300}) histogram.add(value);
  EXPECT_EQ(histogram.quantile(0.5), 0);
  EXPECT_GT(histogram.quantile(1), 60);
}

TEST(Profile, RampsUpAndSpikes) {
  const Profile profile{.bots = 100, .ramp_s = 10, .spike_bots = 50, .spike_at_s = 20};
  std::vector<int> bots;
  for (const double second : {0, 5, 10, 19, 20, 29, 30}) bots.push_back(profile.bots_at(second));
  EXPECT_THAT(bots, ElementsAre(0, 50, 100, 100, 150, 150, 100));
  EXPECT_EQ(Profile{.bots = 7}.bots_at(0), 7);
}

/// Ten bots for 10 s.
Outcome calm_outcome() {
  Outcome outcome{.plan = {.profile = {.bots = 10}}, .measured_s = 10, .most_bots = 10};
  outcome.final_bots = 10;
  outcome.measured = {.bot_seconds = 100,
                      .cpu_seconds = 1,
                      .packets_down = 2700,
                      .packets_lost = 300,
                      .snapshots = 2700,
                      .inputs = 6000,
                      .inputs_missed = 30};
  outcome.measured.send_lag_s.add(0.001);
  outcome.whole = outcome.measured;
  return outcome;
}

TEST(Figures, RatesAreOverTheTimeThatBotsWereIn) {
  const Figures figures = figures_of(calm_outcome());
  EXPECT_EQ(find(figures, "snapshots_per_bot_s"), 27);
  EXPECT_EQ(find(figures, "loss_percent"), 10);
  EXPECT_EQ(find(figures, "inputs_on_time_percent"), 99.5);
  EXPECT_FALSE(find(figures, "correction_p99_m"));
  EXPECT_FALSE(find(figures, "server.cpu_share"));
}

TEST(Figures, TheServersAreOverTheMeasuredTimeAlone) {
  const auto sample = [](const std::string& counters, protocol::Duration at) {
    return parse_server_sample(
        R"({"uptime_seconds":60,"rooms":2,"players":10,"room_ticks":0,"resident_bytes":2097152,)" +
            counters + "}",
        protocol::Time(at));
  };
  Outcome outcome = calm_outcome();
  outcome.server = {sample(R"("skipped_ticks":5,"cpu_seconds":7,"drops":{"kernel":1},
                              "snapshots":100,"shed_snapshots":7,
                              "tick_late_buckets":[[1,100],[64,50]])",
                           0s),
                    sample(R"("skipped_ticks":5,"cpu_seconds":8,"drops":{"kernel":3,"replayed":4},
                              "snapshots":295,"shed_snapshots":12,
                              "tick_late_buckets":[[1,1090],[2,9],[8,1],[64,50]])",
                           10s)};
  const Figures figures = figures_of(outcome);
  EXPECT_EQ(find(figures, "server.players_per_core"), 100);
  EXPECT_EQ(find(figures, "server.skipped_ticks"), 0);
  EXPECT_EQ(find(figures, "server.shed_percent"), 2.5);
  EXPECT_EQ(find(figures, "server.dropped_datagrams"), 6);
  EXPECT_EQ(find(figures, "server.tick_late_p99_ms"), 1);
  EXPECT_EQ(find(figures, "server.tick_late_max_ms"), 8);
  EXPECT_THROW(parse_server_sample("<html>", {}), std::runtime_error);
  EXPECT_THROW(parse_server_sample(R"({"rooms":"many"})", {}), std::runtime_error);
}

TEST(ServerSample, ARestartShowsEvenIfTheNewServerIsAlreadyOlder) {
  const ServerSample earlier{.taken_at = protocol::Time(100s), .uptime_s = 3};
  const auto restarted = [&](double uptime_s, protocol::Duration asked_at) {
    return ServerSample{.uptime_s = uptime_s}.follows_restart(earlier, protocol::Time(asked_at));
  };
  EXPECT_FALSE(restarted(4, 101s));
  EXPECT_FALSE(restarted(5.5, 101s)) << "a slow answer";
  EXPECT_TRUE(restarted(0.5, 101s));
  EXPECT_TRUE(restarted(8, 110s));
}

TEST(Faults, ASilenceFailsATestThatRequiresNothing) {
  Outcome outcome = calm_outcome();
  outcome.whole += Tally{.joins = 10, .longest_gap_s = 1.5};
  outcome.whole += Tally{.longest_gap_s = 1};
  EXPECT_EQ(find(figures_of(outcome), "longest_gap_ms"), 1500);
  EXPECT_THAT(faults_of(outcome), testing::IsEmpty());
  outcome.plan.max_gap_s = 1;
  EXPECT_THAT(faults_of(outcome), ElementsAre(HasSubstr("no snapshot for 1.5 s")));
}

TEST(Figures, CorrectionsHaveAMedian) {
  Outcome outcome = calm_outcome();
  for (const double metres : {0.0, 0.1, 2.0}) outcome.measured.correction_m.add(metres);
  EXPECT_NEAR(find(figures_of(outcome), "correction_p50_m").value_or(0), 0.1, 0.004);
}

TEST(Reports, CarryTheirDate) {
  Outcome outcome = calm_outcome();
  outcome.started_at = std::chrono::sys_days(2030y / 1 / 31) + 20h + 15min + 4s;
  for (const std::string& report : {to_text(outcome), to_json(outcome, {}), to_html(outcome, {})}) {
    EXPECT_THAT(report, HasSubstr("2030-01-31T20:15:04Z"));
  }
}

TEST(Figures, LateOrBusyBotsAreCalledTheBottleneck) {
  EXPECT_THAT(warnings_of(calm_outcome()), testing::IsEmpty());
  Outcome late = calm_outcome();
  late.measured.send_lag_s.add(0.05);
  EXPECT_THAT(warnings_of(late), ElementsAre(HasSubstr("The bots were a bottleneck")));
  Outcome busy = calm_outcome();
  busy.measured.cpu_seconds = 9.5;
  EXPECT_TRUE(bots_were_bottleneck(busy));
  busy.plan.threads = 2;
  EXPECT_FALSE(bots_were_bottleneck(busy));
}

TEST(Threshold, Compares) {
  const Figures figures{{"disconnects", 2}};
  for (const char* met : {"disconnects=2", "disconnects == 2", "disconnects<=2", "disconnects>=2",
                          "disconnects<3", "disconnects>1.5"}) {
    EXPECT_FALSE(Threshold(met).violation(figures)) << met;
  }
  for (const char* missed : {"disconnects=0", "disconnects<2", "disconnects>2", "disconnects>=3"}) {
    EXPECT_THAT(Threshold(missed).violation(figures).value_or(""), HasSubstr("disconnects is 2"));
  }
  EXPECT_EQ(Threshold("server.rooms>=0").violation(figures), "server.rooms was not measured");
}

TEST(Threshold, RefusesWhatItCannotCheck) {
  for (const char* text : {"", "joins", "joins<", "joins<>1", "joins<nan", "joins<1s", "<1"}) {
    EXPECT_THROW(Threshold{text}, std::invalid_argument) << text;
  }
  EXPECT_THAT([] { Threshold("disconects=0"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("did you mean 'disconnects'")));
}

TEST(Html, EscapesNamesAndLeavesGapsForWhatIsUnknown) {
  Outcome outcome = calm_outcome();
  outcome.plan.level = "<script>";
  outcome.timeline = {moment_of({}, 1, {}), moment_of(outcome.measured, 1, {})};
  const std::string html = to_html(outcome, {"a < b"});
  EXPECT_THAT(html, Not(HasSubstr("<script")));
  EXPECT_THAT(html, HasSubstr("a &#60; b"));
  EXPECT_THAT(html, Not(HasSubstr("nan")));
  EXPECT_THAT(html, HasSubstr("Not measured"));
}

Capacity search_up_to(int limit, const CapacityRange& range = {}, bool bots_tire = false) {
  return search_capacity(range, [&](int bots) {
    Trial trial{.bots_were_bottleneck = bots_tire};
    if (bots > limit) trial.failures.emplace_back("late");
    return trial;
  });
}

TEST(Capacity, ClosesInOnTheLimitFromEitherSide) {
  for (const int limit : {0, 1, 7, 199, 200, 201, 3333, 9999}) {
    const Capacity capacity = search_up_to(limit);
    EXPECT_LE(capacity.players, limit);
    EXPECT_GE(capacity.players * 1.05, limit);
    EXPECT_EQ(capacity.limit, Capacity::Limit::server);
    EXPECT_LE(capacity.trials.size(), 12);
  }
}

TEST(Capacity, SaysWhenTheServerWasNotTheLimit) {
  const Capacity capped = search_up_to(5000, {.most_bots = 900});
  EXPECT_EQ(capped.players, 900);
  EXPECT_EQ(capped.limit, Capacity::Limit::range);
  EXPECT_EQ(search_up_to(500, {}, true).limit, Capacity::Limit::bots);
  const Capacity cut =
      search_capacity({}, [](int bots) { return Trial{.interrupted = bots > 200}; });
  EXPECT_EQ(cut.players, 200);
  EXPECT_EQ(cut.limit, Capacity::Limit::interruption);
}

class ProfileFileTest : public testing::Test {
 protected:
  ~ProfileFileTest() override { std::filesystem::remove(path); }

  void load(const std::string& text) {
    cli::write_file(path, text);
    options.back().set(path);
    file.apply();
  }

  std::filesystem::path path = testing::TempDir() + "profile-" + std::to_string(getpid());
  int bots = 0;
  double spike_at = 0;
  std::vector<std::string> conditions;
  ProfileFile file;
  std::vector<cli::Option> options =
      file.offer({cli::number("--bots N", bots, 1, 100, ""),
                  cli::number("--spike-at S", spike_at, 0, 9, ""),
                  {.syntax = "--require C",
                   .set = [this](const std::string& text) { conditions.push_back(text); },
                   .repeats = true}});
};

TEST_F(ProfileFileTest, FlagsWinAndListsAddUp) {
  options[0].set("5");
  options[2].set("a");
  load("version = 1\nbots = 50\nspike_at = 2.5\nrequire = ['b', 'c']");
  EXPECT_EQ(bots, 5);
  EXPECT_EQ(spike_at, 2.5);
  EXPECT_THAT(conditions, ElementsAre("a", "b", "c"));
}

TEST_F(ProfileFileTest, ErrorsNameTheLineAndTheRemedy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"bots = 1", "has to begin with 'version = 1'"},
      {"version = 2\nflock = 1", "needs a later release"},
      {"version = 1\nbot = 1", ":2: unknown key 'bot'; did you mean 'bots'?"},
      {"version = 1\nbots = 101", ":2: bots: expected a whole number from 1 to 100"},
      {"version = 1\nbots = [1]", ":2: bots: expected a number or a string"},
      {"version = 1\n\nbots =", ":3: "}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { load(each.first); }, ThrowsMessage<cli::UsageError>(HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace seamless::loadtest
