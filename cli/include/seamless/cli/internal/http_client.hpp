#pragma once

#include <chrono>
#include <string>

namespace seamless::cli {

struct HttpCall {
  /// "host:port", with an IPv6 address in brackets.
  std::string server;
  std::string method = "GET";
  std::string path;
  /// Sent as JSON.
  std::string body;
  /// Empty for none.
  std::string bearer_token;
  /// For all of it, from connecting to the reply's last byte.
  std::chrono::milliseconds timeout = std::chrono::seconds(2);
};

struct HttpReply {
  /// Zero if nothing answered; `body` then says why.
  int status = 0;
  std::string body;

  bool ok() const { return status == 200; }
};

/// Makes one request on a connection of its own, and waits for the reply.
HttpReply call_http(const HttpCall& call);

}  // namespace seamless::cli
