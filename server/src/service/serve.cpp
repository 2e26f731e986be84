#include "service/serve.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/http/server.hpp>

#include "admin/api.hpp"
#include "admin/level_routes.hpp"
#include "agones/agent.hpp"
#include "games/watcher.hpp"
#include "handover/successor.hpp"
#include "net/priority.hpp"
#include "service/json.hpp"
#include "service/logging.hpp"
#include "service/service.hpp"
#include "service/signals.hpp"
#include "service/spare_memory.hpp"
#include "web/routes.hpp"

namespace seamless::server {
namespace {

/// For the end of a drain, and for saved files.
constexpr std::chrono::milliseconds check_period{150};
/// Long enough for a dashboard to read that the drain has finished, and so tell it from a crash.
constexpr std::chrono::seconds farewell_to_watchers{2};
constexpr std::chrono::seconds max_time_to_stop{10};

void bind_admin_port(const ServeOptions& options, std::optional<http::TcpPort>& port) {
  if (options.replaces) handover::wait_for_port([&] { port.emplace(options.admin); });
  options.origins.of("admin").blame([&] {
    try {
      if (!port) port.emplace(options.admin);
    } catch (const std::system_error& error) {
      fail_to_listen(error, "--admin");
    }
  });
}

std::shared_ptr<void> serve_browsers(Service& service) {
  if (service.web() == nullptr) return nullptr;
  return service.web()->serve(
      service.runtime().address(),
      [&service](const http::Request& request) { return web::respond(service, request); });
}

void announce(Service& service, const protocol::Address& admin_address) {
  const ServeOptions& options = service.options();
  const std::string game = protocol::to_string(service.runtime().address());
  const std::string admin = protocol::to_string(admin_address);
  const Games games = service.games();
  if (options.games.empty()) {
    spdlog::info("Seamless {}: mode {}, shards {}, levels {} from {}", cli::version(), options.mode,
                 options.threads, games.front()->levels.size(), options.levels.string());
  } else {
    std::vector<std::string> names;
    for (const SharedGame& each : games) names.push_back(each->mode.name);
    spdlog::info("Seamless {}: games {}, shards {}", cli::version(), fmt::join(names, " "),
                 options.threads);
  }
  spdlog::info("game on udp://{}, {}", game,
               service.minting_key() ? "by ticket only" : "open to anyone");
  const bool monitors_only = options.admin_token.empty() && !admin_address.is_loopback();
  spdlog::info("admin on http://{}/{}", admin,
               monitors_only ? " with only health and metrics, for lack of --admin-token" : "");
  Json addresses{{"game", game}, {"admin", admin}};
  if (const web::WebPort* port = service.web()) {
    addresses["web"] = to_string(port->address());
    spdlog::info("browsers on {}://{}/", port->is_secure() ? "https" : "http",
                 to_string(port->address()));
    if (web::play_page().empty() && options.web.page.empty()) {
      spdlog::warn("this build has no play page: scripts/demo --web makes one that has");
    }
  }
  std::cout << to_text(addresses) << std::endl;
  std::cout.clear();  // A server whose output nobody reads has not failed.
}

void obey_signals(Service& service, Watcher watcher) {
  bool terminated = false;
  SpareMemory spare_memory;
  while (!service.drained()) {
    const std::optional<Signal> signal = next_signal(check_period);
    if (signal == Signal::interrupt) return;
    if (signal == Signal::terminate && std::exchange(terminated, true)) return;
    try {
      if (signal == Signal::hang_up) service.reload();
      if (signal == Signal::terminate) service.retire();
      service.mover().peers().sweep();
      spare_memory.note_rooms(service.room_tally().open);
      if (const auto saved = watcher.look(); !saved.empty()) service.reload(saved);
    } catch (const std::exception& error) {  // A thread that is slow to answer ends no match.
      spdlog::error("{}", error.what());
    }
  }
  if (service.is_watched()) next_signal(farewell_to_watchers);
}

void run(const ServeOptions& options, const std::vector<sim::Mode>& modes,
         const std::vector<std::string>& warnings, const ReadOptions& read_options,
         const std::optional<agones::Sidecar>& sidecar) {
  std::optional<http::TcpPort> admin_port;
  if (!options.replaces) bind_admin_port(options, admin_port);
  Service service(options, modes, read_options);
  const std::shared_ptr<void> serving_browsers = serve_browsers(service);
  // The last server holds this one until it has written all that it had.
  if (options.replaces) bind_admin_port(options, admin_port);
  const admin::Access access{options.admin.is_loopback(), options.admin_token};
  const http::Server admin_server(
      admin_port.value(),
      [&](const http::Request& request) { return admin::respond(service, access, request); },
      give_way_to_ticks,
      {.body_bytes_for =
           [&](const http::Request& request) {
             return admin::body_limit(service, access, request);
           }},
      admin::handler_threads(options));
  Watcher watcher(options.watch ? service.sources() : std::set<std::filesystem::path>());
  for (const std::string& warning : warnings) spdlog::warn("{}", warning);
  announce(service, admin_port->address());
  std::optional<agones::Agent> agent;
  if (sidecar) agent.emplace(*sidecar, service);

  obey_signals(service, std::move(watcher));
  service.mover().stop();
  spdlog::info("stopping; rooms still open: {}", service.room_tally().open);
  if (uploads::Library* levels = service.player_levels()) levels->stop();
  exit_after(max_time_to_stop);
}

}  // namespace

void serve(const ServeOptions& options, const std::vector<sim::Mode>& modes,
           const std::vector<std::string>& warnings, const ReadOptions& read_options) {
  const std::optional<agones::Sidecar> sidecar = agones::Sidecar::from_environment();
  if (options.fleet_lobby && !sidecar) {
    options.origins.of("fleet_lobby")
        .reject("--fleet-lobby works only under Agones, which sets AGONES_SDK_HTTP_PORT");
  }
  hold_signals();
  {
    const Logging logging(options.log_format, options.log_level);
    run(options, modes, warnings, read_options, sidecar);
    // Only now that replays and results are on disk may Agones take the pod.
    if (sidecar) agones::report_shutdown(*sidecar);
    spdlog::info("stopped");
  }
  exit_after({});
}

}  // namespace seamless::server
