#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <seamless/sim/types.hpp>

#include "lobby/options.hpp"

namespace seamless::server::lobby {

/// What the studio's accounts vouch for.
struct Identity {
  sim::Player player;
  std::optional<double> rating;
};

/// Checks JSON Web Tokens.
class TokenCheck {
 public:
  /// Reads the keys. Throws std::runtime_error with the remedy.
  explicit TokenCheck(const Options& options);

  bool has_keys() const { return !keys_.empty(); }
  /// Throws ApiError.
  Identity check(const std::string& token, std::int64_t unix_s) const;

 private:
  struct Key {
    std::string text;
    bool is_public = false;
  };

  /// The claims, as JSON. Empty unless one of the keys has signed it.
  std::string verified_claims(const std::string& token) const;

  std::string issuer_;
  std::string audience_;
  std::vector<Key> keys_;
};

}  // namespace seamless::server::lobby
