// What anyone who reaches the admin port or the web port can send, up to the decision to let it in.
// Each input is one connection to a real server on loopback.
#include <cstdint>
#include <cstdlib>
#include <string>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>

#include <seamless/http/server.hpp>

#include "admin/access.hpp"
#include "web/trust.hpp"

namespace seamless::server {
namespace {

http::Response decide(const http::Request& request) {
  if (request.body.size() > http::Limits{}.body_bytes) std::abort();
  if (!admin::Access{}.deny(request, admin::Audience::operators)) std::abort();
  web::Proxies proxies;
  proxies.add("127.0.0.1");
  if (web::Proxies().client_of(request) != request.remote) std::abort();
  if (proxies.client_of(request).port != request.remote.port) std::abort();
  web::AllowedOrigins origins;
  origins.add("https://*.example.com");
  if (!origins.allow(request) && !request.headers.contains("origin")) std::abort();
  const admin::Access local{.on_loopback = true};
  const admin::Access guarded{.token = "secret"};
  const bool admitted = !local.deny(request, admin::Audience::operators) ||
                        !guarded.deny(request, admin::Audience::operators);
  return {admitted ? 200 : 403, request.body};
}

std::string replies_to(asio::const_buffer sent) {
  static const http::TcpPort port(protocol::parse_address("127.0.0.1:0").value());
  static const http::Server server(port, decide, [] {});
  static asio::io_context context;
  asio::ip::tcp::socket socket(context);
  // The fuzzer's alarm would interrupt calls that block.
  std::error_code end;
  const auto note_end = [&](const std::error_code& error, std::size_t /*bytes*/ = 0) {
    end = error;
  };
  const auto wait = [] {
    context.restart();
    context.run();
  };
  socket.async_connect({asio::ip::address_v4::loopback(), port.address().port}, note_end);
  wait();
  if (end) std::abort();
  asio::async_write(socket, sent, note_end);
  wait();
  if (end) std::abort();
  socket.shutdown(asio::socket_base::shutdown_send);
  std::string replies;
  asio::async_read(socket, asio::dynamic_buffer(replies), note_end);
  wait();
  // A reset could have lost a reply.
  if (end != asio::error::eof) std::abort();
  return replies;
}

}  // namespace
}  // namespace seamless::server

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string replies = seamless::server::replies_to({data, size});
  if (size > 0 && !replies.starts_with("HTTP/1.")) std::abort();
  return 0;
}
