#include "tcp/stream.hpp"

#include <netinet/tcp.h>

namespace seamless::http {
namespace {

asio::ssl::context make_client_context(const std::string& authorities) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  // If the file cannot be read, nobody is trusted, and the handshake says so.
  error_code ignored;
  authorities.empty() ? context.set_default_verify_paths(ignored)
                      : context.load_verify_file(authorities, ignored);
  context.set_verify_mode(asio::ssl::verify_peer);
  return context;
}

}  // namespace

Endpoint to_endpoint(const protocol::Address& address) {
  const asio::ip::address_v6 host(address.ip);
  if (address.is_v4()) return {make_address_v4(asio::ip::v4_mapped, host), address.port};
  return {host, address.port};
}

protocol::Address to_address(const Endpoint& endpoint) {
  const asio::ip::address host = endpoint.address();
  const auto v6 = host.is_v4() ? make_address_v6(asio::ip::v4_mapped, host.to_v4()) : host.to_v6();
  return {v6.to_bytes(), endpoint.port()};
}

void poll_some(asio::io_context& context) {
  constexpr int max_handlers = 4096;
  context.restart();
  for (int count = 0; count < max_handlers && context.poll_one() > 0; ++count) {
  }
}

void Stream::close() {
  error_code ignored;
  if (layers_) socket().close(ignored);
}

void Stream::act_as_tls_server(const TlsIdentity& identity) {
  // OpenSSL counts references to the context, so a reload cannot take it from under the stream.
  layers_->tls.emplace(layers_->socket, identity.loaded()->context);
}

void Stream::act_as_tls_client(const Url& url, const std::string& authorities) {
  if (!url.is_secure) return;
  // The system's authorities take tens of milliseconds to read.
  static asio::ssl::context usual = make_client_context({});
  std::optional<asio::ssl::context> own;
  if (!authorities.empty()) own = make_client_context(authorities);
  SSL* session = layers_->tls.emplace(layers_->socket, own ? *own : usual).native_handle();
  layers_->side = asio::ssl::stream_base::client;
  const std::string host = url.bare_host();
  SSL_set_tlsext_host_name(session, host.c_str());
  SSL_set1_host(session, host.c_str());
}

void Stream::handshake(std::function<void(error_code)> done) {
  error_code ignored;
  socket().set_option(asio::ip::tcp::no_delay(true), ignored);
  layers_->tls ? layers_->tls->async_handshake(layers_->side, std::move(done)) : done({});
}

void Stream::keep_no_queue() {
  const int unsent_bytes = 1;
  setsockopt(socket().native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_bytes,
             sizeof unsent_bytes);
  layers_->socket.carries_datagrams = true;
}

}  // namespace seamless::http
