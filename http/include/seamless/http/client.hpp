// Outgoing HTTP/1.1 and WebSocket. Over TLS, the system's authorities or $SSL_CERT_FILE decide.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <seamless/http/message.hpp>
#include <seamless/http/pipe.hpp>
#include <seamless/http/url.hpp>

namespace seamless::http {

struct Call {
  Url url;
  std::string method = "GET";
  std::string body;
  /// Empty for none.
  std::string bearer_token;
  /// For all of it, from connecting to the reply's last byte.
  std::chrono::milliseconds timeout = std::chrono::seconds(2);
  std::string content_type = "application/json";
  Headers headers{};
  std::size_t max_reply_bytes = std::size_t{8} << 20U;
  /// A PEM file with the authorities to trust, in place of the system's.
  std::string authorities{};
};

struct Reply {
  /// Zero if nothing answered; `body` then says why.
  int status = 0;
  std::string body;

  bool ok() const { return status == 200; }
};

/// Makes one request on a connection of its own, and waits for the reply.
Reply call(const Call& call);

/// The WebSockets that one thread has opened. They only move while it calls `poll`.
class WebSocketDialer {
 public:
  WebSocketDialer();
  ~WebSocketDialer();

  /// The pipe lasts as long as `user`, and refuses to send until it is connected.
  Pipe& dial(const protocol::Address& server, const Url& url, std::unique_ptr<Pipe::User> user);
  void poll();

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace seamless::http
