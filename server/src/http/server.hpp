#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include <seamless/protocol/address.hpp>

#include "http/message.hpp"

namespace seamless::server::http {

/// For a request to arrive, be handled and its reply be read.
constexpr std::chrono::seconds time_limit{10};
/// One more closes the oldest, so that idle connections cannot lock out a health check.
constexpr std::size_t max_connections = 128;

/// One request a connection. A single thread reads and writes them all, and only whole requests
/// reach the few threads that run the handler, so a slow client holds up nobody.
class Server {
 public:
  /// Listens. Throws std::runtime_error with the remedy.
  explicit Server(const protocol::Address& address);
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
