#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/figures.hpp"
#include "report/formats.hpp"

namespace seamless::loadtest {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --soft: #5d6678;
  --rule: #e2e5eb; --first: #2563eb; --second: #d9680b; --bad: #c62828; }
@media (prefers-color-scheme: dark) { :root { --page: #11151c; --card: #1a202b; --ink: #e6e9ef;
  --soft: #98a2b5; --rule: #2c3544; --first: #6ea2ff; --second: #ffab5e; --bad: #ff7b7b; } }
body { margin: 0 auto; padding: 24px; max-width: 1200px; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 24px; }
h2 { display: inline; font-size: 15px; }
header p, th, figcaption span, footer { color: var(--soft); font-weight: normal; }
header p { margin: 0 0 16px; }
section, figure, .note { margin: 0 0 16px; padding: 12px 16px; background: var(--card);
  border: 1px solid var(--rule); border-radius: 8px; }
.note { border-left: 4px solid var(--second); }
.failure { border-left-color: var(--bad); }
th { padding-right: 24px; text-align: left; vertical-align: top; }
main { display: grid; column-gap: 16px;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); }
figcaption span { margin-left: 12px; font-size: 13px; white-space: nowrap; }
figcaption span::before { content: ''; display: inline-block; width: 14px; height: 3px;
  margin: 0 5px 3px 0; background: var(--line); }
svg { display: block; width: 100%; }
text { fill: var(--soft); font-size: 12px; }
line { stroke: var(--rule); }
rect { fill: var(--rule); opacity: .5; }
path { fill: none; stroke: var(--line); stroke-width: 2; stroke-linejoin: round;
  stroke-linecap: round; }
.first { --line: var(--first); }
.second { --line: var(--second); }
path.second { stroke-width: 1.5; }
)";

struct Series {
  std::string_view name;
  double Moment::*value;
};

struct Chart {
  std::string_view title;
  /// One or two.
  std::vector<Series> series;
};

std::vector<Chart> charts() {
  return {
      {"Players", {{"bots", &Moment::bots}, {"seats on the server", &Moment::server_players}}},
      {"Input to snapshot, ms",
       {{"median", &Moment::latency_p50_ms}, {"p99", &Moment::latency_p99_ms}}},
      {"Tick lateness, ms",
       {{"median", &Moment::tick_late_p50_ms}, {"p99", &Moment::tick_late_p99_ms}}},
      {"Loss, %",
       {{"packets to the bots", &Moment::loss_percent},
        {"inputs too late", &Moment::late_inputs_percent}}},
      {"Bandwidth per bot, B/s",
       {{"down", &Moment::down_bytes_per_bot_s}, {"up", &Moment::up_bytes_per_bot_s}}},
      {"Snapshots per bot a second", {{"received", &Moment::snapshots_per_bot_s}}},
      {"CPU, % of a core",
       {{"bots", &Moment::bots_cpu_percent}, {"server", &Moment::server_cpu_percent}}},
      {"Server memory, MiB", {{"resident", &Moment::server_resident_mib}}},
  };
}

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = letter == '<' || letter == '>' || letter == '&';
    html += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return html;
}

/// Maps the numbers from zero to `most` onto the pixels from `start` to `end`.
struct Axis {
  double most;
  double start;
  double end;

  double pixel(double value) const { return start + (end - start) * value / most; }

  /// 1, 2 or 5 times a power of ten, for at most five steps.
  double step() const {
    const double power = std::pow(10, std::floor(std::log10(most / 5)));
    for (const double factor : {1, 2, 5}) {
      if (most / (factor * power) <= 5) return factor * power;
    }
    return 10 * power;
  }
  std::vector<double> marks() const {
    std::vector<double> values;
    for (int count = 0; count * step() <= most * 1.001; ++count) values.push_back(count * step());
    return values;
  }
};

std::string grid(const Axis& time, const Axis& value, double warmup_s) {
  std::string svg =
      fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="{}"/>)", time.start, value.end,
                  time.pixel(std::min(warmup_s, time.most)) - time.start, value.start - value.end);
  for (const double mark : value.marks()) {
    svg += fmt::format(R"(<line x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)"
                       R"(<text x="{0}" y="{2:.1f}" dx="-6" dy="4" text-anchor="end">{3:g}</text>)",
                       time.start, time.end, value.pixel(mark), mark);
  }
  for (const double mark : time.marks()) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" dy="18" text-anchor="middle">{:g} s</text>)",
                       time.pixel(mark), value.start, mark);
  }
  return svg;
}

/// The line breaks where a value is not known. "h0" makes a lone point visible.
std::string path_data(const std::vector<Moment>& timeline, const Series& series, const Axis& time,
                      const Axis& value) {
  std::string data;
  bool drawing = false;
  for (const Moment& moment : timeline) {
    const bool known = !std::isnan(moment.*series.value);
    if (known) {
      data += fmt::format("{}{:.1f} {:.1f}{}", drawing ? "L" : "M", time.pixel(moment.elapsed_s),
                          value.pixel(moment.*series.value), drawing ? "" : "h0");
    }
    drawing = known;
  }
  return data;
}

std::string figure(const Chart& chart, const Outcome& outcome) {
  Axis time{.most = 1, .start = 52, .end = 520};
  Axis value{.most = 1, .start = 176, .end = 12};
  for (const Moment& moment : outcome.timeline) {
    time.most = std::max(time.most, moment.elapsed_s);
    for (const Series& series : chart.series) {
      value.most = std::fmax(value.most, moment.*series.value);
    }
  }
  value.most = std::ceil(value.most / value.step()) * value.step();

  std::string legend;
  std::string paths;
  for (const Series& series : chart.series) {
    const std::string data = path_data(outcome.timeline, series, time, value);
    if (data.empty()) continue;
    const char* colour = &series == &chart.series.front() ? "first" : "second";
    legend += fmt::format(R"( <span class="{}">{}</span>)", colour, series.name);
    paths += fmt::format(R"(<path class="{}" d="{}"/>)", colour, data);
  }
  const std::string body =
      paths.empty()
          ? fmt::format(
                "<p>Not measured.{}</p>",
                outcome.plan.admin ? "" : " The server's figures need <code>--admin</code>.")
          : fmt::format(R"(<svg viewBox="0 0 540 204" role="img" aria-label="{}">{}{}</svg>)",
                        chart.title, grid(time, value, outcome.plan.warmup_s), paths);
  return fmt::format("<figure><figcaption><h2>{}</h2>{}</figcaption>{}</figure>\n", chart.title,
                     legend, body);
}

}  // namespace

std::string to_html(const Outcome& outcome, const std::vector<std::string>& failures) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{2}: {0}</title>\n<style>{1}</style>\n"
      "<header><h1>Seamless load test</h1><p>{0}</p></header>\n",
      escaped(title_of(outcome.plan)), style, failures.empty() ? "Load test" : "Failed load test");
  for (const std::string& failure : failures) {
    html += fmt::format("<p class=\"note failure\"><b>Failed:</b> {}</p>\n", escaped(failure));
  }
  for (const std::string& warning : warnings_of(outcome)) {
    html += fmt::format("<p class=\"note\">{}</p>\n", escaped(warning));
  }
  html += "<section><table>\n";
  for (const SummaryLine& line : summary_of(outcome)) {
    html += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", line.label, escaped(line.text));
  }
  html += "</table></section>\n<main>\n";
  for (const Chart& chart : charts()) html += figure(chart, outcome);
  return html + "</main>\n<footer>The shaded time is the warm-up.</footer>\n</html>\n";
}

}  // namespace seamless::loadtest
