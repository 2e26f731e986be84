// Servers on a testbed that have disks, can be killed and restarted, and hand rooms to each other.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <optional>

#include "handover/arrivals.hpp"
#include "handover/departure.hpp"
#include "testbed.hpp"

namespace seamless::testbed {

/// Takes each write a little later, and loses those that a crash finds waiting.
class MemoryDisk final : public server::JournalStore {
 public:
  void write(server::JournalKey key, server::Journal gained,
             std::optional<server::Roster> roster) override;
  void remove(server::JournalKey key) override;
  void write(const server::UsedTicket& ticket) override;
  void then(std::function<void()> job) { waiting_.push_back({std::move(job)}); }

  /// Does the oldest write. False if there is none.
  bool advance();
  bool is_idle() const { return waiting_.empty(); }
  /// The write that was under way leaves this share of its bytes.
  void crash(double torn_share);

  std::map<server::JournalKey, protocol::Bytes> files;
  std::vector<server::UsedTicket> tickets;
  protocol::Time stalled_until;

 private:
  struct Write {
    std::function<void()> job;
    /// If it appends.
    server::JournalKey key = 0;
    protocol::Bytes bytes;
  };

  protocol::ReplayEncoder encoder_;
  std::deque<Write> waiting_;
};

class Cluster {
 public:
  /// Thrown from within a call of the server that was killed.
  struct Died {};

  struct Machine {
    protocol::Address address;
    ServerOptions options;
    sim::Playlist levels;
    MemoryDisk disk;
    /// Null while it is down.
    InProcessServer* server = nullptr;
  };

  /// Both machines begin alike. A machine's options count from its next start.
  Cluster(const ServerOptions& options, const sim::Playlist& levels, std::uint64_t seed = 1);
  ~Cluster();

  Machine& machine(std::size_t number) { return machines_.at(number); }
  void kill(std::size_t number);
  /// Brings back what its disk has.
  void start(std::size_t number);
  /// The room's name on its source. Throws LinkError, or Died for the source.
  server::handover::Departure::Stays move(std::size_t from, const std::string& room);

  void run_for(protocol::Duration duration);
  bool run_until(const std::function<bool()>& condition,
                 protocol::Duration limit = std::chrono::seconds(20));

  Testbed bed;
  /// Called each millisecond, within a move too.
  std::function<void()> on_step;
  /// Called before and after each call that a move makes.
  std::function<void()> on_step_of_move;
  /// The chance that a request between the servers is lost or comes late, and that a reply is lost.
  double link_loss = 0;
  /// While a match is being played again.
  bool is_rebuilding = false;
  /// Each, once its machine's disk has the match's end.
  std::vector<server::MatchReport> results;

 private:
  class Process;

  void step();
  server::handover::Reply ask(Process& source, std::size_t target,
                              const server::handover::Request& request);
  std::optional<protocol::Bytes> answer(std::size_t target, protocol::ByteView request);

  sim::Random random_;
  std::array<Machine, 2> machines_;
  /// The dead ones stay, since a call of theirs may still be on the stack.
  std::list<Process> processes_;
  std::array<Process*, 2> running_{};
  /// Requests that their source has given up on.
  std::deque<std::pair<Process*, protocol::Bytes>> late_;
};

}  // namespace seamless::testbed
