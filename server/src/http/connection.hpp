// Only this folder's sources may include this: Boost is slow to compile, and its copy of asio
// cannot share a source file with the standalone one.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "http/message.hpp"
#include "http/server.hpp"

namespace seamless::server::http {

/// What all of a server's connections use.
struct Site {
  Limits limits;
  Handler handler;
  /// Runs the handler, away from the sockets' thread.
  boost::asio::io_context workers;
};

/// Reads one client's requests and writes their replies, in turn. Lives on the sockets' thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(boost::asio::ip::tcp::socket socket, Site& site);

  void start() { read_head(); }
  void close();

  bool is_open() const { return socket_.is_open(); }
  /// When it gives up on the client. Never, while it is the client that waits for the handler.
  Clock::time_point deadline() const { return timer_.expiry(); }

 private:
  using Body = boost::beast::http::string_body;
  using Step = void (Connection::*)(boost::system::error_code, std::size_t bytes);

  /// The completion handler that goes on with `step`. All are of one type, to compile less code.
  auto then(Step step);
  void wait_for_client();

  void read_head();
  void on_head(boost::system::error_code error, std::size_t bytes);
  void read_body(boost::system::error_code error, std::size_t bytes);
  void on_body(boost::system::error_code error, std::size_t bytes);
  void refuse(boost::system::error_code error);
  void write(Response response, bool keep_alive);
  void on_written(boost::system::error_code error, std::size_t bytes);
  void discard_input(boost::system::error_code error, std::size_t bytes);

  Site& site_;
  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer timer_;
  boost::beast::flat_buffer input_;
  /// A parser reads only one request.
  std::optional<boost::beast::http::request_parser<Body>> parser_;
  Request request_;
  boost::beast::http::response<Body> reply_;
};

}  // namespace seamless::server::http
