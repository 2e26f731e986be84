#pragma once

#include <map>

#include <seamless/protocol/address.hpp>

#include "core/token_bucket.hpp"

namespace seamless::server {

/// What limits count by: an IPv4 address, or the IPv6 /64 that one customer holds.
protocol::Ip network_of(const protocol::Address& address);

/// Keeps what strangers can make the server do to a small share of one core.
class HandshakeBudget {
 public:
  HandshakeBudget(double key_exchanges_per_s, double per_address_s);

  /// An answer that needs no key exchange, to an address that may be forged.
  [[nodiscard]] bool spend_on_answer(protocol::Time now) { return answers_.spend(now); }
  /// Any work for a proven address. It comes first, so that one address cannot use up the total.
  [[nodiscard]] bool spend_for(const protocol::Address& address, protocol::Time now);
  [[nodiscard]] bool spend_on_key_exchange(protocol::Time now) { return exchanges_.spend(now); }

  /// Forgets the addresses whose allowance is whole again.
  void sweep(protocol::Time now);
  std::size_t addresses() const { return by_address_.size(); }

 private:
  TokenBucket answers_;
  TokenBucket exchanges_;
  TokenBucket new_address_;
  /// Ordered, because strangers choose the keys and could fill one chain of a hash table.
  std::map<protocol::Ip, TokenBucket> by_address_;
};

}  // namespace seamless::server
