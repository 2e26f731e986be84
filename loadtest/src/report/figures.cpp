#include "report/figures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

namespace seamless::loadtest {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
constexpr double bytes_per_mib = 1 << 20;
/// Half a tick at the default rate. An input that is later than this can miss its tick.
constexpr double tolerable_send_lag_s = 0.008;
constexpr double tolerable_cpu_share = 0.9;

template <typename Part, typename Whole>
double ratio(Part part, Whole whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : unknown;
}

double quantile_ms(const Histogram& seconds, double share) {
  return seconds.count() > 0 ? 1000 * seconds.quantile(share) : unknown;
}

double loss_share(const Tally& tally) {
  return std::max(ratio(tally.packets_lost, tally.packets_lost + tally.packets_down), 0.0);
}

double late_input_share(const Tally& tally) {
  return std::min(ratio(tally.inputs_missed, tally.inputs), 1.0);
}

double busy_share(const Outcome& outcome) {
  return ratio(outcome.measured.cpu_seconds, outcome.measured_s * outcome.plan.threads);
}

class FigureList {
 public:
  template <typename Number>
  void add(std::string key, Number value) {
    figures.push_back({std::move(key), static_cast<double>(value)});
  }

  Figures figures;
};

void add_sessions(FigureList& list, const Outcome& outcome) {
  const Tally& whole = outcome.whole;
  list.add("bots", outcome.plan.profile.most_bots());
  list.add("bots_connected", outcome.most_bots);
  list.add("bots_at_end", outcome.final_bots);
  list.add("joins", whole.joins);
  list.add("join_p99_ms", quantile_ms(whole.join_s, 0.99));
  list.add("last_join_s", whole.joins > 0 ? outcome.last_join_s : unknown);
  list.add("vanished", whole.vanished);
  list.add("refusals", total(whole.refusals));
  list.add("disconnects", total(whole.disconnects));
  list.add("decode_errors", whole.decode_errors);
  list.add("longest_gap_ms", whole.joins > 0 ? 1000 * whole.longest_gap_s : unknown);
  const bool has_lobby = outcome.plan.lobby.has_value();
  list.add("parties_split", has_lobby ? static_cast<double>(whole.parties_split) : unknown);
  list.add("seats_given_twice", has_lobby ? static_cast<double>(whole.seats_given_twice) : unknown);
  const bool racing = outcome.plan.behaviour == "race";
  list.add("race_finishers", racing ? static_cast<double>(whole.finishers) : unknown);
  list.add("race_finishes", racing ? static_cast<double>(whole.finishes) : unknown);
}

void add_play(FigureList& list, const Outcome& outcome) {
  const Tally& tally = outcome.measured;
  const auto add_rate = [&](std::string key, std::int64_t count) {
    list.add(std::move(key), tally.bot_seconds > 0 ? ratio(count, tally.bot_seconds) : 0);
  };
  list.add("duration_s", outcome.measured_s);
  add_rate("snapshots_per_bot_s", tally.snapshots);
  add_rate("packets_up_per_bot_s", tally.packets_up);
  add_rate("down_bytes_per_bot_s", tally.bytes_down);
  add_rate("up_bytes_per_bot_s", tally.bytes_up);
  list.add("loss_percent", 100 * loss_share(tally));
  list.add("inputs_on_time_percent", 100 * (1 - late_input_share(tally)));
  // At the least, since one late change may have cost several ticks.
  list.add("changes_on_time_percent",
           100 * (1 - std::min(ratio(tally.inputs_missed, tally.input_changes), 1.0)));
  list.add("latency_p50_ms", quantile_ms(tally.latency_s, 0.5));
  list.add("latency_p99_ms", quantile_ms(tally.latency_s, 0.99));
  list.add("latency_max_ms", quantile_ms(tally.latency_s, 1));
  list.add("mean_speed_m_s", tally.sightings > 0 ? ratio(tally.speed_sum_m_s, tally.sightings) : 0);
  add_rate("jumps_per_bot_s", tally.jumps);

  const bool predicted = tally.correction_m.count() > 0;
  list.add("reconciliations",
           predicted ? static_cast<double>(tally.correction_m.count()) : unknown);
  list.add("correction_p50_m", predicted ? tally.correction_m.quantile(0.5) : unknown);
  list.add("correction_p99_m", predicted ? tally.correction_m.quantile(0.99) : unknown);
  list.add("correction_max_m", predicted ? tally.correction_m.quantile(1) : unknown);
  list.add("junk_per_s",
           tally.junk_sent > 0 ? ratio(tally.junk_sent, outcome.measured_s) : unknown);
  list.add("bots_cpu_share", ratio(tally.cpu_seconds, outcome.measured_s));
  list.add("send_lag_p99_ms", quantile_ms(tally.send_lag_s, 0.99));
}

void add_server(FigureList& list, const ServerSpan& span, const Outcome& outcome) {
  const auto& [first, last] = span;
  const double mean_bots = ratio(outcome.measured.bot_seconds, outcome.measured_s);
  list.add("server.rooms", last.rooms);
  list.add("server.players", last.players);
  list.add("server.cpu_share", last.cpu_share(first));
  list.add("server.players_per_core", ratio(mean_bots, last.cpu_share(first)));
  list.add("server.resident_mib", last.resident_bytes / bytes_per_mib);
  list.add("server.room_ticks", last.room_ticks - first.room_ticks);
  list.add("server.skipped_ticks", last.skipped_ticks - first.skipped_ticks);
  const double shed = last.shed_snapshots - first.shed_snapshots;
  list.add("server.shed_percent", ratio(100 * shed, shed + last.snapshots - first.snapshots));
  list.add("server.tick_late_p99_ms", last.tick_late_ms(first, 0.99));
  list.add("server.tick_late_max_ms", last.tick_late_ms(first, 1));
  list.add("server.dropped_datagrams", last.dropped_datagrams - first.dropped_datagrams);
  list.add("server.ghost_contacts",
           last.ghost_contacts.value_or(unknown) - first.ghost_contacts.value_or(unknown));
}

Figures all_figures(const Outcome& outcome) {
  FigureList list;
  add_sessions(list, outcome);
  add_play(list, outcome);
  if (outcome.server) add_server(list, *outcome.server, outcome);
  return list.figures;
}

}  // namespace

Figures figures_of(const Outcome& outcome) {
  Figures figures = all_figures(outcome);
  std::erase_if(figures, [](const Figure& figure) { return std::isnan(figure.value); });
  return figures;
}

std::vector<std::string> figure_keys() {
  std::vector<std::string> keys;
  for (const Figure& figure : all_figures({.server = ServerSpan{}})) keys.push_back(figure.key);
  return keys;
}

std::optional<double> find(const Figures& figures, std::string_view key) {
  const auto found = std::ranges::find(figures, key, &Figure::key);
  return found != figures.end() ? std::optional(found->value) : std::nullopt;
}

Moment moment_of(const Tally& tally, double seconds, const std::optional<ServerSpan>& server) {
  return {
      .snapshots_per_bot_s = ratio(tally.snapshots, tally.bot_seconds),
      .latency_p50_ms = quantile_ms(tally.latency_s, 0.5),
      .latency_p99_ms = quantile_ms(tally.latency_s, 0.99),
      .loss_percent = 100 * loss_share(tally),
      .late_inputs_percent = 100 * late_input_share(tally),
      .down_bytes_per_bot_s = ratio(tally.bytes_down, tally.bot_seconds),
      .up_bytes_per_bot_s = ratio(tally.bytes_up, tally.bot_seconds),
      .bots_cpu_percent = 100 * ratio(tally.cpu_seconds, seconds),
      .server_players = server ? server->last.players : unknown,
      .server_cpu_percent = server ? 100 * server->last.cpu_share(server->first) : unknown,
      .server_resident_mib = server ? server->last.resident_bytes / bytes_per_mib : unknown,
      .tick_late_p50_ms = server ? server->last.tick_late_ms(server->first, 0.5) : unknown,
      .tick_late_p99_ms = server ? server->last.tick_late_ms(server->first, 0.99) : unknown,
  };
}

bool bots_were_bottleneck(const Outcome& outcome) {
  return outcome.measured.send_lag_s.quantile(0.99) > tolerable_send_lag_s ||
         busy_share(outcome) > tolerable_cpu_share;
}

std::vector<std::string> faults_of(const Outcome& outcome) {
  std::vector<std::string> faults;
  if (outcome.server_restarted) faults.emplace_back("the server restarted during the test");
  if (outcome.server_gone) faults.emplace_back("by the end the server answered no bot");
  if (outcome.whole.longest_gap_s > outcome.plan.max_gap_s) {
    faults.push_back(fmt::format("a bot got no snapshot for {:.1f} s, and --max-gap is {:g}",
                                 outcome.whole.longest_gap_s, outcome.plan.max_gap_s));
  }
  if (outcome.whole.parties_split + outcome.whole.seats_given_twice > 0) {
    faults.emplace_back("the lobby split a party, or gave a seat twice");
  }
  if (outcome.whole.decode_errors > 0) {
    faults.push_back(fmt::format("{} snapshots failed to decode", outcome.whole.decode_errors));
  }
  return faults;
}

std::vector<std::string> warnings_of(const Outcome& outcome) {
  std::vector<std::string> warnings;
  if (outcome.interrupted) warnings.emplace_back("The test was interrupted.");
  if (bots_were_bottleneck(outcome)) {
    warnings.push_back(fmt::format(
        "The bots were a bottleneck: 1% of their sends left {:.0f} ms late or more, and their "
        "threads were {:.0f}% busy. The latencies include that. Give them more --threads or a "
        "core of their own.",
        1000 * outcome.measured.send_lag_s.quantile(0.99), 100 * busy_share(outcome)));
  }
  if (outcome.plan.admin && !outcome.server && !outcome.server_problem.empty()) {
    warnings.push_back(fmt::format("There are no figures from the admin address {}: {}.",
                                   protocol::to_string(outcome.plan.admin->address),
                                   outcome.server_problem));
  }
  return warnings;
}

}  // namespace seamless::loadtest
