#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/reconfiguration.hpp"
#include "config/serve_options.hpp"
#include "games/catalogue.hpp"
#include "lobby/front.hpp"
#include "net/runtime.hpp"
#include "recovery/restoration.hpp"
#include "replay/recorder.hpp"
#include "service/results.hpp"
#include "service/room_mover.hpp"
#include "uploads/library.hpp"
#include "web/web_port.hpp"

namespace seamless::server {

/// A reading of everything that the API and the metrics report.
struct Status {
  /// Its counters have the traffic of all transports together.
  ServerStats game;
  /// Its traffic has UDP's too.
  web::Stats web;
  /// Why the server is not healthy, or not ready. Empty if it is.
  std::string unhealthy;
  std::string unready;
  std::size_t players = 0;
  std::size_t players_away = 0;
  std::array<std::size_t, transports.size()> players_by_transport{};
  std::size_t spectators = 0;
  std::uint64_t matches = 0;
  std::size_t unwritten_results = 0;
  std::size_t unsent_results = 0;
  std::uint64_t failed_recordings = 0;
  std::uint64_t failed_journals = 0;
  std::uint64_t rooms_moved_out = 0;
  std::uint64_t rooms_moved_in = 0;
  std::uint64_t rooms_restored = 0;
  std::uint64_t rooms_set_aside = 0;
  std::size_t lost_log_lines = 0;
  std::vector<std::string> reload_errors;
  /// Only in a drain: the time until its deadline, and whether it has finished.
  std::optional<double> drain_left_s;
  bool drained = false;
  double uptime_s = 0;
  double cpu_s = 0;
  std::uint64_t resident_bytes = 0;
};

struct RoomTally {
  /// Since the start.
  std::int64_t opened = 0;
  std::int64_t open = 0;
};

struct Reload {
  Reconfiguration configuration;
  Findings findings;
};

/// The game server with what it needs from the machine: games, keys and a place for results.
/// Signals, the admin API and Agones all act on it, from any thread.
class Service {
 public:
  /// Throws before it logs anything, so that a failure to start is one line.
  Service(ServeOptions options, const std::vector<sim::Mode>& modes, ReadOptions read_options);
  ~Service();

  Runtime& runtime() { return runtime_; }
  /// Null without `--web`.
  web::WebPort* web() { return web_.get(); }
  lobby::Front& lobby() { return lobby_; }
  RoomMover& mover() { return mover_; }
  /// Null without `--uploads` or `--level-store`.
  uploads::Library* player_levels() { return player_levels_.get(); }
  /// Null without `--journal`.
  JournalFolder* journal_folder() { return journal_folder_.get(); }
  /// For `HostOptions::record`.
  handover::Rebuild::Record recording() const;
  /// As they were at the start.
  const ServeOptions& options() const { return options_; }
  const Results& results() const { return results_; }
  Status status() const;
  RoomTally room_tally() const;
  Games games() const;
  /// The folders and files that they come from.
  std::set<std::filesystem::path> sources() const;

  /// Reads the configuration, the games, the levels, the keys and the web port's files again. What
  /// fails keeps its old version. The matches of a game that comes from one of the `saved` sources
  /// start again.
  Reload reload(const std::set<std::filesystem::path>& saved = {});

  /// None on an open server.
  std::optional<protocol::TicketKey> minting_key() const;
  /// Empty if the server cannot know it.
  std::string public_address() const;
  void advertise(const std::string& address);
  /// Where browsers find the web port, as "host:port" and as a URL that ends with a slash. Empty
  /// if it has none or cannot know it.
  std::string web_address() const;
  std::string web_url() const;
  /// Only what `--web-advertise` or the next call has said.
  std::string advertised_web_address() const;
  void advertise_web(const std::string& address);

  /// What SIGTERM asks for: a drain, which in a fleet waits while the rooms are moved.
  void retire();
  /// When that wait began, if it has.
  std::optional<protocol::Time> retiring_since() const;
  /// The first half of a drain: no room opens or arrives, and those that are open notice nothing.
  void stop_opening();
  /// Only the first call counts.
  void drain();
  /// The drain's rooms have all closed, or its time is up.
  bool drained() const;

  /// A dashboard has just read the status, or did so within the last few seconds.
  void note_watcher();
  bool is_watched() const;

 private:
  void renew_games(const Catalogue& catalogue, const std::set<std::filesystem::path>& saved);
  HostOptions host_options();
  Runtime start_runtime();

  const ServeOptions options_;
  const ReadOptions read_options_;
  const protocol::Time started_at_ = protocol::Time::clock::now();
  /// Held for a whole reload, which is slow; `mutex_` only ever briefly.
  std::mutex reloading_;
  mutable std::mutex mutex_;
  /// For new rooms. Only a reload uses it.
  sim::SettingChanges settings_;
  Catalogue catalogue_;
  std::vector<std::string> reload_errors_;
  protocol::KeyRing keys_;
  std::string advertised_;
  std::string advertised_web_;
  lobby::Front lobby_;
  bool is_opening_ = true;
  RoomTally rooms_;
  std::optional<protocol::Time> retiring_since_;
  std::optional<protocol::Time> drain_deadline_;
  protocol::Time watched_until_;
  Results results_;
  /// Null unless it records.
  std::unique_ptr<Recorder> recorder_;
  /// Its thread adds to `results_`.
  std::unique_ptr<JournalFolder> journal_folder_;
  std::unique_ptr<uploads::Library> player_levels_;
  RoomMover mover_{*this};
  Relay relay_;
  /// It outlives the runtime, whose farewells it carries.
  std::unique_ptr<web::WebPort> web_;
  /// Null unless there may be rooms to bring back.
  std::unique_ptr<Restoration> restoration_;
  /// Last, because its threads call into the rest.
  Runtime runtime_;
};

}  // namespace seamless::server
