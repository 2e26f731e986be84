// How a game is made: implement `Rules`, and name it in a `Mode`. docs/rules.md is the guide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/sim/level.hpp>
#include <seamless/sim/random.hpp>
#include <seamless/sim/settings.hpp>
#include <seamless/sim/things.hpp>
#include <seamless/sim/types.hpp>

namespace seamless::sim {

/// Never 0, and never used twice in a match.
using TimerId = std::uint64_t;

/// What rules see and do. An id that names nobody is ignored, since players leave at any time.
/// A number out of range or a limit passed throws, which ends this room and no other.
class Room {
 public:
  struct State;
  explicit Room(State& state) : state_(state) {}
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  /// The last one simulated. A match may start at any tick.
  Tick tick() const;
  /// The nearest whole number of ticks.
  Tick ticks_in(double seconds) const;
  const Level& level() const;
  const Settings& settings() const;
  /// The value of one of `Mode::options`.
  double option(std::string_view name) const;
  /// The same, for one that is text.
  const std::string& text_option(std::string_view name) const;
  /// How many players and bots it can hold.
  std::size_t seats() const;
  const std::string& name() const;
  /// What players type into the lobby to join it. Empty in a test or a simulation.
  const std::string& code() const;
  /// From the match's seed. Any other source of chance keeps a replay from verifying.
  Random& random();

  /// Everyone with a seat, ascending by id. A player with no body watches.
  std::span<const Player> players() const;
  const Player* player(PlayerId id) const;
  Buttons buttons(PlayerId id) const;
  /// The buttons with the stick, the aim and whatever else the settings `input.*` turn on.
  PlayerInput input(PlayerId id) const;
  /// Whether the player's client still waits for the level. That begins when it joins, and in the
  /// tick after a level starts. A client can drag it out, so wait for it only up to a limit.
  bool is_loading(PlayerId id) const;
  /// Whether the player's client has been silent for two seconds. It keeps its seat meanwhile.
  bool is_away(PlayerId id) const;
  /// A device, platform or moving hazard has one too: the box round it.
  std::optional<Body> body(BodyId id) const;

  /// Calls `on_leave`, which ends what `players()` gave, and tells the player `why`. It may come
  /// back, unless `on_join_request` refuses it.
  void kick(PlayerId id, std::string_view why = {});
  /// The lobby's quick play passes over a room that has started. Each match begins as not started.
  void set_started(bool started);
  /// From the next tick, a locked room takes no new player. Each match begins unlocked.
  void set_locked(bool locked);

  /// Seats a player that the rules steer, and calls `on_join`. Empty if no seat is free. A bot
  /// leaves by itself when a person needs its seat.
  std::optional<PlayerId> add_bot(std::string_view name);
  /// Calls `on_leave`. Both this and `add_bot` end what `players()` gave.
  void remove_bot(PlayerId id);
  /// What a bot holds from now on.
  void set_input(PlayerId bot, const PlayerInput& input);

  /// Gives a player a body, on its spawn. Does nothing if it has one.
  void spawn(PlayerId id);
  /// Empty once the room holds `max_bodies`.
  std::optional<BodyId> spawn_crate(const Crate& crate);
  void remove(BodyId id);
  /// Sends a player back to its last checkpoint, or to its spawn.
  void respawn(PlayerId id);
  /// Moves the centre. A body that would end up in terrain is put beside it.
  void teleport(BodyId id, Vec2 position);
  void push(BodyId id, Vec2 velocity_change);
  void set_frozen(BodyId id, bool frozen);
  /// While on, and afterwards until it is clear of it, the body ignores terrain.
  void set_pass_through(BodyId id, bool pass_through);

  /// `settings().player`, unless the rules have changed them.
  PlayerSettings player_settings(PlayerId id) const;
  /// Lasts until the player leaves or a level starts. Its client predicts with them too.
  void set_player_settings(PlayerId id, const PlayerSettings& settings);

  /// Empty once the room holds `max_things`, or for a walker, `thing_limit::walkers`.
  std::optional<BodyId> spawn_thing(const ThingSpawn& spawn);
  /// The things, devices and platforms of one class, ascending by id. With no class, every thing.
  std::vector<Body> things(std::string_view class_name = {}) const;
  /// How many `things()` would give.
  std::size_t thing_count() const;
  /// Empty once that very thing is gone, even if another has its id.
  std::optional<Body> thing(ThingId id) const;
  /// Each is null if there is none.
  const ThingClass* class_of(BodyId id) const;
  const LevelObject* object_of(BodyId id) const;
  void set_velocity(BodyId id, Vec2 velocity, float spin = 0);
  /// The buttons that a walker or a bot holds from now on.
  void steer(BodyId id, Buttons buttons);

  /// A player keeps its fields while it has its seat. For an id that names nothing, this is
  /// `false`.
  FieldValue field(BodyId id, std::string_view name) const;
  void set_field(BodyId id, std::string_view name, const FieldValue& value);
  /// How many pickups of a kind a player has taken on this level.
  std::int64_t carried(PlayerId id, std::string_view kind) const;
  void set_carried(PlayerId id, std::string_view kind, std::int64_t count);

  /// `viewer` matters for a pickup that every player has its own of.
  std::optional<DeviceState> device(BodyId id, PlayerId viewer = no_body) const;
  /// Until the rules, a player or a switch next change it. A switch turns its targets over.
  void set_active(BodyId id, bool active);
  /// Replaces a change of the same kind that is still to come. Clients predict it if it reaches
  /// them in time, so give it a round trip or more.
  void schedule(BodyId id, const ScheduledChange& change);

  /// The first thing in the way.
  std::optional<CastHit> cast(const ShapeCast& cast) const;
  /// The things, devices and platforms that overlap the area, ascending by id.
  std::vector<BodyId> query(const AreaQuery& area) const;

  /// Calls `action` just before `on_tick`, at least a tick from now. Starting a level cancels it.
  TimerId after(double seconds, std::function<void(Room&)> action);
  void cancel(TimerId timer);

  /// Tells every client of an `EventType::emitted`, for a sound or an effect.
  void emit(std::string_view label, Vec2 position, BodyId body = no_body, std::uint32_t value = 0);

  /// Any bytes, up to 16 KiB. They arrive once and in order.
  void send(PlayerId recipient, std::string_view message);
  /// To spectators too.
  void broadcast(std::string_view message);
  /// State that every client keeps, and that late joiners get too. An empty value withdraws the
  /// key. An unchanged value is not sent again.
  void publish(std::string_view key, std::string_view value);

  /// Each starts a level afresh, in which no player has a body yet. At most one of them a tick.
  void restart_level();
  void start_next_level();
  void start_level(std::string_view name);
  /// The level that the room's next match begins on, in place of the next in order. If the room
  /// turns out to have none of that name, the server logs a warning.
  void set_next_level(std::string_view name);

  /// For the server's log, which takes only so many lines a second.
  void log(std::string_view line);

  /// The rules are not called again. The room starts a new match on the next level.
  void end(Result result);
  bool has_ended() const;

 private:
  State& state_;
};

/// One match of a game. In each tick come joins, leaves and messages in their order, then the
/// physics, then its events, touches and contacts, then timers, and last `on_tick`. All calls are
/// on the room's thread.
class Rules {
 public:
  virtual ~Rules() = default;

  /// Before anything else.
  virtual void on_start(Room& /*room*/) {}
  /// The player has a body once the rules spawn it.
  virtual void on_join(Room& room, const Player& player) { room.spawn(player.id); }
  /// The player and its body are gone already.
  virtual void on_leave(Room& /*room*/, const Player& /*player*/) {}
  /// Whatever bytes a client chose to send.
  virtual void on_message(Room& /*room*/, PlayerId /*sender*/, std::string_view /*message*/) {}
  /// A trigger such as a checkpoint or a hazard, or a move such as a jump.
  virtual void on_event(Room& /*room*/, const Event& /*event*/) {}
  /// Two players began to touch. Called once for the pair, whether or not they collide.
  virtual void on_touch(Room& /*room*/, PlayerId /*one*/, PlayerId /*other*/) {}
  virtual void on_tick(Room& /*room*/) {}

  /// A player or a thing began to overlap a sensor, or a player a walker. Whole moves count, so
  /// nothing is too fast for it.
  virtual void on_enter(Room& /*room*/, BodyId /*sensor*/, BodyId /*other*/) {}
  /// Follows each `on_enter` once, also when one of the two has been removed.
  virtual void on_exit(Room& /*room*/, BodyId /*sensor*/, BodyId /*other*/) {}
  virtual void on_contact(Room& /*room*/, const ThingContact& /*contact*/) {}

  /// Before each person's `on_join`, in each match. To refuse, return a sentence for the player.
  virtual std::optional<std::string> on_join_request(Room& /*room*/, const Player& /*player*/) {
    return std::nullopt;
  }
  /// `Room::is_away` has changed. A player who stays away gets `on_leave` in the end.
  virtual void on_away(Room& /*room*/, const Player& /*player*/) {}
  virtual void on_back(Room& /*room*/, const Player& /*player*/) {}
};

/// A number or a text that tunes a mode: `--set MODE.NAME=VALUE`. `true` and `false` stand for 1
/// and 0.
struct ModeOption {
  std::string name;
  double default_value = 0;
  double min = 0;
  double max = 1e6;
  bool whole = false;
  /// Lua reads it as true or false.
  bool is_flag = false;
  /// Makes it text, with this default.
  std::optional<std::string> text{};
  /// If there are any, the text must be one of these.
  std::vector<std::string> choices{};
};

struct ModeScripts;

/// A kind of game that `--mode` can name.
struct Mode {
  std::string name;
  /// Called for each match, from several threads at once.
  std::function<std::unique_ptr<Rules>()> make_rules;
  /// Defaults for this mode. A level's own beat them, and the command line's beat those.
  SettingChanges settings;
  std::vector<ModeOption> options;
  /// A level that lacks a zone in one of these roles is passed over.
  std::vector<Role> required_zones;
  /// The most seats that a room in this mode may have.
  std::size_t max_players = sim::max_players;
  /// Raise it when the same inputs would play out differently, so that older replays say so.
  std::uint32_t version = 1;
  std::vector<ThingClass> classes{};
  /// The names of the levels that it plays, in their order. With none, it plays all, by name.
  std::vector<std::string> levels{};
  /// Set by the server, for a game in Lua.
  std::shared_ptr<const ModeScripts> scripts{};
};

/// sandbox and race.
std::vector<Mode> built_in_modes();

}  // namespace seamless::sim
