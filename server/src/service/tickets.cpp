#include "service/tickets.hpp"

#include <cmath>
#include <ctime>
#include <stdexcept>

#include "config/serve_options.hpp"

namespace seamless::server {

std::string issue_ticket(const protocol::TicketKey& key, protocol::Claims& claims,
                         double lifetime_s) {
  if (lifetime_s < 1 || lifetime_s > max_ticket_lifetime_s) {
    throw std::invalid_argument("a ticket's lifetime must be from a second to a day");
  }
  if (claims.server.empty()) {
    throw std::invalid_argument(
        "the server's public address is not known: name the server, or set --advertise");
  }
  claims.server = parse_host_and_port(claims.server);
  claims.expires_unix_s = static_cast<std::uint64_t>(std::time(nullptr) + std::lround(lifetime_s));
  return protocol::format_ticket(protocol::mint_ticket(key, claims));
}

}  // namespace seamless::server
