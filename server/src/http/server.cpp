#include "http/server.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>

#include "http/connection.hpp"
#include "net/priority.hpp"

namespace seamless::server::http {
namespace {

namespace ip = boost::asio::ip;
using boost::asio::io_context;
using boost::system::error_code;

constexpr int worker_threads = 4;
constexpr std::chrono::milliseconds accept_retry{100};

ip::tcp::endpoint to_endpoint(const protocol::Address& address) {
  const ip::address_v6 host(address.ip);
  if (address.is_v4()) return {ip::make_address_v4(ip::v4_mapped, host), address.port};
  return {host, address.port};
}

void run_at_low_priority(io_context& context) {
  give_way_to_ticks();
  const auto even_when_idle = boost::asio::make_work_guard(context);
  context.run();
}

}  // namespace

class Server::Loop {
 public:
  Loop(const protocol::Address& address, const Limits& limits) : address_(address) {
    site_.limits = limits;
    const ip::tcp::endpoint endpoint = to_endpoint(address);
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(ip::tcp::acceptor::reuse_address(true));
    if (!address.is_v4()) acceptor_.set_option(ip::v6_only(false));
    acceptor_.bind(endpoint);
    acceptor_.listen();
    address_.port = acceptor_.local_endpoint().port();
  }

  protocol::Address address() const { return address_; }

  void start(Handler handler) {
    site_.handler = std::move(handler);
    accept();
    threads_.emplace_back([this] { run_at_low_priority(sockets_); });
    for (int count = 0; count < worker_threads; ++count) {
      threads_.emplace_back([this] { run_at_low_priority(site_.workers); });
    }
  }

  /// Replies that are being made still go out, such as the one to the request that led here.
  void stop() {
    site_.workers.stop();
    threads_.resize(1);
    post(sockets_, [this] { sockets_.stop(); });
    threads_.clear();
    error_code ignored;
    acceptor_.close(ignored);
    for (const auto& connection : connections_) connection->close();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, ip::tcp::socket socket) {
      if (error) {  // Most likely out of descriptors, which an immediate retry would not mend.
        pause_.expires_after(accept_retry);
        pause_.async_wait([this](error_code) { accept(); });
        return;
      }
      make_space();
      connections_.emplace_back(std::make_shared<Connection>(std::move(socket), site_))->start();
      accept();
    });
  }

  void make_space() {
    std::erase_if(connections_, [](const auto& connection) { return !connection->is_open(); });
    if (connections_.size() < site_.limits.connections) return;
    const auto slowest = std::ranges::min_element(connections_, {}, &Connection::deadline);
    (*slowest)->close();
    connections_.erase(slowest);
  }

  protocol::Address address_;
  io_context sockets_;
  Site site_;
  ip::tcp::acceptor acceptor_{sockets_};
  boost::asio::steady_timer pause_{sockets_};
  std::vector<std::shared_ptr<Connection>> connections_;
  /// The sockets' thread, then the workers'.
  std::vector<std::jthread> threads_;
};

Server::Server(const protocol::Address& address, const Limits& limits) {
  try {
    loop_ = std::make_unique<Loop>(address, limits);
  } catch (const boost::system::system_error& error) {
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
