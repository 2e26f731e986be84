// A whole server and its clients on a virtual clock, joined by a seeded, faulty network.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include <seamless/client/internal/connection.hpp>
#include <seamless/sim/random.hpp>

#include "in_process_server.hpp"

namespace seamless::testbed {

/// Each applies in both directions. A test may change them at any time.
struct Faults {
  protocol::Duration delay{};
  /// Evenly, up to this much more, so that datagrams overtake each other.
  protocol::Duration jitter{};
  double loss = 0;
  /// The chance that a datagram begins a run of lost ones, eight long on average.
  double bursts = 0;
  double duplication = 0;
  /// The chance that one bit flips.
  double corruption = 0;
  bool blackout = false;
  /// Towards the client only, behind a queue of one second. Zero for no limit.
  double bytes_per_s = 0;
};

/// `HostOptions`, with the default game spelt out.
struct ServerOptions {
  /// Sandbox, if it has no name.
  sim::Mode mode;
  sim::SettingChanges settings;
  server::Limits limits;
  protocol::KeyRing keys;
  std::string advertised_address;
  server::Observers observers;
  decltype(server::HostOptions::record) record;
  std::uint64_t seed = 0;
  sim::Tick first_tick = 0;
  std::uint64_t first_counter = 1;
  server::Games other_games;
  decltype(server::HostOptions::stored_level) stored_level;
  bool keeps_journals = false;
  server::JournalStore* journal_store = nullptr;
};

server::SharedGame game_of(sim::Mode mode, sim::Playlist levels, sim::SettingChanges settings = {});

class Testbed;

/// A client's socket.
class Link {
 public:
  Link(Testbed& testbed, const protocol::Address& address);

  void send(protocol::ByteView datagram);
  std::optional<protocol::Bytes> receive();
  const protocol::Address& address() const { return address_; }
  /// As when a NAT rebinds: what is sent to the old address is lost.
  void move_to(const protocol::Address& address);

  /// It talks to this one alone.
  protocol::Address server;
  Faults faults;
  std::function<void()> on_frame;
  protocol::Duration frame_length = protocol::from_seconds(1.0 / 60);
  std::size_t bytes_sent = 0;
  std::size_t bytes_received = 0;

 private:
  friend class Testbed;

  Testbed& testbed_;
  protocol::Address address_;
  std::deque<protocol::Bytes> inbox_;
  protocol::Time next_frame_;
  protocol::Time queue_empty_at_;
  /// Towards the server, and towards the client.
  std::array<bool, 2> in_burst_{};
};

/// A `Connection` on a link, run as a game would run it.
struct TestClient {
  TestClient(Testbed& testbed, Link& link, client::ConnectionOptions options);

  void frame();
  bool is_playing() const { return snapshot.has_value() && !is_closed(); }
  bool is_closed() const { return connection.state() == client::Connection::State::closed; }
  /// Its own body in the newest snapshot, which must have it.
  sim::Body body() const;
  template <typename Message>
  std::vector<Message> received() const {
    std::vector<Message> found;
    for (const protocol::Message& message : messages) {
      if (const auto* match = std::get_if<Message>(&message)) found.push_back(*match);
    }
    return found;
  }

  Testbed& testbed;
  Link& link;
  client::Connection connection;
  sim::Buttons buttons = 0;
  /// How much faster than the server's its clock runs.
  double clock_drift = 0;
  /// Off, as in a game that hangs with its network thread alive.
  bool reads_messages = true;
  std::function<void(const client::Snapshot&)> on_snapshot;
  std::optional<client::Snapshot> snapshot;
  std::vector<protocol::Message> messages;
  /// By its own clock.
  protocol::Time now;

 private:
  protocol::Time framed_at_;
};

class Testbed {
 public:
  static const protocol::Address server_address;

  Testbed(ServerOptions options, sim::Playlist levels, std::size_t shards = 2,
          std::uint64_t seed = 1);

  /// In place of any at that address.
  InProcessServer& start_server(const protocol::Address& address, ServerOptions options,
                                sim::Playlist levels, std::size_t shards = 2);
  /// It hears and does nothing more, and references to it stay good.
  void kill_server(const protocol::Address& address) { running_.erase(address); }

  /// One that no other link has had.
  protocol::Address fresh_address();
  Link& add_link(const Faults& faults = {});
  Link& add_link_at(const protocol::Address& address);
  TestClient& add_client(client::ConnectionOptions options = {}, const Faults& faults = {});
  TestClient& add_client_on(Link& link, client::ConnectionOptions options = {});
  /// Adds a client, and runs until it plays or is refused.
  TestClient& join(client::ConnectionOptions options = {}, const Faults& faults = {});

  void run_for(protocol::Duration duration);
  /// False if `limit` passed first.
  bool run_until(const std::function<bool()>& condition,
                 protocol::Duration limit = std::chrono::seconds(20));
  /// Moves the clock on with nothing running, as when the machine is paused.
  void stall(protocol::Duration duration) { now_ += duration; }

  protocol::Time now() const { return now_; }
  InProcessServer& server() { return running_.at(server_address)->server; }
  /// Sees each datagram that the server sends, and each that a link does.
  std::function<void(const protocol::Address& to, protocol::ByteView)> on_server_send;
  std::function<void(const protocol::Address& from, protocol::ByteView)> on_client_send;

 private:
  friend class Link;

  struct Flight {
    protocol::Address client;
    protocol::Address server;
    bool to_client = false;
    protocol::Bytes bytes;
  };

  struct Process final : server::Outbox {
    Process(Testbed& bed, const protocol::Address& at, server::HostOptions options,
            std::size_t shards)
        : testbed(bed), address(at), server(std::move(options), shards, *this, bed.now()) {}
    void send(const server::Route& route, protocol::ByteView datagram) override;

    Testbed& testbed;
    protocol::Address address;
    InProcessServer server;
  };

  void launch(Link& link, bool to_client, protocol::ByteView datagram);
  void step();

  protocol::Time now_{std::chrono::hours(1)};
  sim::Random random_;
  std::uint32_t addresses_used_ = 0;
  std::list<Link> links_;
  std::map<protocol::Address, Link*> by_address_;
  std::list<TestClient> clients_;
  std::multimap<protocol::Time, Flight> in_flight_;
  std::list<Process> processes_;
  std::map<protocol::Address, Process*> running_;
};

/// A walled room with a floor whose top is at y = 1, and a spawn every two metres from x = 2.
sim::Level flat_level(const std::string& name = "flat", float width = 200);
inline sim::Playlist flat() { return {sim::compile_level(flat_level())}; }

}  // namespace seamless::testbed
