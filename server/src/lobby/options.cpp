#include "lobby/options.hpp"

#include <stdexcept>

#include <seamless/sim/settings.hpp>

namespace seamless::server::lobby {

std::vector<cli::Option> declare_options(Options& target) {
  const auto add_setting = [&target](const std::string& key) {
    if (('\n' + sim::to_text(sim::Settings{})).find('\n' + key + '=') == std::string::npos) {
      throw std::invalid_argument("expected a setting, such as physics.gravity, not '" + key + "'");
    }
    target.settings.push_back(key);
  };
  return {
      {.syntax = "--jwt-key FILE",
       .help = "The lobby takes tokens signed with this public key or secret; repeatable",
       .set = [&target](const std::string& file) { target.jwt_keys.emplace_back(file); },
       .repeats = true},
      cli::text("--jwt-issuer ISS", target.jwt_issuer, "The issuer that a token must name"),
      cli::text("--jwt-audience AUD", target.jwt_audience, "The audience that a token must name"),
      {.syntax = "--lobby-setting KEY",
       .help = "A setting that players may choose for a private room; repeatable",
       .set = add_setting,
       .repeats = true},
      cli::number("--lobby-requests-per-address-s N", target.requests_per_address_s, 0.01,
                  1'000'000, "Requests a second to the lobby from one address"),
  };
}

}  // namespace seamless::server::lobby
