#include "http/server.hpp"

#include <array>
#include <list>
#include <thread>
#include <vector>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include "net/priority.hpp"

namespace seamless::server::http {
namespace {

using asio::ip::tcp;

constexpr int handler_threads = 4;
constexpr std::chrono::milliseconds accept_retry{100};

tcp::endpoint to_endpoint(const protocol::Address& address) {
  const asio::ip::address_v6 ip(address.ip);
  if (address.is_v4()) return {asio::ip::make_address_v4(asio::ip::v4_mapped, ip), address.port};
  return {ip, address.port};
}

void run_at_low_priority(asio::io_context& context) {
  give_way_to_ticks();
  const auto even_when_idle = asio::make_work_guard(context);
  context.run();
}

}  // namespace

struct Connection {
  explicit Connection(tcp::socket accepted)
      : socket(std::move(accepted)), deadline(socket.get_executor(), time_limit) {}

  tcp::socket socket;
  asio::steady_timer deadline;
  std::array<char, 4096> block{};
  std::string received;
  std::string reply;
};
using SharedConnection = std::shared_ptr<Connection>;

class Server::Loop {
 public:
  explicit Loop(const protocol::Address& address) : address_(address) {
    const tcp::endpoint endpoint = to_endpoint(address);
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    if (!address.is_v4()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(endpoint);
    acceptor_.listen();
    address_.port = acceptor_.local_endpoint().port();
  }

  protocol::Address address() const { return address_; }

  void start(Handler handler) {
    handler_ = std::move(handler);
    accept();
    threads_.emplace_back([this] { run_at_low_priority(sockets_); });
    for (int count = 0; count < handler_threads; ++count) {
      threads_.emplace_back([this] { run_at_low_priority(handlers_); });
    }
  }

  /// Replies that are being made still go out, such as the one to the request that led here.
  void stop() {
    handlers_.stop();
    threads_.resize(1);
    asio::post(sockets_, [this] { sockets_.stop(); });
    threads_.clear();
    std::error_code ignored;
    acceptor_.close(ignored);
  }

 private:
  void accept() {
    acceptor_.async_accept([this](std::error_code error, tcp::socket socket) {
      if (error) {  // Most likely out of descriptors, which an immediate retry would not mend.
        pause_.expires_after(accept_retry);
        pause_.async_wait([this](std::error_code) { accept(); });
        return;
      }
      if (connections_.size() == max_connections) close(SharedConnection(connections_.front()));
      const auto connection = std::make_shared<Connection>(std::move(socket));
      connections_.push_back(connection);
      connection->deadline.async_wait([this, connection](std::error_code) { close(connection); });
      read(connection);
      accept();
    });
  }

  void read(const SharedConnection& connection) {
    const auto on_read = [this, connection](std::error_code error, std::size_t size) {
      if (error) return close(connection);
      if (!connection->reply.empty()) return read(connection);
      connection->received.append(connection->block.data(), size);
      if (!is_answerable(connection->received)) return read(connection);
      handle(connection);
    };
    connection->socket.async_read_some(asio::buffer(connection->block), on_read);
  }

  void handle(const SharedConnection& connection) {
    // Held weakly: a request whose connection was closed meanwhile is not carried out.
    asio::post(handlers_, [this, waiting = std::weak_ptr(connection)] {
      SharedConnection current = waiting.lock();
      if (!current) return;
      current->reply = answer(current->received, handler_);
      asio::post(sockets_, [this, answered = std::move(current)] { write(answered); });
    });
  }

  void write(const SharedConnection& connection) {
    const auto on_written = [this, connection](std::error_code error, std::size_t) {
      if (error || connection->reply.empty()) return close(connection);
      // Closing with input unread would reset the connection and lose the reply.
      connection->socket.shutdown(tcp::socket::shutdown_send, error);
      read(connection);
    };
    asio::async_write(connection->socket, asio::buffer(connection->reply), on_written);
  }

  void close(const SharedConnection& connection) {
    std::error_code ignored;
    connection->socket.close(ignored);
    connection->deadline.cancel();
    connections_.remove(connection);
  }

  protocol::Address address_;
  Handler handler_;
  asio::io_context sockets_;
  asio::io_context handlers_;
  tcp::acceptor acceptor_{sockets_};
  asio::steady_timer pause_{sockets_};
  /// The oldest first.
  std::list<SharedConnection> connections_;
  /// The sockets' thread, then the handlers'.
  std::vector<std::jthread> threads_;
};

Server::Server(const protocol::Address& address) {
  try {
    loop_ = std::make_unique<Loop>(address);
  } catch (const std::system_error& error) {
    throw std::runtime_error("cannot listen on " + protocol::to_string(address) + " (TCP): " +
                             error.code().message() + "; choose another address with --admin");
  }
}

Server::~Server() = default;

protocol::Address Server::address() const { return loop_->address(); }

Server::Serving::Serving(Server& server, Handler handler) : server_(server) {
  server_.loop_->start(std::move(handler));
}

// NOLINTNEXTLINE(bugprone-exception-escape): only if there is no memory left to post a job with.
Server::Serving::~Serving() { server_.loop_->stop(); }

}  // namespace seamless::server::http
