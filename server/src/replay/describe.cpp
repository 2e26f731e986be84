#include "replay/describe.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include <fmt/chrono.h>

namespace seamless::server {
namespace {

/// A sandbox may see any number of players come and go.
class Listing {
 public:
  void add(std::string_view item) {
    if (++count_ <= max_shown) text_ += fmt::format("{}{}", count_ == 1 ? "" : ", ", item);
  }
  std::size_t count() const { return count_; }
  std::string text() const {
    if (count_ == 0) return "none";
    return count_ <= max_shown ? text_ : fmt::format("{} and {} more", text_, count_ - max_shown);
  }

 private:
  static constexpr std::size_t max_shown = 32;
  std::string text_;
  std::size_t count_ = 0;
};

struct Contents {
  Listing levels;
  Listing players;
  std::size_t snapshots = 0;
  std::optional<sim::Result> result;
};

Contents read_through(const protocol::Replay& replay) {
  Contents contents;
  std::optional<sim::LevelHash> level;
  protocol::ReplayCursor cursor(replay);
  while (const protocol::ReplayTick* tick = cursor.next()) {
    if (tick->stage && tick->stage->level_hash != level) {
      level = tick->stage->level_hash;
      contents.levels.add(tick->stage->level_name);
    }
    for (const sim::MatchCall& call : tick->calls) {
      const auto* joined = std::get_if<sim::PlayerJoined>(&call);
      if (joined != nullptr) contents.players.add(joined->player.name);
    }
    for (const protocol::ReplayNews& news : tick->news) {
      if (const auto* result = std::get_if<sim::Result>(&news.message)) contents.result = *result;
    }
    if (tick->frame != nullptr) ++contents.snapshots;
  }
  return contents;
}

std::string line(std::string_view label, std::string_view text) {
  return fmt::format("{:<10}{}\n", label, printable(text));
}

std::string date(std::int64_t unix_s) {
  constexpr std::int64_t year_10000 = 253'402'300'800;
  if (unix_s < 0 || unix_s >= year_10000) return "at an unknown time";
  return fmt::format("{:%F %T} UTC", fmt::gmtime(unix_s));
}

std::string ending(const protocol::Replay& replay) {
  switch (replay.ending()) {
    case protocol::ReplayEnding::complete:
      return "complete";
    case protocol::ReplayEnding::cut_short:
      return "cut short: the recording stopped early, or is still going on";
    case protocol::ReplayEnding::damaged:
      break;
  }
  return "damaged after these ticks: " + replay.damage();
}

std::string result_lines(const sim::Result& result) {
  std::string text = line("result", result.summary);
  for (const sim::Standing& standing : result.standings) {
    text += line("", fmt::format("{:>2}. {:<20} {:>8.2f}{}{}", standing.place, standing.player.name,
                                 standing.score, standing.note.empty() ? "" : "  ", standing.note));
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown(text);
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    // U+0080 to U+009F are controls too.
    const bool wide_control = index > 0 && text[index - 1] == '\xC2' && byte < 0xA0;
    if (byte < 0x20 || byte == 0x7F || wide_control) shown[index] = '?';
    if (wide_control) shown[index - 1] = '?';
  }
  return shown;
}

std::string describe(const protocol::Replay& replay) {
  const protocol::ReplayHeader& header = replay.header();
  const Contents contents = read_through(replay);
  Listing settings;
  for (const auto& change : header.settings) settings.add(change.key + '=' + change.value);
  const auto ticks = static_cast<double>(replay.last_tick() - header.start_tick);

  std::string text =
      line("recorded", fmt::format("{}, by Seamless {} (simulation version {})",
                                   header.is_journal ? "as a journal" : date(header.started_unix_s),
                                   header.release, header.simulation_version)) +
      line("room", header.room) +
      line("mode", fmt::format("{} (version {})", header.mode, header.mode_version)) +
      line("levels", contents.levels.text()) + line("settings", settings.text()) +
      line("seed", std::to_string(header.seed)) +
      line("length", fmt::format("{:.1f} s: ticks {} to {} at {} a second, {} snapshots",
                                 ticks / replay.tick_rate(), replay.first_tick(),
                                 replay.last_tick(), replay.tick_rate(), contents.snapshots)) +
      line("players", fmt::format("{}: {}", contents.players.count(), contents.players.text())) +
      line("file", fmt::format("{} bytes, {}", replay.file_bytes(), ending(replay)));
  Listing scripts;
  for (const sim::Script& script : header.scripts) scripts.add(script.name);
  if (!header.scripts.empty()) text += line("scripts", scripts.text());
  std::istringstream failure(replay.failure().value_or(""));
  for (std::string label = "failure", each; std::getline(failure, each); label.clear())
    text += line(label, each);
  if (contents.result) text += result_lines(*contents.result);
  return text;
}

}  // namespace seamless::server
