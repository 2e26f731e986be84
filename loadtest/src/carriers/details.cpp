#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sodium.h>

#include <seamless/client/internal/udp_socket.hpp>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {

WebDetails fetch_web_details(const http::Url& web, bool for_webtransport) {
  const auto fail = [&](const std::string& why) {
    throw std::runtime_error(fmt::format("{}: {}", web.origin(), why));
  };
  const http::Reply reply =
      http::call({.url = web / "v1/connect", .timeout = std::chrono::seconds(5)});
  if (reply.status == 0) fail(reply.body + "; give --server the server's --web address");
  if (!reply.ok())
    fail(fmt::format("status {}; is this the server's --web address?", reply.status));

  WebDetails details{.port = web, .socket = web / "v1/socket"};
  try {
    const auto json = nlohmann::json::parse(reply.body);
    details.ticket_server = json.at("server");
    if (for_webtransport) {
      const nlohmann::json& offer = json.at("webtransport");
      if (offer.is_null()) fail("it runs with --no-webtransport");
      details.socket = http::parse_url(offer.at("url").get<std::string>()).value();
      for (const std::string digits : offer.at("certificate_hashes")) {
        http::CertificateHash& hash = details.certificate_hashes.emplace_back();
        sodium_hex2bin(hash.data(), hash.size(), digits.data(), digits.size(), nullptr, nullptr,
                       nullptr);
      }
    }
  } catch (const nlohmann::json::exception&) {
    fail("its /v1/connect is not that of a Seamless server");
  }
  details.address =
      client::resolve(fmt::format("{}:{}", details.socket.host, details.socket.port)).front();
  return details;
}

}  // namespace seamless::loadtest
