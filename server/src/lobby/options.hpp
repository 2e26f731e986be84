#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <seamless/cli/internal/option.hpp>

namespace seamless::server::lobby {

struct Options {
  /// Each holds a public key in PEM, or a shared secret.
  std::vector<std::filesystem::path> jwt_keys;
  /// What a token must say, unless they are empty.
  std::string jwt_issuer;
  std::string jwt_audience;
  /// Those that players may choose for a private room.
  std::vector<std::string> settings;
  double requests_per_address_s = 4;
};

/// The options that write to `target`.
std::vector<cli::Option> declare_options(Options& target);

}  // namespace seamless::server::lobby
