// Only this folder includes Boost: it is slow to compile, and its copy of asio cannot share a
// source file with the standalone one.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include <seamless/http/tcp_listener.hpp>
#include <seamless/http/url.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::http {

namespace asio = boost::asio;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Endpoint = asio::ip::tcp::endpoint;
using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, Executor>;

Endpoint to_endpoint(const protocol::Address& address);
protocol::Address to_address(const Endpoint& endpoint);
/// Runs the handlers that are ready, up to a limit.
void poll_some(asio::io_context& context);

struct TlsIdentity::Loaded {
  asio::ssl::context context{asio::ssl::context::tls_server};
};

/// A TCP connection, with TLS or without. As one type, it halves the code that Beast expands to.
class Stream {
 public:
  using executor_type = Executor;

  explicit Stream(TcpSocket socket) : layers_(new Layers{{std::move(socket)}}) {}

  Executor get_executor() { return socket().get_executor(); }
  TcpSocket& socket() { return layers_->socket; }
  /// Also false once it has been moved from.
  bool is_open() const { return layers_ && layers_->socket.is_open(); }
  void close();

  void act_as_tls_server(const TlsIdentity& identity);
  /// Does nothing unless `url` is secure.
  void act_as_tls_client(const Url& url, const std::string& authorities = {});
  /// Without TLS it completes at once.
  void handshake(std::function<void(error_code)> done);
  /// From now on a write waits for the last one to leave, rather than queue in the kernel.
  void keep_no_queue();

  template <typename Buffers, typename Done>
  void async_read_some(const Buffers& buffers, Done&& done) {
    // The kernel is quicker with one buffer than with a list.
    const asio::mutable_buffer first = boost::beast::buffers_front(buffers);
    layers_->tls ? layers_->tls->async_read_some(first, std::forward<Done>(done))
                 : layers_->socket.async_read_some(first, std::forward<Done>(done));
  }
  template <typename Buffers, typename Done>
  void async_write_some(const Buffers& buffers, Done&& done) {
    layers_->tls ? layers_->tls->async_write_some(buffers, std::forward<Done>(done))
                 : layers_->socket.async_write_some(buffers, std::forward<Done>(done));
  }

 private:
  struct Socket : TcpSocket {
    template <typename Buffers, typename Done>
    void async_write_some(const Buffers& buffers, Done&& done) {
      if (!carries_datagrams) return async_send(buffers, std::forward<Done>(done));
      const std::size_t size = asio::buffer_copy(asio::buffer(frame), buffers);
      // The kernel heeds the mark of `keep_no_queue` only in a new buffer, which this starts.
      async_send(asio::const_buffer(frame.data(), size), MSG_EOR, std::forward<Done>(done));
    }
    bool carries_datagrams = false;
    /// One datagram, with the framing of WebSocket and TLS.
    std::array<std::uint8_t, protocol::max_datagram_bytes + 64> frame;
  };

  struct Layers {
    Socket socket;
    std::optional<asio::ssl::stream<Socket&>> tls;
    asio::ssl::stream_base::handshake_type side = asio::ssl::stream_base::server;
  };

  std::unique_ptr<Layers> layers_;
};

// How Beast ends a WebSocket's stream. Its closing frames have said all that TLS's farewell would.
inline void beast_close_socket(Stream& stream) { stream.close(); }

template <typename Done>
void async_teardown(boost::beast::role_type role, Stream& stream, Done&& done) {
  boost::beast::websocket::async_teardown(role, stream.socket(), std::forward<Done>(done));
}

}  // namespace seamless::http
