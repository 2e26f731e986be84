#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "core/token_bucket.hpp"
#include "lobby/requests.hpp"
#include "lobby/tokens.hpp"
#include "web/trust.hpp"

namespace seamless::server::lobby {

/// What stands between the public and a lobby's decisions, on one server or before a fleet: who
/// asks, how often, and for what. Any thread may call it.
class Front {
 public:
  /// Gives the answer, or throws ApiError.
  using Seating = std::function<Json(const PlayRequest&)>;

  /// Throws std::runtime_error for a key that it cannot use, as does `reload`.
  Front(Options options, web::Proxies proxies, bool admits_guests);
  void reload();

  /// Both throw ApiError.
  Json play(const http::Request& request, const Seating& seat);
  void count_request(const http::Request& request);
  bool admits_guests() const { return admits_guests_; }

 private:
  struct Allowance {
    TokenBucket requests;
    TokenBucket wrong_codes;
  };

  void identify(const http::Request& request, PlayRequest& play) const;
  /// With the lock held.
  Allowance& allowance_of(const http::Request& request, protocol::Time now);

  const Options options_;
  const web::Proxies proxies_;
  const bool admits_guests_;
  mutable std::mutex mutex_;
  std::shared_ptr<const TokenCheck> tokens_;
  std::map<protocol::Ip, Allowance> allowances_;
  protocol::Time next_sweep_;
};

}  // namespace seamless::server::lobby
