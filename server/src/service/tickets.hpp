#pragma once

#include <string>

#include <seamless/protocol/ticket.hpp>

namespace seamless::server {

constexpr double default_ticket_lifetime_s = 60;
constexpr double max_ticket_lifetime_s = 86'400;

/// Sets the claims' expiry and returns the ticket's text. Throws std::invalid_argument.
std::string issue_ticket(const protocol::TicketKey& key, protocol::Claims& claims,
                         double lifetime_s);

}  // namespace seamless::server
