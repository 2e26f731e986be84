#pragma once

#include <filesystem>
#include <string>

#include <seamless/http/url.hpp>

#include "lobby/options.hpp"
#include "web/trust.hpp"

namespace seamless::server::fleet {

struct Options {
  std::string fleet = "seamless";
  http::Url kubernetes;
  std::filesystem::path service_account = "/var/run/secrets/kubernetes.io/serviceaccount";
  protocol::Address web = cli::parse_address("127.0.0.1:7779");
  web::Proxies proxies;
  web::AllowedOrigins origins;
  protocol::Address admin = cli::parse_address("127.0.0.1:7778");
  /// The servers' own.
  std::string admin_token;
  bool admits_guests = false;
  lobby::Options lobby;
  std::string log_format = "text";
};

}  // namespace seamless::server::fleet
