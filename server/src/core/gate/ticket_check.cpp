#include "core/gate/ticket_check.hpp"

#include <algorithm>

#include <seamless/protocol/handshake.hpp>

namespace seamless::server {
namespace {

using protocol::OpenedTicket;
using protocol::Reason;

bool is_anonymous(const OpenedTicket& ticket) { return ticket.claims.account.empty(); }

UsedTicket digest_of(const OpenedTicket& ticket) {
  return {ticket.claims.expires_unix_s,
          protocol::derive_key("seamless used ticket", ticket.secret)};
}

}  // namespace

std::variant<OpenedTicket, Reason> TicketCheck::open(protocol::ByteView sealed,
                                                     const protocol::Address& reached,
                                                     std::uint64_t unix_s) const {
  if (sealed.empty()) {
    if (!keys_.empty()) return Reason::ticket_required;
    return OpenedTicket{.secret = protocol::open_key};
  }
  auto ticket = protocol::open_ticket(keys_, sealed);
  if (!ticket) return Reason::ticket_invalid;
  const std::string own = advertised_address_.empty() ? to_string(reached) : advertised_address_;
  if (ticket->claims.server != own) return Reason::ticket_for_other_server;
  if (const auto reason = spent(*ticket, unix_s)) return *reason;
  return std::move(*ticket);
}

std::optional<Reason> TicketCheck::spent(const OpenedTicket& ticket, std::uint64_t unix_s) const {
  if (is_anonymous(ticket)) return std::nullopt;
  const std::uint64_t expiry = ticket.claims.expires_unix_s;
  if (expiry <= std::max(unix_s, forgotten_until_unix_s_)) return Reason::ticket_expired;
  if (used_.contains(digest_of(ticket))) return Reason::ticket_used;
  return std::nullopt;
}

void TicketCheck::use(const OpenedTicket& ticket) {
  if (!is_anonymous(ticket)) use(digest_of(ticket));
}

void TicketCheck::use(const UsedTicket& ticket) {
  if (used_.insert(ticket).second && store_ != nullptr) store_->write(ticket);
}

void TicketCheck::sweep(std::uint64_t unix_s) {
  while (!used_.empty() && used_.begin()->expires_unix_s <= unix_s) {
    forgotten_until_unix_s_ = used_.begin()->expires_unix_s;
    used_.erase(used_.begin());
  }
}

}  // namespace seamless::server
