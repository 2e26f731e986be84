#include "service/service.hpp"

#include <algorithm>
#include <bit>
#include <ctime>
#include <fstream>

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "handover/successor.hpp"
#include "recovery/blame.hpp"
#include "service/logging.hpp"

namespace seamless::server {
namespace {

using Clock = protocol::Time::clock;

/// A live shard reports ten times a second.
constexpr std::chrono::seconds max_shard_silence{3};
/// A dashboard reads the status once a second.
constexpr std::chrono::seconds max_watcher_silence{3};

protocol::KeyRing load_keys(const ServeOptions& options) {
  if (options.key_file.empty()) {
    // With a key that nobody else has, only the lobby and the admin API let players in.
    protocol::KeyRing own;
    if (!options.lobby.jwt_keys.empty() && !options.open) protocol::add_key(own);
    return own;
  }
  return options.origins.of("key_file").blame([&] { return cli::read_key_file(options.key_file); });
}

std::unique_ptr<Recorder> make_recorder(const ServeOptions& options) {
  if (options.record.empty()) return nullptr;
  return std::make_unique<Recorder>(RecorderOptions{.folder = options.record,
                                                    .max_bytes = options.record_max_mb * 1'000'000,
                                                    .prune = options.record_prune});
}

void log_problems(const Findings& findings) {
  for (const std::string& error : findings.errors) spdlog::error("{}", error);
  for (const std::string& warning : findings.warnings) spdlog::warn("{}", warning);
}

std::uint64_t resident_bytes() {
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

Service::Service(ServeOptions options, const std::vector<sim::Mode>& modes,
                 ReadOptions read_options)
    : options_(std::move(options)),
      read_options_(std::move(read_options)),
      settings_(options_.settings),
      catalogue_(options_, modes),
      reload_errors_(catalogue_.findings().errors),
      keys_(load_keys(options_)),
      advertised_(options_.advertise),
      advertised_web_(options_.web.advertise),
      lobby_(options_.origins.of("jwt_key").blame(
          [&] { return lobby::Front(options_.lobby, options_.web.proxies, keys_.empty()); })),
      results_(options_.origins.of("results_file").blame([&] { return Results(options_); })),
      recorder_(options_.origins.of("record").blame([&] { return make_recorder(options_); })),
      journal_folder_(options_.origins.of("journal").blame([&] {
        return options_.journal.empty() ? nullptr
                                        : std::make_unique<JournalFolder>(options_.journal);
      })),
      player_levels_(options_.origins.of("uploads").blame([&] {
        const auto default_game = [this] { return games().front(); };
        return options_.uploads.has_source()
                   ? std::make_unique<uploads::Library>(options_.uploads, default_game)
                   : nullptr;
      })),
      relay_(options_.threads, options_.web.address ? options_.threads : 0),
      web_(options_.origins.of("web").blame([&] {
        return options_.web.address ? std::make_unique<web::WebPort>(options_.web, options_.limits,
                                                                     catalogue_.games(), relay_)
                                    : nullptr;
      })),
      runtime_(start_runtime()) {
  log_problems(catalogue_.findings());
  if (restoration_) restoration_->start(mover_, mover_, options_.threads);
}

Service::~Service() { restoration_.reset(); }

/// All that can be wrong with a file has shown by now, so the last server gives up nothing in vain.
Runtime Service::start_runtime() {
  std::optional<handover::Successor> successor;
  if (options_.replaces) successor.emplace(options_, catalogue_.games(), recording());
  if (journal_folder_) {
    blame_crashes_in(options_.journal);
    if (!successor || !successor->has_replaced()) {
      journal_folder_->require_sole_use();
      restoration_ = std::make_unique<Restoration>(*journal_folder_);
    }
    results_.send_leftovers();
  }
  if (web_) options_.origins.of("web").blame([&] { web_->bind(); });
  const auto prepare = [&](Gate& gate) {
    if (successor) successor->move_in(gate);
    if (restoration_) restoration_->announce(gate);
  };
  return options_.origins.of("bind").blame([&] {
    return Runtime(
        {.bind = options_.bind, .shards = options_.threads, .relay = &relay_, .prepare = prepare},
        host_options());
  });
}

handover::Rebuild::Record Service::recording() const {
  return [this](std::string_view room, const sim::Match& match) {
    return recorder_ ? recorder_->start(room, match) : nullptr;
  };
}

HostOptions Service::host_options() {
  Observers observers;
  observers.room_opened = [this](const std::string&) {
    const std::scoped_lock lock(mutex_);
    ++rooms_.opened;
    ++rooms_.open;
  };
  observers.room_closed = [this](const std::string&) {
    const std::scoped_lock lock(mutex_);
    --rooms_.open;
  };
  observers.match_ended = [this](const MatchReport& report) {
    if (!journal_folder_) return results_.add(report);
    // Or a crash could bring back the match from before its end, to end another way.
    journal_folder_->then([this, report] { results_.add(report); });
  };
  const auto seed = protocol::random_bytes<std::array<std::uint8_t, sizeof(std::uint64_t)>>();
  return {.games = catalogue_.games(),
          .limits = options_.limits,
          .keys = keys_,
          .advertised_address = advertised_,
          .observers = observers,
          .record = recording(),
          .seed = std::bit_cast<std::uint64_t>(seed),
          .stored_level =
              [this](const std::string& id) {
                return player_levels_ ? player_levels_->find(id) : StoredLevel{};
              },
          .keeps_journals = options_.limits.journal_length > protocol::Duration::zero(),
          .journal_store = journal_folder_.get()};
}

Status Service::status() const {
  const protocol::Time now = Clock::now();
  Status status{.game = runtime_.stats(),
                .web = web_ ? web_->stats() : web::Stats{},
                .matches = results_.count(),
                .unwritten_results = results_.unwritten(),
                .unsent_results = results_.unsent(),
                .failed_recordings = recorder_ ? recorder_->failures() : 0,
                .failed_journals = journal_folder_ ? journal_folder_->failures() : 0,
                .rooms_moved_out = mover_.moved_out(),
                .rooms_moved_in = mover_.moved_in(),
                .rooms_restored = restoration_ ? restoration_->restored() : 0,
                .rooms_set_aside = restoration_ ? restoration_->set_aside() : 0,
                .lost_log_lines = Logging::lost_lines(),
                .drained = drained(),
                .uptime_s = protocol::to_seconds(now - started_at_),
                .cpu_s = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
                .resident_bytes = resident_bytes()};
  const Counters udp = status.game.counters;
  for (const Counters& traffic : status.web.traffic) status.game.counters += traffic;
  status.web.traffic[static_cast<std::size_t>(Transport::udp)] = udp;
  for (std::size_t index = 0; index < status.game.shards.size(); ++index) {
    const ShardStats& shard = status.game.shards[index];
    status.players += shard.players;
    status.players_away += shard.players_away;
    std::ranges::transform(status.players_by_transport, shard.players_by_transport,
                           status.players_by_transport.begin(), std::plus{});
    status.spectators += shard.spectators;
    if (now - shard.reported_at > max_shard_silence) {
      status.unhealthy = fmt::format("shard {} has not ticked for {:.0f} s", index,
                                     protocol::to_seconds(now - shard.reported_at));
    }
  }
  if (now - status.game.gate_reported_at > max_shard_silence) {
    status.unhealthy = "the thread that admits players does not answer";
  }
  const std::scoped_lock lock(mutex_);
  status.reload_errors = reload_errors_;
  status.game.draining = !is_opening_;
  if (drain_deadline_) {
    status.drain_left_s = std::max(protocol::to_seconds(*drain_deadline_ - now), 0.0);
  }
  if (status.game.full) status.unready = "full";
  if (status.game.draining) status.unready = "draining";
  if (!status.unhealthy.empty()) status.unready = status.unhealthy;
  return status;
}

RoomTally Service::room_tally() const {
  const std::scoped_lock lock(mutex_);
  return rooms_;
}

Games Service::games() const {
  const std::scoped_lock lock(mutex_);
  return catalogue_.games();
}

std::set<std::filesystem::path> Service::sources() const {
  const std::scoped_lock lock(mutex_);
  std::set<std::filesystem::path> paths;
  for (const Catalogue::Entry& entry : catalogue_.entries()) {
    const bool has_own_levels = entry.levels != options_.levels;
    if (!entry.folder.empty()) paths.insert(entry.folder);
    if (!has_own_levels) paths.insert(entry.levels);
  }
  return paths;
}

Reload Service::reload(const std::set<std::filesystem::path>& saved) {
  const std::scoped_lock one_at_a_time(reloading_);
  Reconfiguration configuration{.settings = settings_};
  std::optional<std::string> configuration_error;
  try {
    configuration =
        reconfigure(catalogue_.games().front()->mode, options_, settings_, read_options_());
  } catch (const std::exception& error) {
    configuration_error = fmt::format("{}; the old settings stay", error.what());
  }
  Catalogue catalogue = catalogue_;
  catalogue.reload(configuration.settings);
  Findings findings = catalogue.findings();
  protocol::KeyRing keys = keys_;
  try {
    if (!options_.key_file.empty()) keys = load_keys(options_);
    lobby_.reload();
  } catch (const std::exception& error) {
    findings.errors.push_back(fmt::format("{}; the old keys stay", error.what()));
  }
  if (web_) std::ranges::move(web_->reload(catalogue.games()), std::back_inserter(findings.errors));
  if (configuration_error) findings.errors.push_back(*configuration_error);
  if (!configuration.needs_restart.empty()) {
    findings.warnings.push_back(fmt::format("these changes need a restart: {}",
                                            fmt::join(configuration.needs_restart, ", ")));
  }
  renew_games(catalogue, saved);
  runtime_.set_keys(keys);
  log_problems(findings);
  spdlog::info("reloaded: levels {}, keys {}, settings {}, errors {}",
               catalogue.games().front()->levels.size(), keys.size(),
               configuration.settings == settings_ ? "unchanged" : "changed for new rooms",
               findings.errors.size());
  const std::scoped_lock lock(mutex_);
  settings_ = configuration.settings;
  catalogue_ = std::move(catalogue);
  reload_errors_ = findings.errors;
  keys_ = std::move(keys);
  return {std::move(configuration), std::move(findings)};
}

/// A game's scripts, options and levels belong together, so its rooms take them all with their next
/// match. The rooms of a mode in C++ keep what they have.
void Service::renew_games(const Catalogue& catalogue,
                          const std::set<std::filesystem::path>& saved) {
  for (const Catalogue::Entry& entry : catalogue.entries()) {
    Renewal renewal = entry.folder.empty() ? Renewal::new_rooms : Renewal::new_matches;
    if (!entry.is_stale && (saved.contains(entry.folder) || saved.contains(entry.levels))) {
      renewal = Renewal::at_once;
      spdlog::info("the matches of {} start again", entry.game->mode.name);
    }
    runtime_.renew_game(entry.game, renewal);
  }
}

std::optional<protocol::TicketKey> Service::minting_key() const {
  const std::scoped_lock lock(mutex_);
  if (keys_.empty()) return std::nullopt;
  return keys_.back();
}

std::string Service::public_address() const {
  const std::scoped_lock lock(mutex_);
  return ticket_address(advertised_, runtime_.address());
}

void Service::advertise(const std::string& address) {
  runtime_.set_advertised_address(address);
  const std::scoped_lock lock(mutex_);
  advertised_ = address;
}

std::string Service::web_address() const {
  if (!web_) return {};
  const std::string game = public_address();
  const std::scoped_lock lock(mutex_);
  std::string address = ticket_address(advertised_web_, web_->address());
  const bool has_other_host = advertised_web_.empty() && !advertised_.empty();
  if ((address.empty() || has_other_host) && !game.empty()) {
    address = game.substr(0, game.rfind(':') + 1) + std::to_string(web_->address().port);
  }
  return address;
}

std::string Service::web_url() const {
  return web_ ? web::public_url(options_.web, web_address(), web_->is_secure()) : "";
}

std::string Service::advertised_web_address() const {
  const std::scoped_lock lock(mutex_);
  return advertised_web_;
}

void Service::advertise_web(const std::string& address) {
  const std::scoped_lock lock(mutex_);
  advertised_web_ = address;
}

void Service::retire() {
  if (!options_.fleet_lobby) return drain();
  const std::scoped_lock lock(mutex_);
  if (!retiring_since_) retiring_since_ = Clock::now();
}

std::optional<protocol::Time> Service::retiring_since() const {
  const std::scoped_lock lock(mutex_);
  return retiring_since_;
}

void Service::stop_opening() {
  runtime_.on_gate([](Gate& gate) { gate.directory().stop_opening(); });
  const std::scoped_lock lock(mutex_);
  is_opening_ = false;
}

void Service::drain() {
  {
    const std::scoped_lock lock(mutex_);
    if (drain_deadline_) return;
    drain_deadline_ = Clock::now() + options_.drain_timeout;
    is_opening_ = false;
  }
  spdlog::info("draining: matches have up to {} s to finish",
               protocol::to_seconds(options_.drain_timeout));
  runtime_.drain(options_.drain_timeout);
}

bool Service::drained() const {
  std::unique_lock lock(mutex_);
  const std::optional<protocol::Time> deadline = drain_deadline_;
  lock.unlock();
  if (!deadline) return false;
  const ServerStats stats = runtime_.stats();
  const bool would_lose_results = !journal_folder_ && results_.unsent() > 0;
  return (stats.draining && stats.rooms == 0 && !would_lose_results && !mover_.is_busy()) ||
         Clock::now() >= *deadline;
}

void Service::note_watcher() {
  const std::scoped_lock lock(mutex_);
  watched_until_ = Clock::now() + max_watcher_silence;
}

bool Service::is_watched() const {
  const std::scoped_lock lock(mutex_);
  return Clock::now() < watched_until_;
}

}  // namespace seamless::server
