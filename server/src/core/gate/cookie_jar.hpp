#pragma once

#include <cstdint>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/handshake.hpp>

namespace seamless::server {

/// Proves that a client receives at its address, with nothing stored about it. A cookie is good
/// for between 10 and 20 seconds.
class CookieJar {
 public:
  protocol::Cookie issue(const protocol::Address& address, protocol::Time now) const;
  bool accepts(const protocol::Cookie& cookie, const protocol::Address& address,
               protocol::Time now) const;

 private:
  protocol::Key secret_ = protocol::random_bytes<protocol::Key>();
};

}  // namespace seamless::server
