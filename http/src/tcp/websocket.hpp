#pragma once

#include <memory>

#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <seamless/http/pipe.hpp>

#include "tcp/stream.hpp"

namespace seamless::http {

/// Either end of a WebSocket in which each message is one datagram. It lives while it has work.
class WebSocket final : public Pipe, public std::enable_shared_from_this<WebSocket> {
 public:
  using Upgrade = boost::beast::http::request<boost::beast::http::string_body>;

  /// It has no stream until one of the next two is called.
  WebSocket() = default;

  void accept(Stream stream, const Upgrade& request, std::unique_ptr<User> user);
  void dial(Stream stream, const Endpoint& server, const Url& url, std::unique_ptr<User> user);

  bool send(protocol::ByteView datagram) override;
  void close() override;

 private:
  void attach(Stream stream, std::unique_ptr<User> user);
  void on_connected(error_code error);
  void read();

  std::optional<boost::beast::websocket::stream<Stream, false>> socket_;
  bool is_writable_ = false;
  std::unique_ptr<User> user_;
  boost::beast::flat_static_buffer<protocol::max_datagram_bytes + 1> incoming_;
  std::array<std::uint8_t, protocol::max_datagram_bytes> outgoing_{};
};

}  // namespace seamless::http
