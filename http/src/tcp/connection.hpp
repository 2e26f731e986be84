#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/serializer.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>

#include "tcp/stream.hpp"

namespace seamless::http {

/// Reads one client's requests and writes their replies, in turn. Lives on its listener's thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(TcpSocket socket, const protocol::Address& remote, const Site& site);

  void start();
  void close();

  /// Also false once it has become a WebSocket.
  bool is_open() const { return stream_.is_open(); }
  /// When it gives up on the client. Never, while it is the client that waits for the handler.
  Clock::time_point deadline() const { return timer_.expiry(); }

 private:
  using Step = void (Connection::*)(error_code, std::size_t bytes);
  using ReplyBody = boost::beast::http::span_body<const char>;

  /// The completion handler that goes on with `step`. All are of one type, to compile less code.
  auto then(Step step);
  void wait_for_client();

  void read_head();
  void on_head(error_code error, std::size_t bytes);
  void read_body(error_code error, std::size_t bytes);
  void on_body(error_code error, std::size_t bytes);
  void upgrade();
  void refuse(error_code error);
  void write(Response response, bool keep_alive);
  void write_more(error_code error, std::size_t bytes);
  void discard_input(error_code error, std::size_t bytes);

  const Site& site_;
  Stream stream_;
  protocol::Address remote_;
  asio::steady_timer timer_;
  boost::beast::flat_buffer input_;
  /// A parser reads only one request.
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  Request request_;
  std::size_t body_limit_ = 0;
  /// Holds what `reply_` points to.
  Response response_;
  boost::beast::http::response<ReplyBody> reply_;
  std::optional<boost::beast::http::response_serializer<ReplyBody>> writer_;
};

}  // namespace seamless::http
