// usage: handover_simulator FIRST_SEED SEEDS
// Two servers hand their rooms to and fro over a faulty link, and either is killed at any step.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>

#include "cluster.hpp"
#include "replay/rerun.hpp"
#include "tally_game.hpp"

namespace seamless::testbed {
namespace {

using namespace std::chrono_literals;
using protocol::Time;

void check(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

struct Totals {
  int moves = 0;
  int broken_off = 0;
  int kills = 0;
  int kills_in_a_move = 0;
  std::size_t results = 0;
  std::size_t ticks = 0;
};

/// What went into each tick that was played live, kept apart from any journal. A crash takes the
/// last few back.
struct History {
  struct Step {
    std::vector<sim::MatchCall> calls;
    sim::SeatInputs inputs;
    std::uint64_t hash = 0;
  };

  sim::MatchDefinition definition;
  std::vector<Step> steps;
  int kills_so_far = 0;
};

/// One client, and what it has heard since its last Welcome.
struct Watch {
  TestClient& client;
  std::string room;
  std::size_t read = 0;
  int kills_at_welcome = -1;
  sim::PlayerId seat = sim::no_body;
  std::optional<std::uint64_t> count{};
  std::uint64_t sent = 0;
  std::uint64_t echoed = 0;
};

class Run {
 public:
  Run(std::uint64_t seed, Totals& totals)
      : random_(seed), totals_(totals), cluster_(options(), levels_, seed) {}

  void go() {
    for (const std::string room : {"red", "red", "red", "blue", "blue"}) add_client(room, false);
    add_client("red", true);
    cluster_.run_for(700ms);
    cluster_.on_step = [this] { step(); };
    disturb(8s);
    settle();
    check_results();
    for (const auto& [seed, history] : histories_) check_against_undisturbed_run(history);
    check_nothing_is_left();
  }

 private:
  class Historian final : public server::Recording {
   public:
    explicit Historian(Run& run) : run_(run) {}
    void record(const sim::Match& match, const protocol::Frame* /*frame*/) override {
      if (!run_.cluster_.is_rebuilding) run_.note(match);
    }

   private:
    Run& run_;
  };

  ServerOptions options() {
    return {.mode = tally_mode(3), .record = [this](std::string_view, const sim::Match&) {
              return std::make_unique<Historian>(*this);
            }};
  }

  void add_client(const std::string& room, bool spectates) {
    TestClient& client = cluster_.bed.add_client({.join = {.room = room, .spectate = spectates}});
    check(cluster_.run_until([&] { return client.is_playing(); }), "a client did not get in");
    client.link.faults = {.delay = protocol::from_seconds(random_.between(0, 0.06)),
                          .jitter = protocol::from_seconds(random_.between(0, 0.02)),
                          .loss = random_.between(0, 0.1),
                          .duplication = 0.02};
    watches_.push_back({client, room});
  }

  void note(const sim::Match& match) {
    const sim::MatchDefinition& definition = match.definition();
    History& history = histories_.try_emplace(definition.seed, History{definition}).first->second;
    const std::size_t place = match.world().tick() - definition.first_tick - 1;
    if (place > history.steps.size()) fault_ = "a match skipped ticks";
    if (place < history.steps.size() && std::exchange(history.kills_so_far, kills_) == kills_) {
      fault_ = "a tick was played twice with no crash between";
    }
    if (place + 30 < history.steps.size() && !has_stalled_)
      fault_ = "a crash lost over half a second";
    history.steps.resize(place);
    history.steps.push_back(
        {{match.calls().begin(), match.calls().end()}, match.inputs(), match.hash()});
  }

  void disturb(protocol::Duration duration) {
    cluster_.link_loss = random_.between(0, 0.15);
    const double risk = random_.between(0, 0.006);
    cluster_.on_step_of_move = [this, risk] {
      if (random_.chance(risk) && kill_one()) ++totals_.kills_in_a_move;
    };
    for (const Time end = now() + duration; now() < end;) {
      cluster_.run_for(protocol::from_seconds(random_.between(0, 0.8)));
      if (random_.chance(0.08)) kill_one();
      if (random_.chance(0.04)) {
        cluster_.machine(random_.below(2)).disk.stalled_until = now() + 1500ms;
        has_stalled_ = true;
      }
      watches_[random_.below(watches_.size())].client.link.faults.blackout = random_.chance(0.3);
      try_to_move(random_.chance(0.5) ? "red" : "blue");
    }
    cluster_.on_step_of_move = nullptr;
    for (Watch& watch : watches_) watch.client.link.faults.blackout = false;
  }

  void try_to_move(const std::string& room) {
    for (std::size_t from = 0; from < 2; ++from) {
      if (!owns(from, room)) continue;
      try {
        ++(cluster_.move(from, room).empty() ? totals_.moves : totals_.broken_off);
      } catch (const server::handover::LinkError&) {
        ++totals_.broken_off;
      } catch (const Cluster::Died&) {
        ++totals_.broken_off;
      }
      return;
    }
  }

  bool kill_one() {
    const std::size_t number = random_.below(2);
    if (cluster_.machine(number).server == nullptr) return false;
    cluster_.kill(number);
    restart_at_[number] = now() + protocol::from_seconds(random_.between(0.05, 1.5));
    ++kills_;
    ++totals_.kills;
    return true;
  }

  /// Whether it runs the room, or would again with no word from the other.
  bool owns(std::size_t number, const std::string& name) {
    InProcessServer* server = cluster_.machine(number).server;
    const server::RoomEntry* room = server != nullptr ? server->directory().find(name) : nullptr;
    return room != nullptr && room->custody == server::Custody::own;
  }

  void step() {
    check(fault_.empty(), fault_);
    for (std::size_t number = 0; number < 2; ++number) {
      if (cluster_.machine(number).server == nullptr && now() >= restart_at_[number])
        cluster_.start(number);
    }
    for (const char* room : {"red", "blue"})
      check(!owns(0, room) || !owns(1, room), "a room has two owners");
    for (Watch& watch : watches_) {
      TestClient& client = watch.client;
      check(!client.is_closed(), "a client was dropped: " + client.connection.close_text());
      while (watch.read < client.messages.size()) hear(watch, client.messages[watch.read++]);
      if (random_.chance(0.01)) client.buttons = random_.below(64);
      const bool may_send =
          is_talking_ && watch.seat != sim::no_body && client.connection.player() == watch.seat;
      if (may_send && random_.chance(0.01) &&
          client.connection.send_message(std::to_string(watch.sent + 1)))
        ++watch.sent;
    }
  }

  void hear(Watch& watch, const protocol::Message& message) {
    check(!std::holds_alternative<sim::PlayerLeft>(message), "a game saw a player leave");
    if (const auto* welcome = std::get_if<protocol::Welcome>(&message)) {
      check(watch.kills_at_welcome < 0 || kills_ > 0, "a session began afresh with no crash");
      check(watch.kills_at_welcome < 0 || welcome->player == watch.seat,
            "a player has another seat");
      watch.kills_at_welcome = kills_;
      watch.seat = welcome->player;
      watch.count.reset();
      watch.echoed = watch.sent;
    }
    if (const auto* result = std::get_if<sim::Result>(&message)) {
      seen_ends_[watch.room] = std::max(seen_ends_[watch.room], span_of(*result).second);
    }
    const auto* text = std::get_if<sim::GameMessage>(&message);
    if (text == nullptr) return;
    const std::uint64_t number = std::stoull(text->data.substr(text->data.find(' ')));
    if (text->data.starts_with("echo")) {
      check(number == ++watch.echoed, "a client's message was lost, repeated or out of order");
    } else {
      check(number == watch.count.value_or(number - 1) + 1,
            "the rules' message was lost, repeated or out of order");
      watch.count = number;
    }
  }

  static std::pair<sim::Tick, sim::Tick> span_of(const sim::Result& result) {
    std::pair<sim::Tick, sim::Tick> span;
    std::istringstream(result.summary) >> span.first >> span.second;
    return span;
  }

  void settle() {
    const auto is_well = [](const Watch& watch) {
      return watch.client.connection.state() == client::Connection::State::connected &&
             watch.echoed == watch.sent;
    };
    cluster_.run_for(2500ms);
    is_talking_ = false;
    check(cluster_.run_until([&] { return std::ranges::all_of(watches_, is_well); }),
          "a client never came back");
    for (const char* room : {"red", "blue"})
      check(owns(0, room) || owns(1, room), "a room has no owner");
    cluster_.run_for(500ms);
  }

  /// A room's results must join up from its first tick to the last that any client was told of.
  void check_results() {
    std::map<std::string, sim::Result> by_id;
    std::map<std::string, sim::Tick> reached;
    const std::map<std::string, sim::Tick> seen = seen_ends_;
    cluster_.run_for(200ms);
    for (const server::MatchReport& report : cluster_.results) {
      const auto [known, is_new] = by_id.emplace(report.id, report.result);
      check(known->second == report.result, "one match has two results");
      if (!is_new) continue;
      const auto [first, last] = span_of(report.result);
      check(first == std::exchange(reached[report.room], last),
            "a result is missing, or was written twice");
    }
    for (const auto& [room, last] : seen)
      check(reached[room] >= last, "a result that a client saw was lost");
    totals_.results += by_id.size();
  }

  void check_against_undisturbed_run(const History& history) {
    sim::MatchDefinition definition = history.definition;
    definition.playlist = std::make_shared<const sim::Playlist>(levels_);
    sim::Match match(definition);
    for (const History::Step& step : history.steps) {
      protocol::ReplayTick tick{.calls = step.calls, .inputs = step.inputs};
      server::step_as_recorded(match, tick);
      check(match.hash() == step.hash, "a hash differs from that of an undisturbed run");
    }
    totals_.ticks += history.steps.size();
  }

  void check_nothing_is_left() {
    cluster_.on_step = nullptr;
    for (Watch& watch : watches_) {
      watch.client.link.faults = {};
      watch.client.connection.leave();
    }
    cluster_.run_for(500ms);
    cluster_.bed.stall(1min);
    cluster_.run_for(500ms);
    for (std::size_t number = 0; number < 2; ++number) {
      Cluster::Machine& machine = cluster_.machine(number);
      check(machine.server->holdings() == 0 && machine.server->directory().room_count() == 0 &&
                machine.server->directory().client_count() == 0 &&
                machine.server->directory().journals().bytes() == 0,
            "a server holds on to something");
      check(machine.disk.files.empty(), "a journal was left on a disk");
    }
  }

  Time now() const { return cluster_.bed.now(); }

  sim::Random random_;
  Totals& totals_;
  sim::Playlist levels_{sim::compile_level(flat_level("a", 30)),
                        sim::compile_level(flat_level("b", 40))};
  std::map<std::uint64_t, History> histories_;
  Cluster cluster_;
  std::deque<Watch> watches_;
  std::map<std::string, sim::Tick> seen_ends_;
  std::array<Time, 2> restart_at_{};
  int kills_ = 0;
  bool has_stalled_ = false;
  bool is_talking_ = true;
  /// Found within a server's call, which would take an exception for the room's own fault.
  std::string fault_;
};

}  // namespace
}  // namespace seamless::testbed

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: handover_simulator FIRST_SEED SEEDS\n";
    return 2;
  }
  const std::uint64_t first = std::strtoull(argv[1], nullptr, 10);
  const std::uint64_t count = std::strtoull(argv[2], nullptr, 10);
  seamless::testbed::Totals totals;
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    try {
      seamless::testbed::Run(seed, totals).go();
    } catch (const std::exception& error) {
      std::cout << "seed " << seed << ": " << error.what() << std::endl;
      ++failures;
    }
  }
  std::cout << count << " seeds, " << failures << " failed: " << totals.moves << " moves, "
            << totals.broken_off << " broken off, " << totals.kills << " kills ("
            << totals.kills_in_a_move << " within a move), " << totals.results << " results, "
            << totals.ticks << " ticks compared\n";
  return failures == 0 && totals.moves > 0 ? 0 : 1;
}
