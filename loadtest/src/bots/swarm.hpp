#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <thread>
#include <vector>

#include "bots/atlas.hpp"
#include "bots/bot.hpp"
#include "bots/lobby_queue.hpp"
#include "plan.hpp"

namespace seamless::loadtest {

/// How many bots are in each state just now.
struct Census {
  int joining = 0;
  int playing = 0;
  /// In a session whose server has fallen silent.
  int unanswered = 0;

  void count(Bot::Presence presence, int change);
  Census& operator+=(const Census& other);
};

/// What all the swarms of a test share.
struct Commons {
  Plan plan;
  protocol::Time start;
  std::shared_ptr<client::LevelCache> levels = std::make_shared<client::LevelCache>();
  Atlas atlas{levels};
  SeatAudit audit{};
};

/// One thread's share of the bots, which come and go as the profile says. They all leave before
/// the destructor returns.
class Swarm {
 public:
  Swarm(Commons& commons, int index);

  /// Adds what has happened since the last call. Throws what ended the thread, if anything did.
  void collect(Tally& tally, Census& census);
  void ask_to_leave() { thread_.request_stop(); }
  /// After `ask_to_leave`. One more `collect` then has what the bots counted as they left.
  void wait_until_gone() { thread_.join(); }

 private:
  struct Appointment {
    protocol::Time due;
    std::shared_ptr<Bot> bot;
    bool operator>(const Appointment& other) const { return due > other.due; }
  };

  void run(const std::stop_token& stop);
  void follow_profile(protocol::Time now);
  /// Nothing while it waits for the lobby. `wanted` is how many could be hatched at once.
  std::optional<LobbySeat> next_seat(std::size_t wanted);
  std::weak_ptr<Bot> hatch(std::size_t slot, const LobbySeat& seat, protocol::Time now);
  std::unique_ptr<Carrier> make_carrier(const protocol::Destination& to, protocol::Time now);
  const WebDetails& web_details(const std::string& url, protocol::Time now);
  void wake_due_bots(protocol::Time until);
  void publish();
  void rest(protocol::Time woke_at) const;

  Commons& commons_;
  const Plan& plan_;
  int index_;
  sim::Random random_;
  std::optional<Junk> junk_;
  LobbyQueue lobby_{plan_};
  http::WebSocketDialer websockets_;
  /// By the web port's URL, with when they were last asked for.
  std::map<std::string, std::pair<protocol::Time, WebDetails>> web_ports_;
  std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> appointments_;
  /// One for each bot of the profile. A bot that was refused or dropped leaves its slot empty.
  std::vector<std::weak_ptr<Bot>> slots_;
  protocol::Time profiled_at_;
  double joins_allowed_ = 1;
  double churn_owed_ = 0;
  double cpu_published_s_ = 0;
  Tally tally_;
  Census census_;

  std::mutex mutex_;
  Tally published_tally_;
  Census published_census_;
  std::exception_ptr failure_;

  std::jthread thread_;
};

}  // namespace seamless::loadtest
