#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include <seamless/protocol/address.hpp>

#include "http/message.hpp"

namespace seamless::server::http {

struct Limits {
  std::size_t head_bytes = 8192;
  std::size_t body_bytes = 16'384;
  /// For a whole request to arrive, and again for its reply to be read. The handler has no limit.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
  /// One more closes the one whose client has kept it waiting longest, so that idle connections
  /// cannot lock out a health check.
  std::size_t connections = 128;
};

/// HTTP/1.1, on Boost.Beast. A single thread reads and writes all connections, and only whole
/// requests reach the few threads that run the handler, so a slow client holds up nobody.
class Server {
 public:
  /// Listens. Throws std::runtime_error with the remedy.
  explicit Server(const protocol::Address& address, const Limits& limits = {});
  ~Server();

  protocol::Address address() const;

  /// Answers requests until it is destroyed.
  class [[nodiscard]] Serving {
   public:
    Serving(Server& server, Handler handler);
    Serving(const Serving&) = delete;
    Serving& operator=(const Serving&) = delete;
    ~Serving();  // NOLINT(bugprone-exception-escape)

   private:
    Server& server_;
  };

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace seamless::server::http
