#pragma once

#include <map>

#include <seamless/protocol/address.hpp>

#include "core/options.hpp"

namespace seamless::server {

/// Keeps what strangers can make the server do to a small share of one core.
class HandshakeBudget {
 public:
  explicit HandshakeBudget(const Limits& limits);

  /// An answer that needs no key exchange, to an address that may be forged.
  [[nodiscard]] bool spend_on_answer(protocol::Time now) { return answers_.spend(now); }
  /// Any work for a proven address. It comes first, so that one address cannot use up the total.
  [[nodiscard]] bool spend_for(const protocol::Address& address, protocol::Time now);
  [[nodiscard]] bool spend_on_key_exchange(protocol::Time now) { return exchanges_.spend(now); }

  /// Forgets the addresses whose allowance is whole again.
  void sweep(protocol::Time now);
  std::size_t addresses() const { return by_address_.size(); }

 private:
  /// A token bucket, kept as the time at which it will be full.
  class Bucket {
   public:
    Bucket(double per_s, protocol::Duration burst);
    bool spend(protocol::Time now);
    bool is_full(protocol::Time now) const { return full_at_ <= now; }

   private:
    protocol::Duration cost_;
    protocol::Duration burst_;
    protocol::Time full_at_;
  };

  Bucket answers_;
  Bucket exchanges_;
  Bucket new_address_;
  /// Ordered, because strangers choose the keys and could fill one chain of a hash table.
  std::map<protocol::Ip, Bucket> by_address_;
};

}  // namespace seamless::server
