#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "report/figures.hpp"
#include "report/formats.hpp"
#include "run/capacity.hpp"

namespace seamless::loadtest {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_version = 1;

Json number(double value) {
  if (value == std::floor(value)) return static_cast<std::int64_t>(value);
  return std::round(value * 1e6) / 1e6;
}

void add_figures(Json& object, const Figures& figures) {
  for (const Figure& figure : figures) {
    std::string path = "/" + figure.key;
    std::ranges::replace(path, '.', '/');
    object[Json::json_pointer(path)] = number(figure.value);
  }
}

Json by_reason(const ReasonCounts& counts) {
  Json object = Json::object();
  for (std::size_t reason = 0; reason < counts.size(); ++reason) {
    const std::string name(protocol::name(static_cast<protocol::Reason>(reason)));
    if (counts[reason] > 0) object[name] = counts[reason];
  }
  return object;
}

Json timeline_of(const Outcome& outcome) {
  Json timeline = Json::array();
  for (const Moment& moment : outcome.timeline) {
    Json& entry = timeline.emplace_back(Json::object());
    const auto add = [&entry](const char* key, double value) {
      if (!std::isnan(value)) entry[key] = number(value);
    };
    add("elapsed_s", moment.elapsed_s);
    add("bots", moment.bots);
    add("latency_p99_ms", moment.latency_p99_ms);
    add("tick_late_p99_ms", moment.tick_late_p99_ms);
    add("server_resident_mib", moment.server_resident_mib);
  }
  return timeline;
}

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string to_json(const Outcome& outcome, const std::vector<std::string>& failures) {
  Json report{{"version", report_version},
              {"started_at", to_iso_8601(outcome.started_at)},
              {"address", protocol::to_string(outcome.plan.server)},
              {"transport", outcome.plan.transport},
              {"behaviour", outcome.plan.behaviour}};
  add_figures(report, figures_of(outcome));
  report["refusals_by_reason"] = by_reason(outcome.whole.refusals);
  report["disconnects_by_reason"] = by_reason(outcome.whole.disconnects);
  report["bots_were_bottleneck"] = bots_were_bottleneck(outcome);
  report["interrupted"] = outcome.interrupted;
  report["warnings"] = warnings_of(outcome);
  report["failures"] = failures;
  report["timeline"] = timeline_of(outcome);
  return dump(report);
}

std::string to_json(const Capacity& capacity) {
  Json report{{"version", report_version},     {"started_at", to_iso_8601(capacity.started_at)},
              {"players", capacity.players},   {"limited_by", name(capacity.limit)},
              {"failures", capacity.failures}, {"trials", Json::array()}};
  for (const Trial& trial : capacity.trials) {
    Json& entry = report["trials"].emplace_back(Json::object());
    add_figures(entry, trial.figures);
    entry["bots_were_bottleneck"] = trial.bots_were_bottleneck;
    entry["failures"] = trial.failures;
  }
  return dump(report);
}

}  // namespace seamless::loadtest
