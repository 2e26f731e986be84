#include <algorithm>
#include <system_error>
#include <vector>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <fcntl.h>

#include "tcp/connection.hpp"

namespace seamless::http {

using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;

struct TcpPort::Bound {
  asio::io_context unused;
  Acceptor acceptor{unused};
};

TcpPort::TcpPort(const protocol::Address& address) try : bound_(std::make_unique<Bound>()) {
  Acceptor& acceptor = bound_->acceptor;
  const Endpoint endpoint = to_endpoint(address);
  acceptor.open(endpoint.protocol());
  acceptor.set_option(Acceptor::reuse_address(true));
  if (!address.is_v4()) acceptor.set_option(asio::ip::v6_only(false));
  acceptor.bind(endpoint);
  acceptor.listen();
} catch (const boost::system::system_error& error) {
  throw std::system_error(error.code().value(), std::generic_category(),
                          "cannot listen on " + to_string(address) + " (TCP)");
}

TcpPort::~TcpPort() = default;

protocol::Address TcpPort::address() const { return to_address(bound_->acceptor.local_endpoint()); }

class TcpListener::Loop {
 public:
  Loop(Acceptor& port, Site site) : site_(std::move(site)) {
    acceptor_.assign(port.local_endpoint().protocol(),
                     fcntl(port.native_handle(), F_DUPFD_CLOEXEC, 0));
    accept();
  }

  asio::io_context& context() { return context_; }

 private:
  static constexpr std::chrono::milliseconds accept_retry{100};

  void accept() {
    acceptor_.async_accept([this](error_code error, TcpSocket socket) {
      if (error) {  // Most likely out of descriptors, which an immediate retry would not mend.
        pause_.expires_after(accept_retry);
        pause_.async_wait([this](error_code) { accept(); });
        return;
      }
      admit(std::move(socket));
      accept();
    });
  }

  void admit(TcpSocket socket) {
    error_code error;
    const protocol::Address peer = to_address(socket.remote_endpoint(error));
    if (error || (site_.pipes != nullptr && !site_.pipes->admits(peer, site_.tls != nullptr))) {
      return;
    }
    make_space();
    connections_.emplace_back(std::make_shared<Connection>(std::move(socket), peer, site_))
        ->start();
  }

  void make_space() {
    std::erase_if(connections_, [](const auto& connection) { return !connection->is_open(); });
    if (connections_.size() < site_.limits.connections) return;
    const auto slowest = std::ranges::min_element(connections_, {}, &Connection::deadline);
    (*slowest)->close();
    connections_.erase(slowest);
  }

  const Site site_;
  asio::io_context context_{1};
  Acceptor acceptor_{context_};
  asio::steady_timer pause_{context_};
  std::vector<std::shared_ptr<Connection>> connections_;
};

TcpListener::TcpListener(const TcpPort& port, Site site)
    : loop_(std::make_unique<Loop>(port.bound_->acceptor, std::move(site))) {}

TcpListener::~TcpListener() = default;

void TcpListener::poll() { poll_some(loop_->context()); }
void TcpListener::run() { loop_->context().run(); }

void TcpListener::stop() {
  asio::post(loop_->context(), [this] { loop_->context().stop(); });
}

}  // namespace seamless::http
