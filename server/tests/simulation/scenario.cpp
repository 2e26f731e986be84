#include "scenario.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <set>

#include <seamless/importer/import.hpp>

#include "device_levels.hpp"
#include "scripted_mode.hpp"
#include "testbed.hpp"
#include "truth.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

constexpr auto play_time = 8s;
constexpr auto turn_length = 100ms;
/// Long enough to outlive a baseline, and short enough to come back from over the worst link.
constexpr double longest_blackout_s = 5;
constexpr auto resume_window = 9s;
constexpr sim::Tick ticks_per_announcement = 30;

/// Echoes each message to its sender, and tells everyone the time.
sim::Mode echo_mode() {
  return scripted_mode({
      .on_tick =
          [](sim::Room& room) {
            if (room.tick() % ticks_per_announcement == 0) {
              room.broadcast('t' + std::to_string(room.tick()));
            }
          },
      .on_message = [](sim::Room& room, sim::PlayerId sender,
                       std::string_view message) { room.send(sender, message); },
  });
}

sim::SharedLevel level_for(Ground ground) {
  if (ground != Ground::reference) return sim::compile_level(every_device_level());
  return importer::import_level(SEAMLESS_SOURCE_DIR "/levels/reference.tmj").compiled;
}

struct Actor {
  TestClient* client = nullptr;
  Faults faults;
  Time blackout_until;
  bool has_blacked_out = false;
  bool has_vanished = false;
  std::string room;
  std::deque<std::string> awaited_echoes;
  std::optional<sim::Tick> last_announcement;
};

class Scenario {
 public:
  Scenario(std::uint64_t seed, Ground ground, Coverage& coverage)
      : random_(seed),
        coverage_(coverage),
        view_distance_(pick({0, 15, 40})),
        keys_(random_.chance(0.5) ? KeyRing{{1, Key{1}}} : KeyRing{}),
        bed_(draw_options(ground), {level_for(ground)}, 1 + random_.below(4), seed) {
    bed_.on_server_send = [this](const Address& to, ByteView datagram) {
      if (datagram[0] >= first_sealed_kind) return;
      if (std::holds_alternative<Reject>(decode_handshake(datagram).value())) rejected_.insert(to);
    };
  }

  void run(std::size_t clients) {
    for (const Time end = bed_.now() + play_time; bed_.now() < end; bed_.run_for(turn_length)) {
      for (std::size_t i = 0; i <= clients / 10 && actors_.size() < clients; ++i) add_actor();
      for (Actor& actor : actors_) act(actor);
    }
    settle();
    part();
  }

 private:
  template <typename Value>
  Value pick(std::initializer_list<Value> values) {
    return std::data(values)[random_.below(values.size())];
  }

  testbed::ServerOptions draw_options(Ground ground) {
    const auto just_before_wrap = [&] {
      return pick({0x1'0000UL, 0x1'0000'0000UL}) - 1 - random_.below(200);
    };
    return {
        .mode = echo_mode(),
        .settings = {{"view_distance", std::to_string(view_distance_)},
                     {"snapshot_rate", pick({"20", "30"})},
                     {"player.collide", pick({"false", "true"})},
                     {"player.rigid", ground == Ground::rigid_devices ? "true" : "false"}},
        .limits = {.room_size = pick({4UL, 8UL, 8UL, 32UL}), .resume_window = resume_window},
        .keys = keys_,
        .record = [this](std::string_view room, const sim::Match&) { return truth_.watch(room); },
        .seed = random_.next(),
        .first_tick = just_before_wrap(),
        .first_counter = just_before_wrap()};
  }

  Faults draw_faults() {
    const auto often_none = [&](double most) {
      return random_.chance(0.5) ? random_.between(0, most) : 0;
    };
    return {.delay = from_seconds(random_.between(0, 0.15)),
            .jitter = from_seconds(often_none(0.08)),
            .loss = often_none(0.25),
            .bursts = often_none(0.01),
            .duplication = often_none(0.2),
            .corruption = often_none(0.05)};
  }

  void add_actor() {
    Actor& actor = actors_.emplace_back();
    actor.faults = draw_faults();
    connect(actor);
  }

  void connect(Actor& actor) {
    client::ConnectionOptions options;
    if (!keys_.empty()) {
      options.ticket = mint_ticket(
          keys_.back(), {.account = std::to_string(random_.next()),
                         .server = to_string(Testbed::server_address),
                         .expires_unix_s = InProcessServer::moment(bed_.now()).unix_s + 15});
    }
    actor.client = &bed_.add_client(options, actor.faults);
    actor.client->clock_drift = random_.between(-0.01, 0.01);
    actor.client->on_snapshot = [this, &actor](const client::Snapshot& snapshot) {
      read_messages(actor);
      // A Welcome that came in this very frame has yet to be handed on.
      if (actor.room.empty()) return;
      const client::Connection& connection = actor.client->connection;
      truth_.check(actor.room, connection.player(), view_distance_, snapshot);
      truth_.check_fields(actor.room, connection.player(), snapshot, connection.fields());
      coverage_.snapshots_with_fields += connection.fields().hash() != 0 ? 1 : 0;
      ++coverage_.snapshots;
    };
  }

  void act(Actor& actor) {
    TestClient& client = *actor.client;
    if (actor.has_vanished || !keep_connected(actor)) return;
    client.link.faults.blackout = bed_.now() < actor.blackout_until;
    if (random_.chance(0.3)) client.buttons = random_.next();
    if (random_.chance(0.1)) {
      const std::size_t padding = random_.below(random_.chance(0.05) ? 5000 : 40);
      std::string message = 'e' + std::to_string(random_.next()) + std::string(padding, '.');
      require(client.connection.send_message(message), "there is room for a message");
      actor.awaited_echoes.push_back(std::move(message));
    }
    if (random_.chance(0.005)) client.link.move_to(bed_.fresh_address());
    if (random_.chance(0.003) && !std::exchange(actor.has_blacked_out, true)) {
      actor.blackout_until = bed_.now() + from_seconds(random_.between(0, longest_blackout_s));
      ++coverage_.blackouts;
    }
    if (random_.chance(0.0005)) client.link.faults.blackout = actor.has_vanished = true;
  }

  /// False until it plays. The one excuse for a refusal is a Hello that was damaged on its way.
  bool keep_connected(Actor& actor) {
    if (!actor.client->is_closed()) return actor.client->is_playing();
    const Reason reason = actor.client->connection.close_reason();
    const Link& link = actor.client->link;
    if (actor.faults.corruption == 0 || actor.client->snapshot ||
        !rejected_.contains(link.address())) {
      throw std::runtime_error("broken: a client was closed as " + std::string(name(reason)) +
                               ", having sent " + std::to_string(link.bytes_sent) +
                               " bytes and received " + std::to_string(link.bytes_received));
    }
    connect(actor);
    return false;
  }

  void read_messages(Actor& actor) {
    for (const Message& message : std::exchange(actor.client->messages, {})) {
      if (const auto* welcome = std::get_if<Welcome>(&message)) actor.room = welcome->room;
      const auto* game = std::get_if<sim::GameMessage>(&message);
      if (game == nullptr) continue;
      ++coverage_.messages;
      if (game->data.starts_with('t')) {
        const sim::Tick tick = std::stoull(game->data.substr(1));
        const auto last = std::exchange(actor.last_announcement, tick);
        require(!last || tick == *last + ticks_per_announcement, "broadcasts come once, in order");
      } else {
        require(!actor.awaited_echoes.empty() && game->data == actor.awaited_echoes.front(),
                "messages come once, in order");
        actor.awaited_echoes.pop_front();
      }
    }
  }

  /// Mends the links. Everyone who is still there then plays, and has had every echo.
  void settle() {
    for (Actor& actor : actors_) {
      actor.client->link.faults = {.delay = 5ms, .blackout = actor.has_vanished};
    }
    const auto is_settled = [&](Actor& actor) {
      return actor.has_vanished ||
             (keep_connected(actor) && actor.awaited_echoes.empty() &&
              actor.client->connection.state() == client::Connection::State::connected);
    };
    require(bed_.run_until([&] { return std::ranges::all_of(actors_, is_settled); }, 15s),
            "everyone gets in, stays in and has every message");
  }

  void part() {
    for (const Actor& actor : actors_) {
      require(actor.client->connection.stats().decode_errors == 0, "everything decodes");
      actor.client->connection.leave();
    }
    bed_.run_for(200ms);
    for (const Actor& actor : actors_) actor.client->link.on_frame = nullptr;

    InProcessServer& server = bed_.server();
    require(bed_.run_until([&] { return server.directory().room_count() == 0; }, 15s),
            "no room leaks");
    require(bed_.run_until([&] { return server.holdings() == 0; }, 15s), "no memory leaks");
    require(server.directory().client_count() == 0, "no seat leaks");

    const server::Counters counters = server.counters();
    coverage_.path_changes += counters.path_changes;
    for (const std::uint64_t drops : counters.drops) coverage_.rejected_datagrams += drops;
  }

  sim::Random random_;
  Coverage& coverage_;
  int view_distance_;
  KeyRing keys_;
  Truth truth_;
  std::set<Address> rejected_;
  Testbed bed_;
  std::list<Actor> actors_;
};

}  // namespace

void run_scenario(std::uint64_t seed, std::size_t clients, Ground ground, Coverage& coverage) {
  Scenario(seed, ground, coverage).run(clients);
}

}  // namespace seamless::testbed
