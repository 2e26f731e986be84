#include "sim/rules/match.hpp"

#include <algorithm>
#include <bitset>
#include <exception>
#include <stdexcept>
#include <utility>

#include "sim/rules/call_queue.hpp"
#include "sim/rules/mode_scripts.hpp"
#include "sim/rules/room_state.hpp"

namespace seamless::sim {
namespace {

constexpr std::size_t max_failure_bytes = 1024;

/// The others are frequent, and can be seen in snapshots.
bool is_news(EventType type) {
  return type != EventType::jump && type != EventType::dash && type != EventType::bounce &&
         type != EventType::touched && type != EventType::launched;
}

}  // namespace

class Match::State : public Room::State {
 public:
  explicit State(MatchDefinition match_definition) : Room::State(std::move(match_definition)) {
    news.reserve(8);
    guarded([this] {
      const std::string why = objection(definition.mode, level->level);
      if (!why.empty()) throw LevelError(why);
      rules = definition.mode.make_rules();
      if (!rules) throw std::logic_error("make_rules returned no rules");
      if (!abilities_hash(definition.mode)) return;
      abilities_ = definition.mode.scripts->make_abilities();
      abilities_->log = [this](std::string_view line) { room.log(line); };
    });
  }

  bool over() const { return result || failure; }

  void step(const Meddling& meddle) {
    news.clear();
    log.clear();
    dismissals.clear();
    news_bytes = 0;
    level_started = false;
    if (over()) return;
    calls.advance();
    leaving.reset();
    guarded([&] { play_tick(meddle); });
    if (failure) {
      news.clear();
      result.reset();
    }
    if (result) news.push_back({*result});
  }

  CallQueue calls;
  /// Seats that the next step frees. Their next holders' recaps must not have their settings.
  std::bitset<max_players> leaving;
  std::optional<std::string> failure;

 private:
  template <typename Action>
  void guarded(Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      failure = std::string_view(error.what()).substr(0, max_failure_bytes);
    } catch (...) {
      failure = "the rules threw something that is not a std::exception";
    }
  }

  /// The world advances even if the rules end the match part-way, so that no step lacks a tick.
  void play_tick(const Meddling& meddle) {
    was_locked_ = openness.is_locked;
    if (!std::exchange(started_, true)) rules->on_start(room);
    for (const MatchCall& call : calls.current()) {
      if (!result) std::visit([this](const auto& each) { apply(each); }, call);
    }
    if (meddle) meddle(world);
    for (const Player& player : players) world.set_input(player.id, input_of(player));
    history.record(world.bodies());
    if (abilities_) {
      abilities_->begin_frame();
      for (const Player& player : players) abilities_->run(world, player.id, input_of(player));
    }
    world.step();
    report_step();
    while (!result) {
      const Timers::Action action = timers.take_due(world.tick());
      if (!action) break;
      action(room);
    }
    if (!result) rules->on_tick(room);
  }

  void apply(const PlayerJoined& joined) {
    const Player& player = joined.player;
    if (is_person(player.id)) return;
    if (was_locked_) return dismissals.push_back({player.id, Dismissal::Cause::locked});
    if (std::optional<std::string> why = rules->on_join_request(room, player)) {
      return dismissals.push_back({player.id, Dismissal::Cause::refused, std::move(*why)});
    }
    claimed_seat = player.id;
    room.remove_bot(claimed_seat);
    claimed_seat = no_body;
    if (!result) seat(player);
  }

  void apply(const PlayerLeft& left) {
    if (is_person(left.id)) unseat(left.id);
    // They would hit the seat's next holder.
    std::erase_if(dismissals, [&](const Dismissal& each) { return each.id == left.id; });
  }

  void apply(const PlayerMessage& message) {
    if (is_person(message.sender)) rules->on_message(room, message.sender, message.data);
  }

  void apply(const PlayerAway& change) {
    if (!is_person(change.id)) return;
    const Player player = *room.player(change.id);
    change.away ? rules->on_away(room, player) : rules->on_back(room, player);
  }

  /// Calls still come from one who was put out, whose seat a bot may have by then.
  bool is_person(PlayerId id) const {
    const Player* seated = room.player(id);
    return seated != nullptr && !seated->is_bot;
  }

  /// Like buttons, it holds for the whole step, so that `on_join` sees it. The call is its record.
  void apply(const PlayerLoading& /*change*/) {}

  /// It stops once the rules end the match or replace the world, whose spans these are.
  void report_step() {
    const std::uint32_t their_stage = stage;
    const auto report_each = [&](auto items) {
      for (std::size_t index = 0; index < items.size() && !result && stage == their_stage;
           ++index) {
        report(items[index]);
      }
    };
    report_each(world.events());
    if (!declares_classes_) return;
    report_each(world.sensor_changes());
    report_each(world.contacts());
  }

  // These take copies, since the rules may destroy the originals.
  void report(Event event) {
    if (is_news(event.type)) news.push_back({event});
    if (event.type == EventType::touched) {
      rules->on_touch(room, event.body, static_cast<PlayerId>(event.subject));
    } else {
      rules->on_event(room, event);
    }
  }

  void report(SensorChange change) {
    if (change.entered) return rules->on_enter(room, change.sensor, change.other);
    rules->on_exit(room, change.sensor, change.other);
  }

  void report(ThingContact contact) { rules->on_contact(room, contact); }

  std::unique_ptr<Abilities> abilities_;
  bool declares_classes_ = !definition.mode.classes.empty();
  bool started_ = false;
  /// As the step began, so that those who stay on from the last match all get in.
  bool was_locked_ = false;
};

Match::Match(MatchDefinition definition) : state_(std::make_unique<State>(std::move(definition))) {}
Match::~Match() = default;

void Match::join(const Player& player) {
  if (player.id < max_players && !state_->over()) state_->calls.add_join(player);
}

void Match::leave(PlayerId id) {
  if (id >= max_players || state_->over()) return;
  state_->calls.add_leave(id);
  state_->inputs[id] = {};
  state_->leaving.set(id);
  set_loading(id, false);
  set_away(id, false);
}

bool Match::deliver(PlayerId sender, std::string_view message) {
  if (message.size() > max_message_bytes) return false;
  return sender >= max_players || state_->over() || state_->calls.add_message(sender, message);
}

void Match::set_input(PlayerId id, const PlayerInput& input) {
  if (id < max_players) state_->inputs[id] = allowed(input, state_->world.settings().input);
}

void Match::set_loading(PlayerId id, bool loading) {
  if (id >= max_players || state_->loading[id] == loading || state_->over()) return;
  state_->loading[id] = loading;
  state_->calls.add_loading({id, loading});
}

void Match::set_away(PlayerId id, bool away) {
  if (id >= max_players || state_->away[id] == away || state_->over()) return;
  state_->away[id] = away;
  state_->calls.add_away({id, away});
}

bool Match::has_waiting_calls() const { return !state_->calls.is_empty(); }

void Match::step(const Meddling& meddle) { state_->step(meddle); }

const World& Match::world() const { return state_->world; }
std::uint32_t Match::stage() const { return state_->stage; }
const SharedLevel& Match::level() const { return state_->level; }
std::span<const News> Match::news() const { return state_->news; }
std::span<const std::string> Match::log() const { return state_->log; }
std::span<const Dismissal> Match::dismissals() const { return state_->dismissals; }
const Published& Match::published() const { return state_->published; }
std::span<const Player> Match::players() const { return state_->players; }
Openness Match::openness() const { return state_->openness; }
Room& Match::room() { return state_->room; }

std::vector<NewsItem> Match::recap(PlayerId newcomer) const {
  std::vector<NewsItem> items;
  items.reserve(state_->players.size() + state_->published.size() + 1);
  for (const Player& player : state_->players) items.emplace_back(PlayerJoined{player});
  for (const auto& [key, value] : state_->published) items.emplace_back(StatePublished{key, value});
  if (state_->tuned.contains(newcomer) && !state_->leaving[newcomer]) {
    items.emplace_back(PlayerTuned{newcomer, state_->tuned.at(newcomer)});
  }
  return items;
}

const std::optional<Result>& Match::result() const { return state_->result; }
const std::optional<std::string>& Match::failure() const { return state_->failure; }
const std::string& Match::next_level() const { return state_->next_match_level; }

std::uint64_t Match::hash() const {
  std::uint64_t hash = state_->world.hash() ^ Random(state_->random).next();
  const auto mix = [&hash](std::uint64_t value) { hash = Random(hash ^ value).next(); };
  for (const Player& player : state_->players) mix(player.id);
  for (const auto& [key, value] : state_->published) {
    for (const unsigned char byte : value) hash = hash * 31 + byte;
    mix(key.size());
  }
  return hash;
}

const MatchDefinition& Match::definition() const { return state_->definition; }
std::span<const MatchCall> Match::calls() const { return state_->calls.current(); }
const SeatInputs& Match::inputs() const { return state_->inputs; }

}  // namespace seamless::sim
