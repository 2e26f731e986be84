#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/core/spelling.hpp"
#include "sim/level/validate.hpp"
#include "sim/rules/room_state.hpp"
#include "sim/world/argument_checks.hpp"

namespace seamless::sim {
namespace {

constexpr std::size_t max_key_bytes = 64;
constexpr std::size_t max_published_keys = 512;
/// For all that the rules tell clients in one tick. Each item counts for at least its own size.
constexpr std::size_t max_news_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_standings = 128;
constexpr std::size_t max_summary_bytes = 1024;
constexpr std::size_t max_label_bytes = 64;
constexpr std::size_t max_log_lines = 256;
constexpr std::size_t max_log_line_bytes = 1024;
constexpr double max_seconds = 1e9;

void count_news(Room::State& state, std::size_t bytes) {
  constexpr std::size_t bytes_per_item = 128;
  check_limit("bytes sent in one tick", state.news_bytes + bytes + bytes_per_item, max_news_bytes);
  state.news_bytes += bytes + bytes_per_item;
}

void tell(Room::State& state, PlayerId recipient, NewsItem item, std::size_t bytes) {
  count_news(state, bytes);
  state.news.push_back({std::move(item), recipient});
}

template <typename Value>
const Value& option_as(const Room::State& state, std::string_view name) {
  const Mode& mode = state.definition.mode;
  const auto found = std::ranges::find(mode.options, name, &ModeOption::name);
  if (found == mode.options.end()) {
    std::vector<std::string> names(mode.options.size());
    std::ranges::transform(mode.options, names.begin(), &ModeOption::name);
    throw std::invalid_argument(
        fmt::format("the mode {} has no option '{}'{}", mode.name, name, suggestion(name, names)));
  }
  const auto* value = std::get_if<Value>(&state.options[found - mode.options.begin()]);
  require(value != nullptr,
          "read an option that is text with text_option, and a number with option");
  return *value;
}

void check(const Result& result) {
  check_limit("bytes in a result's summary", result.summary.size(), max_summary_bytes);
  check_limit("standings in a result", result.standings.size(), max_standings);
  for (const Standing& standing : result.standings) {
    check_limit("bytes in a standing's note", standing.note.size(), max_label_bytes);
    check_limit("bytes in a standing's name", standing.player.name.size(), max_label_bytes);
    check_limit("bytes in a standing's account", standing.player.account.size(), max_label_bytes);
    if (!std::isfinite(standing.score)) throw std::invalid_argument("a score is not finite");
  }
}

}  // namespace

Tick Room::tick() const { return state_.world.tick(); }

Tick Room::ticks_in(double seconds) const {
  if (!(seconds >= 0 && seconds <= max_seconds)) {
    throw std::invalid_argument(fmt::format("{} is not a length of time", seconds));
  }
  return std::llround(seconds * settings().tick_rate);
}

const Level& Room::level() const { return state_.level->level; }
const Settings& Room::settings() const { return state_.world.settings(); }

double Room::option(std::string_view name) const { return option_as<double>(state_, name); }

const std::string& Room::text_option(std::string_view name) const {
  return option_as<std::string>(state_, name);
}

std::size_t Room::seats() const { return std::min(state_.definition.seats, max_players); }

const std::string& Room::name() const { return state_.definition.name; }
const std::string& Room::code() const { return state_.definition.code; }

Random& Room::random() { return state_.random; }

std::span<const Player> Room::players() const { return state_.players; }

const Player* Room::player(PlayerId id) const {
  const auto found = std::ranges::lower_bound(state_.players, id, {}, &Player::id);
  return found != state_.players.end() && found->id == id ? &*found : nullptr;
}

Buttons Room::buttons(PlayerId id) const { return low_buttons(input(id)); }

PlayerInput Room::input(PlayerId id) const {
  const Player* seated = player(id);
  return seated != nullptr ? state_.input_of(*seated) : PlayerInput{};
}

bool Room::is_loading(PlayerId id) const { return player(id) && state_.loading[id]; }
bool Room::is_away(PlayerId id) const { return player(id) && state_.away[id]; }

void Room::kick(PlayerId id, std::string_view why) {
  const Player* seated = player(id);
  if (seated == nullptr) return;
  if (!seated->is_bot)
    state_.dismissals.push_back({id, Dismissal::Cause::kicked, std::string(why)});
  state_.unseat(id);
}

void Room::set_started(bool started) { state_.openness.is_started = started; }
void Room::set_locked(bool locked) { state_.openness.is_locked = locked; }

/// People are seated from the lowest id up, so a bot at the highest is the last to give way.
std::optional<PlayerId> Room::add_bot(std::string_view name) {
  require(name.size() <= max_label_bytes && name == printable_name(name),
          "a bot's name must be at most 64 bytes of printable UTF-8");
  for (auto id = static_cast<PlayerId>(seats()); id-- > 0;) {
    if (player(id) != nullptr || id == state_.claimed_seat) continue;
    count_news(state_, name.size());
    state_.bot_inputs.resize(max_players);
    state_.bot_inputs[id] = {};
    state_.seat({.id = id, .name = std::string(name), .is_bot = true});
    return id;
  }
  return std::nullopt;
}

void Room::remove_bot(PlayerId id) {
  if (const Player* seated = player(id); seated != nullptr && seated->is_bot) state_.unseat(id);
}

void Room::set_input(PlayerId bot, const PlayerInput& input) {
  const Player* seated = player(bot);
  if (seated != nullptr && seated->is_bot)
    state_.bot_inputs[bot] = allowed(input, settings().input);
}

std::optional<Body> Room::body(BodyId id) const {
  const Body* found = state_.world.find(id);
  return found != nullptr ? *found : state_.world.view().scenery_body(id, tick());
}

void Room::spawn(PlayerId id) {
  if (!player(id) || state_.world.find(id)) return;
  state_.world.add_player(id);
  if (state_.tuned.contains(id)) state_.world.set_player_settings(id, state_.tuned.at(id));
}

std::optional<BodyId> Room::spawn_crate(const Crate& crate) {
  return state_.world.add_crate(crate);
}

void Room::remove(BodyId id) { state_.world.remove(id); }
void Room::respawn(PlayerId id) { state_.world.respawn(id); }
void Room::teleport(BodyId id, Vec2 position) { state_.world.teleport(id, position); }
void Room::push(BodyId id, Vec2 velocity_change) { state_.world.push(id, velocity_change); }
void Room::set_frozen(BodyId id, bool frozen) { state_.world.set_frozen(id, frozen); }

void Room::set_pass_through(BodyId id, bool pass_through) {
  state_.world.set_pass_through(id, pass_through);
}

PlayerSettings Room::player_settings(PlayerId id) const {
  return state_.tuned.contains(id) ? state_.tuned.at(id) : settings().player;
}

void Room::set_player_settings(PlayerId id, const PlayerSettings& settings) {
  if (!player(id) || settings == player_settings(id)) return;
  validate({.player = settings});
  tell(state_, id, PlayerTuned{id, settings}, sizeof settings);
  state_.tuned[id] = settings;
  state_.world.set_player_settings(id, settings);
}

TimerId Room::after(double seconds, std::function<void(Room&)> action) {
  require(action != nullptr, "a timer needs an action");
  check_limit("timers", state_.timers.size() + 1, thing_limit::timers);
  return state_.timers.add(tick() + std::max<Tick>(ticks_in(seconds), 1), std::move(action));
}

void Room::cancel(TimerId timer) { state_.timers.cancel(timer); }

void Room::emit(std::string_view label, Vec2 position, BodyId body, std::uint32_t value) {
  check_limit("bytes in an event's label", label.size(), EventLabel::max_bytes);
  check_position(position);
  const Event event{tick(), EventType::emitted, body, value, position, EventLabel(label)};
  tell(state_, no_body, event, sizeof event);
}

void Room::send(PlayerId recipient, std::string_view message) {
  check_limit("bytes in a message", message.size(), max_message_bytes);
  if (player(recipient)) tell(state_, recipient, GameMessage{std::string(message)}, message.size());
}

void Room::broadcast(std::string_view message) {
  check_limit("bytes in a message", message.size(), max_message_bytes);
  tell(state_, no_body, GameMessage{std::string(message)}, message.size());
}

void Room::publish(std::string_view key, std::string_view value) {
  auto& published = state_.published;
  const auto found = published.find(key);
  const bool known = found != published.end();
  if (known ? found->second == value : value.empty()) return;

  const std::size_t total_bytes = state_.published_bytes -
                                  (known ? key.size() + found->second.size() : 0) +
                                  (value.empty() ? 0 : key.size() + value.size());
  check_limit("bytes in a published key", key.size(), max_key_bytes);
  check_limit("bytes in a published value", value.size(), max_message_bytes);
  check_limit("published keys", published.size() + (known ? 0 : 1), max_published_keys);
  check_limit("bytes of published state", total_bytes, max_published_bytes);
  tell(state_, no_body, StatePublished{std::string(key), std::string(value)},
       key.size() + value.size());

  state_.published_bytes = total_bytes;
  if (value.empty()) {
    published.erase(found);
  } else {
    published[std::string(key)] = value;
  }
}

void Room::restart_level() { state_.start_level(state_.level); }
void Room::start_next_level() { state_.start_level(state_.next_level()); }

void Room::start_level(std::string_view name) {
  const Playlist only_this{state_.level};
  const Playlist& levels = state_.definition.playlist ? *state_.definition.playlist : only_this;
  const SharedLevel found = level_named(levels, name);
  if (!found) throw std::invalid_argument(no_such_level(levels, name));
  state_.start_level(found);
}

/// Only the room can tell whether it has that level: a replay holds just those that were played.
void Room::set_next_level(std::string_view name) {
  check_limit("bytes in a level's name", name.size(), max_summary_bytes);
  state_.next_match_level = name;
}

void Room::log(std::string_view line) {
  if (state_.log.size() < max_log_lines)
    state_.log.emplace_back(line.substr(0, max_log_line_bytes));
}

void Room::end(Result result) {
  check(result);
  if (!state_.result) state_.result = std::move(result);
}

bool Room::has_ended() const { return state_.result.has_value(); }

}  // namespace seamless::sim
