#include "service/serve.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include <seamless/cli/internal/command.hpp>

#include "admin/api.hpp"
#include "agones/agent.hpp"
#include "http/server.hpp"
#include "service/logging.hpp"
#include "service/service.hpp"
#include "service/signals.hpp"

namespace seamless::server {
namespace {

constexpr std::chrono::milliseconds drain_check_period{200};
/// Long enough for a dashboard to read that the drain has finished, and so tell it from a crash.
constexpr std::chrono::seconds farewell_to_watchers{2};
constexpr std::chrono::seconds max_time_to_stop{10};

void announce(Service& service, const protocol::Address& admin_address) {
  const ServeOptions& options = service.options();
  const std::string game = protocol::to_string(service.runtime().address());
  const std::string admin = protocol::to_string(admin_address);
  spdlog::info("Seamless {}: mode {}, shards {}, levels {} from {}", cli::version(), options.mode,
               options.threads, service.levels().size(), options.levels.string());
  spdlog::info("game on udp://{}, {}", game,
               options.key_file.empty() ? "open to anyone" : "by ticket only");
  const bool monitors_only = options.admin_token.empty() && !admin_address.is_loopback();
  spdlog::info("admin on http://{}/{}", admin,
               monitors_only ? " with only health and metrics, for lack of --admin-token" : "");
  std::cout << fmt::format(R"({{"game":"{}","admin":"{}"}})", game, admin) << std::endl;
  std::cout.clear();  // A server whose output nobody reads has not failed.
}

void obey_signals(Service& service) {
  bool terminated = false;
  while (!service.drained()) {
    const std::optional<Signal> signal = next_signal(drain_check_period);
    if (signal == Signal::interrupt) return;
    if (signal == Signal::terminate && std::exchange(terminated, true)) return;
    try {
      if (signal == Signal::hang_up) service.reload();
      if (signal == Signal::terminate) service.drain();
    } catch (const std::exception& error) {  // A thread that is slow to answer ends no match.
      spdlog::error("{}", error.what());
    }
  }
  if (service.is_watched()) next_signal(farewell_to_watchers);
}

void run(const ServeOptions& options, const sim::Mode& mode,
         const std::vector<std::string>& warnings, const ReadOptions& read_options,
         const std::optional<agones::Sidecar>& sidecar) {
  http::Server admin_server =
      options.origins.of("admin").blame([&] { return http::Server(options.admin); });
  Service service(options, mode, read_options);
  const admin::Access access{options.admin.is_loopback(), options.admin_token};
  const http::Server::Serving serving(admin_server, [&](const http::Request& request) {
    return admin::respond(service, access, request);
  });
  for (const std::string& warning : warnings) spdlog::warn("{}", warning);
  announce(service, admin_server.address());
  std::optional<agones::Agent> agent;
  if (sidecar) agent.emplace(*sidecar, service);

  obey_signals(service);
  spdlog::info("stopping; rooms still open: {}", service.room_tally().open);
  exit_after(max_time_to_stop);
}

}  // namespace

void serve(const ServeOptions& options, const sim::Mode& mode,
           const std::vector<std::string>& warnings, const ReadOptions& read_options) {
  const std::optional<agones::Sidecar> sidecar = agones::Sidecar::from_environment();
  hold_signals();
  {
    const Logging logging(options.log_format, options.log_level);
    run(options, mode, warnings, read_options, sidecar);
    // Only now that replays and results are on disk may Agones take the pod.
    if (sidecar) agones::report_shutdown(*sidecar);
    spdlog::info("stopped");
  }
  exit_after({});
}

}  // namespace seamless::server
