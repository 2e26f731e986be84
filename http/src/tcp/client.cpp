#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include <seamless/http/client.hpp>

#include "tcp/websocket.hpp"

namespace seamless::http {
namespace {

namespace wire = boost::beast::http;

wire::request<wire::string_body> to_wire(const Call& call) {
  wire::request<wire::string_body> request;
  request.method_string(call.method);
  request.target(call.url.path.empty() ? "/" : call.url.path);
  request.set(wire::field::host, call.url.authority());
  request.keep_alive(false);
  if (!call.bearer_token.empty()) {
    request.set(wire::field::authorization, "Bearer " + call.bearer_token);
  }
  if (!call.body.empty()) request.set(wire::field::content_type, call.content_type);
  for (const auto& [name, value] : call.headers) request.set(name, value);
  request.body() = call.body;
  request.prepare_payload();
  return request;
}

}  // namespace

Reply call(const Call& call) {
  asio::io_context context;
  error_code error;
  const auto endpoints = asio::ip::tcp::resolver(context).resolve(
      call.url.bare_host(), std::to_string(call.url.port), error);
  if (error) return {0, "no such host"};

  // Only asynchronous operations can be given up at a deadline.
  const auto deadline = std::chrono::steady_clock::now() + call.timeout;
  std::optional<error_code> outcome;
  const auto note_outcome = [&](error_code result, const auto&...) { outcome = result; };
  const auto succeeds = [&] {
    context.restart();
    context.run_until(deadline);
    error = std::exchange(outcome, std::nullopt).value_or(asio::error::timed_out);
    return !error;
  };

  Stream stream{TcpSocket(context)};
  asio::async_connect(stream.socket(), endpoints, note_outcome);
  if (!succeeds()) return {0, "nothing listens there"};

  stream.act_as_tls_client(call.url, call.authorities);
  stream.handshake(note_outcome);
  if (!succeeds()) return {0, "TLS failed: " + error.message()};

  const wire::request<wire::string_body> request = to_wire(call);
  wire::async_write(stream, request, note_outcome);
  if (!succeeds()) return {0, "no answer"};

  boost::beast::flat_buffer buffer;
  wire::response_parser<wire::string_body> parser;
  parser.body_limit(call.max_reply_bytes);
  // Read in one go, the parser would overlook a Content-Length that is over its limit.
  wire::async_read_header(stream, buffer, parser, note_outcome);
  if (succeeds()) wire::async_read(stream, buffer, parser, note_outcome);
  if (error || !succeeds()) {
    return {0, error == wire::error::body_limit ? "the answer is too long" : "no answer"};
  }
  return {static_cast<int>(parser.get().result_int()), std::move(parser.get().body())};
}

struct WebSocketDialer::Loop {
  asio::io_context context{1};
};

WebSocketDialer::WebSocketDialer() : loop_(std::make_unique<Loop>()) {}
WebSocketDialer::~WebSocketDialer() = default;

Pipe& WebSocketDialer::dial(const protocol::Address& server, const Url& url,
                            std::unique_ptr<Pipe::User> user) {
  Stream stream{TcpSocket(loop_->context)};
  stream.act_as_tls_client(url);
  const auto socket = std::make_shared<WebSocket>();
  socket->dial(std::move(stream), to_endpoint(server), url, std::move(user));
  return *socket;
}

void WebSocketDialer::poll() { poll_some(loop_->context); }

}  // namespace seamless::http
