#include "core/gate/cookie_jar.hpp"

#include <sodium.h>

namespace seamless::server {
namespace {

constexpr std::chrono::seconds cookie_period(10);

}  // namespace

protocol::Cookie CookieJar::issue(const protocol::Address& address, protocol::Time now) const {
  struct {
    protocol::Ip ip;
    std::int64_t port;
    std::int64_t period_number;
  } const subject{address.ip, address.port, now.time_since_epoch() / cookie_period};

  protocol::Cookie cookie{};
  crypto_generichash(cookie.data(), cookie.size(), reinterpret_cast<const std::uint8_t*>(&subject),
                     sizeof subject, secret_.data(), secret_.size());
  return cookie;
}

bool CookieJar::accepts(const protocol::Cookie& cookie, const protocol::Address& address,
                        protocol::Time now) const {
  const auto issued_at = [&](protocol::Time time) {
    return crypto_verify_16(cookie.data(), issue(address, time).data()) == 0;
  };
  return cookie != protocol::Cookie{} && (issued_at(now) || issued_at(now - cookie_period));
}

}  // namespace seamless::server
