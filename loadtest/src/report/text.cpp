#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/figures.hpp"
#include "report/formats.hpp"

namespace seamless::loadtest {
namespace {

using protocol::Reason;

/// Such as "3 (2 timed_out, 1 kicked)".
std::string listed_by_reason(const ReasonCounts& counts) {
  std::string list;
  for (std::size_t reason = 0; reason < counts.size(); ++reason) {
    if (counts[reason] == 0) continue;
    list += fmt::format("{}{} {}", list.empty() ? "" : ", ", counts[reason],
                        protocol::name(static_cast<Reason>(reason)));
  }
  return list.empty() ? "0" : fmt::format("{} ({})", total(counts), list);
}

std::string remedy(Reason reason, const Plan& plan) {
  switch (reason) {
    case Reason::ticket_required:
      return " Give its keys with --key-file.";
    case Reason::ticket_invalid:
      return " Is --key-file the one that the server uses?";
    case Reason::ticket_for_other_server:
      return fmt::format(" The tickets name {}; give the server's with --advertise.",
                         plan.advertised_address);
    case Reason::unknown_level:
      return fmt::format(" The bots asked for --level {}.", plan.level);
    case Reason::unknown_game:
      return fmt::format(" The bots asked for --game {}.", plan.game);
    default:
      return "";
  }
}

class SummaryWriter {
 public:
  explicit SummaryWriter(const Outcome& outcome) : figures_(figures_of(outcome)) {}

  /// Adds the line only if all the figures that it names were measured.
  template <typename... Keys>
  void add(std::string label, std::string_view pattern, Keys... keys) {
    if (!(find(figures_, keys) && ...)) return;
    lines.push_back({std::move(label),
                     fmt::format(fmt::runtime(pattern), find(figures_, keys).value_or(0)...)});
  }

  std::vector<SummaryLine> lines;

 private:
  Figures figures_;
};

}  // namespace

std::string title_of(const Plan& plan) {
  const int bots = plan.profile.most_bots();
  std::string title = fmt::format("{} {} bot{} on {}", bots, plan.behaviour, bots == 1 ? "" : "s",
                                  protocol::to_string(plan.server));
  if (plan.transport != "udp") title += " over " + plan.transport;
  if (!plan.game.empty()) title += ", game " + plan.game;
  if (!plan.level.empty()) title += ", level " + plan.level;
  if (plan.faults.any()) {
    title += fmt::format(", with {:g} ms round trip, {:g} ms jitter and {:g}% loss",
                         1000 * protocol::to_seconds(plan.faults.round_trip),
                         1000 * protocol::to_seconds(plan.faults.jitter), 100 * plan.faults.loss);
  }
  return title;
}

std::vector<SummaryLine> summary_of(const Outcome& outcome) {
  SummaryWriter out(outcome);
  out.lines.push_back({"Started", to_iso_8601(outcome.started_at)});
  out.add("Measured", "{:.1f} s", "duration_s");
  out.add("Connected", "{:.0f} of {:.0f} bots, {:.0f} at the end; 99% joined within {:.0f} ms",
          "bots_connected", "bots", "bots_at_end", "join_p99_ms");
  if (outcome.plan.profile.churn_per_s > 0) {
    out.add("Churn", "{:.0f} joins; {:.0f} bots vanished", "joins", "vanished");
  }
  out.lines.push_back({"Refusals", listed_by_reason(outcome.whole.refusals)});
  out.lines.push_back({"Disconnects", listed_by_reason(outcome.whole.disconnects)});
  out.add("Snapshots", "{:.1f} a second per bot; {:.1f}% lost; {:.0f} decode errors",
          "snapshots_per_bot_s", "loss_percent", "decode_errors");
  out.add("Longest gap", "{:.0f} ms without a snapshot", "longest_gap_ms");
  out.add("Inputs", "{:.2f}% applied on time", "inputs_on_time_percent");
  out.add("Changes", "at least {:.2f}% applied on time", "changes_on_time_percent");
  out.add("Latency", "{:.0f} ms median, {:.0f} ms p99, {:.0f} ms at worst, from input to snapshot",
          "latency_p50_ms", "latency_p99_ms", "latency_max_ms");
  out.add("Bandwidth", "{:.0f} B/s down and {:.0f} B/s up per bot", "down_bytes_per_bot_s",
          "up_bytes_per_bot_s");
  out.add("Movement", "{:.1f} m/s and {:.2f} jumps a second", "mean_speed_m_s", "jumps_per_bot_s");
  out.add("Race", "{:.0f} bots reached a goal, {:.0f} times in all", "race_finishers",
          "race_finishes");
  out.add(
      "Prediction",
      "corrections of {:.3f} m median, {:.3f} m p99, {:.3f} m at worst, in {:.0f} reconciliations",
      "correction_p50_m", "correction_p99_m", "correction_max_m", "reconciliations");
  out.add("Junk", "{:.0f} datagrams a second", "junk_per_s");
  out.add("Server", "{:.0f} rooms, {:.3f} cores, {:.0f} MiB; {:.0f} players per core",
          "server.rooms", "server.cpu_share", "server.resident_mib", "server.players_per_core");
  out.add("Ticks", "{:.2f} ms late p99; {:.0f} skipped; {:.1f}% of snapshots shed",
          "server.tick_late_p99_ms", "server.skipped_ticks", "server.shed_percent");
  out.add("Seams", "{:.0f} ghost contacts filtered out", "server.ghost_contacts");
  out.add("Bots", "{:.3f} cores; sends {:.1f} ms late p99", "bots_cpu_share", "send_lag_p99_ms");
  return out.lines;
}

std::string to_text(const Outcome& outcome) {
  std::string text = title_of(outcome.plan) + "\n";
  for (const SummaryLine& line : summary_of(outcome)) {
    text += fmt::format("  {:<12} {}\n", line.label, line.text);
  }
  return text;
}

std::string progress_line(const Plan& plan, const Moment& moment) {
  std::string line = fmt::format("{:.0f}/{:.0f} s{}  {:.0f} bots", moment.elapsed_s,
                                 plan.warmup_s + plan.duration_s,
                                 moment.elapsed_s < plan.warmup_s ? " (warm-up)" : "", moment.bots);
  const auto add = [&line](std::string_view pattern, double value) {
    if (!std::isnan(value)) line += fmt::format(fmt::runtime(pattern), value);
  };
  add("  {:.1f} snapshots/s", moment.snapshots_per_bot_s);
  add("  p99 {:.0f} ms", moment.latency_p99_ms);
  add("  server {:.0f}% CPU", moment.server_cpu_percent);
  return line;
}

std::string why_nobody_joined(const Outcome& outcome) {
  const ReasonCounts& refusals = outcome.whole.refusals;
  const auto* commonest = std::ranges::max_element(refusals);
  const auto reason = static_cast<Reason>(commonest - refusals.begin());
  const std::string server = protocol::to_string(outcome.plan.server);
  if (*commonest > 0 && reason != Reason::unreachable) {
    return fmt::format("{} refused every bot ({}): {}{}", server, protocol::name(reason),
                       protocol::describe(reason), remedy(reason, outcome.plan));
  }
  if (outcome.interrupted) return "interrupted before any bot had joined " + server;
  if (outcome.plan.transport == "websocket")
    return "no WebSocket to " + server + " carried an answer";
  return fmt::format(
      "no answer from {}: is a server running there, and does UDP get through? See --server",
      server);
}

}  // namespace seamless::loadtest
