#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/reason.hpp>
#include <seamless/protocol/ticket.hpp>

#include "core/journal.hpp"

namespace seamless::server {

/// Decides which tickets are good, and remembers the used ones until they expire.
class TicketCheck {
 public:
  /// `store` may be null.
  TicketCheck(protocol::KeyRing keys, std::string advertised_address, JournalStore* store)
      : keys_(std::move(keys)), advertised_address_(std::move(advertised_address)), store_(store) {}

  void set_keys(protocol::KeyRing keys) { keys_ = std::move(keys); }
  void set_advertised_address(std::string address) { advertised_address_ = std::move(address); }

  /// On an open server, no ticket passes as one with the public key and no claims.
  std::variant<protocol::OpenedTicket, protocol::Reason> open(protocol::ByteView sealed,
                                                              const protocol::Address& reached,
                                                              std::uint64_t unix_s) const;
  /// Why it can no longer be used, if it cannot. Two handshakes may race with one ticket.
  std::optional<protocol::Reason> spent(const protocol::OpenedTicket& ticket,
                                        std::uint64_t unix_s) const;
  void use(const protocol::OpenedTicket& ticket);
  /// For one that an earlier process has used.
  void use(const UsedTicket& ticket);
  const std::set<UsedTicket>& used() const { return used_; }

  void sweep(std::uint64_t unix_s);
  std::size_t remembered() const { return used_.size(); }

 private:
  protocol::KeyRing keys_;
  std::string advertised_address_;
  JournalStore* store_;
  /// Only the backend can add to it, by minting.
  std::set<UsedTicket> used_;
  /// A clock that is set back must not revive what has been forgotten.
  std::uint64_t forgotten_until_unix_s_ = 0;
};

}  // namespace seamless::server
