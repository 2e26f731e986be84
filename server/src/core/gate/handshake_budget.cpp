#include "core/gate/handshake_budget.hpp"

#include <algorithm>

namespace seamless::server {
namespace {

using namespace std::chrono_literals;

/// An answer costs about a twentieth of a key exchange.
constexpr double answers_per_exchange = 10;
constexpr auto total_burst = 250ms;
/// At the default rate that is 128 at once: a full room behind one NAT, twice over.
constexpr auto address_burst = 4s;
constexpr std::size_t max_addresses = 65'536;

}  // namespace

protocol::Ip network_of(const protocol::Address& address) {
  protocol::Ip ip = address.ip;
  if (!address.is_v4()) std::fill(ip.begin() + 8, ip.end(), 0);
  return ip;
}

HandshakeBudget::HandshakeBudget(double key_exchanges_per_s, double per_address_s)
    : answers_(key_exchanges_per_s * answers_per_exchange, total_burst),
      exchanges_(key_exchanges_per_s, total_burst),
      new_address_(per_address_s, address_burst) {}

bool HandshakeBudget::spend_for(const protocol::Address& address, protocol::Time now) {
  if (address.is_loopback()) return true;
  const protocol::Ip network = network_of(address);
  if (by_address_.size() == max_addresses && !by_address_.contains(network)) return false;
  return by_address_.try_emplace(network, new_address_).first->second.spend(now);
}

void HandshakeBudget::sweep(protocol::Time now) {
  std::erase_if(by_address_, [&](const auto& entry) { return entry.second.is_full(now); });
}

}  // namespace seamless::server
