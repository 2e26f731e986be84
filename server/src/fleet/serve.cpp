#include "fleet/serve.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/http/server.hpp>

#include "fleet/gateway.hpp"
#include "net/port_group.hpp"
#include "service/logging.hpp"
#include "service/signals.hpp"

namespace seamless::server::fleet {
namespace {

/// They spend their time waiting, for a server or for an allocation.
constexpr int threads_for_players = 256;
constexpr int threads_for_servers = 32;
constexpr std::size_t max_connections = 4096;

void listen(std::optional<http::TcpPort>& port, const protocol::Address& address,
            const char* option) {
  try {
    port.emplace(address);
  } catch (const std::system_error& error) {
    fail_to_listen(error, option);
  }
}

void obey_signals(Gateway& gateway) {
  while (true) {
    const std::optional<Signal> signal = next_signal(std::chrono::hours(1));
    if (!signal) continue;
    if (signal != Signal::hang_up) return;
    try {
      gateway.reload();
      spdlog::info("reloaded the keys for tokens");
    } catch (const std::exception& error) {
      spdlog::error("{}; the old keys stay", error.what());
    }
  }
}

}  // namespace

void serve(const Options& options) {
  hold_signals();
  std::optional<http::TcpPort> web_port;
  std::optional<http::TcpPort> admin_port;
  listen(web_port, options.web, "--web");
  listen(admin_port, options.admin, "--admin");
  const Logging logging(options.log_format, "info");
  Gateway gateway(options);
  const http::Server for_players(
      web_port.value(),
      [&](const http::Request& request) { return gateway.respond_to_player(request); }, [] {},
      {.connections = max_connections}, threads_for_players);
  const http::Server for_servers(
      admin_port.value(),
      [&](const http::Request& request) { return gateway.respond_in_cluster(request); }, [] {},
      {.connections = max_connections}, threads_for_servers);

  const std::string web = to_string(web_port->address());
  const std::string admin = to_string(admin_port->address());
  spdlog::info("Seamless {}: the lobby of the fleet {}, for players on http://{}/, admin on {}",
               cli::version(), options.fleet, web, admin);
  std::cout << to_text({{"web", web}, {"admin", admin}}) << std::endl;
  std::cout.clear();
  obey_signals(gateway);
  spdlog::info("stopping");
}

}  // namespace seamless::server::fleet
