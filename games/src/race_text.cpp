#include "race_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

namespace seamless::sim {
namespace {

constexpr std::string_view racer_prefix = "race.";
constexpr std::array<std::string_view, 5> phase_names{"lobby", "countdown", "running", "standings",
                                                      "podium"};

template <typename Number>
std::optional<Number> parse(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// What follows "NAME=" among the words of `text`. Empty if there is no such word.
std::string_view field(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    if (word.starts_with(name) && word.substr(name.size()).starts_with('=')) {
      return word.substr(name.size() + 1);
    }
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return {};
}

std::uint32_t count(std::string_view text, std::string_view name) {
  return parse<std::uint32_t>(field(text, name)).value_or(0);
}

}  // namespace

std::string_view name(RacePhase phase) { return phase_names.at(static_cast<std::size_t>(phase)); }

std::string racer_key(PlayerId id) { return fmt::format("{}{}", racer_prefix, id); }

std::string to_text(const RaceState& state) {
  std::string text = fmt::format(
      "phase={} round={} rounds={} min_players={} checkpoints={} start={}", name(state.phase),
      state.round, state.rounds, state.min_players, state.checkpoints, state.start_tick);
  if (state.end_tick) text += fmt::format(" end={}", *state.end_tick);
  return text;
}

std::string to_text(const Racer& racer) {
  std::string text = fmt::format("checkpoints={}", racer.checkpoints);
  if (racer.time_ticks) text += fmt::format(" time={}", *racer.time_ticks);
  if (racer.place != 0) text += fmt::format(" place={}", racer.place);
  if (racer.knocked_out_in != 0) text += fmt::format(" out={}", racer.knocked_out_in);
  return text;
}

void RaceState::read(std::string_view key, std::string_view value) {
  if (key == race_key) {
    const std::size_t index =
        std::ranges::find(phase_names, field(value, "phase")) - phase_names.begin();
    if (index < phase_names.size()) phase = static_cast<RacePhase>(index);
    round = count(value, "round");
    rounds = count(value, "rounds");
    min_players = count(value, "min_players");
    checkpoints = count(value, "checkpoints");
    start_tick = parse<Tick>(field(value, "start")).value_or(0);
    end_tick = parse<Tick>(field(value, "end"));
    return;
  }
  if (!key.starts_with(racer_prefix)) return;
  const auto id = parse<PlayerId>(key.substr(racer_prefix.size()));
  if (!id || *id >= max_players) return;
  if (value.empty()) {
    racers.erase(*id);
    return;
  }
  racers[*id] = {.checkpoints = count(value, "checkpoints"),
                 .time_ticks = parse<Tick>(field(value, "time")),
                 .place = count(value, "place"),
                 .knocked_out_in = count(value, "out")};
}

std::optional<std::size_t> race_target(const Level& level, std::uint32_t checkpoints_taken) {
  std::optional<std::size_t> goal;
  std::uint32_t passed = 0;
  for (std::size_t index = 0; index < level.zones.size(); ++index) {
    const Role role = level.zones[index].role;
    if (role == Role::checkpoint && passed++ == checkpoints_taken) return index;
    if (role == Role::goal && !goal) goal = index;
  }
  return goal;
}

}  // namespace seamless::sim
