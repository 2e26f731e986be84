#include "tcp/connection.hpp"

#include <limits>
#include <string>
#include <string_view>

#include <boost/asio/post.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/core.h>

#include "tcp/websocket.hpp"

namespace seamless::http {
namespace {

namespace wire = boost::beast::http;

constexpr unsigned http_1_1 = 11;

Request to_request(const wire::request_header<>& head) {
  Request request{
      .method = head.method() == wire::verb::head ? "GET" : std::string(head.method_string()),
      .path = split_path(std::string(head.target())),
      .query = split_query(std::string(head.target())),
      .is_http_1_0 = head.version() < http_1_1};
  for (const auto& field : head) {
    add_header(request.headers, std::string(field.name_string()), std::string(field.value()));
  }
  return request;
}

/// `why` is this program's own text, which needs no escapes.
Response refusal(int status, const std::string& why) {
  return {status, fmt::format("{{\"error\":\"{}\"}}\n", why)};
}

}  // namespace

Connection::Connection(TcpSocket socket, const protocol::Address& remote, const Site& site)
    : site_(site),
      stream_(std::move(socket)),
      remote_(remote),
      timer_(stream_.get_executor()),
      input_(site.limits.head_bytes) {}

void Connection::start() {
  if (site_.tls != nullptr) stream_.act_as_tls_server(*site_.tls);
  wait_for_client();
  stream_.handshake(
      [self = shared_from_this()](error_code error) { error ? self->close() : self->read_head(); });
}

void Connection::close() {
  stream_.close();
  timer_.cancel();
}

auto Connection::then(Step step) {
  return [self = shared_from_this(), step](error_code error, std::size_t bytes) {
    if (self->is_open()) std::invoke(step, *self, error, bytes);
  };
}

void Connection::wait_for_client() {
  timer_.expires_after(site_.limits.patience);
  timer_.async_wait([self = shared_from_this()](error_code) {
    // A wait that has just ended cannot be cancelled, so the deadline may since have moved.
    if (self->deadline() <= Clock::now()) self->close();
  });
}

void Connection::read_head() {
  parser_.emplace();
  parser_->header_limit(static_cast<std::uint32_t>(site_.limits.head_bytes));
  // The limit depends on the route, which is not known yet.
  parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
  wait_for_client();
  wire::async_read_header(stream_, input_, *parser_, then(&Connection::on_head));
}

void Connection::on_head(error_code error, std::size_t bytes) {
  if (error) return refuse(error);
  // The parser's own limit leaves out the lines that it has already taken.
  if (bytes > site_.limits.head_bytes) return refuse(wire::error::header_limit);
  // Taken now, since the parser adds a chunked body's trailers to the headers.
  request_ = to_request(parser_->get());
  request_.remote = remote_;
  request_.local = to_address(stream_.socket().local_endpoint(error));
  // The parser would take a body in any other coding for the next request.
  if (request_.headers.contains("transfer-encoding") &&
      lower_case(request_.header("transfer-encoding")) != "chunked") {
    return refuse(wire::error::bad_transfer_encoding);
  }
  const Limits& limits = site_.limits;
  body_limit_ = limits.body_bytes_for ? limits.body_bytes_for(request_) : limits.body_bytes;
  if (parser_->content_length().value_or(0) > body_limit_) return refuse(wire::error::body_limit);
  parser_->body_limit(body_limit_);
  if (parser_->is_done()) return on_body({}, 0);
  if (request_.is_http_1_0 || lower_case(request_.header("expect")) != "100-continue") {
    return read_body({}, 0);
  }
  reply_ = {wire::status::continue_, http_1_1};
  wire::async_write(stream_, reply_, then(&Connection::read_body));
}

void Connection::read_body(error_code error, std::size_t) {
  if (error) return close();
  wire::async_read(stream_, input_, *parser_, then(&Connection::on_body));
}

void Connection::on_body(error_code error, std::size_t) {
  if (error) return refuse(error);
  if (site_.pipes != nullptr && boost::beast::websocket::is_upgrade(parser_->get()))
    return upgrade();
  request_.body = std::move(parser_->get().body());
  timer_.expires_at(Clock::time_point::max());
  // Held weakly: a request whose connection was closed meanwhile is not carried out.
  site_.workers->post([waiting = weak_from_this(), home = stream_.get_executor()] {
    std::shared_ptr<Connection> self = waiting.lock();
    if (!self) return;
    Response response = self->site_.handler(self->request_);
    asio::post(home, [self = std::move(self), response = std::move(response)]() mutable {
      if (self->is_open()) self->write(std::move(response), self->parser_->keep_alive());
    });
  });
}

void Connection::upgrade() {
  const auto socket = std::make_shared<WebSocket>();
  PipeHost::Answer answer = site_.pipes->open(request_, *socket);
  if (auto* refused = std::get_if<Response>(&answer)) return write(std::move(*refused), false);
  socket->accept(std::move(stream_), parser_->get(),
                 std::get<std::unique_ptr<Pipe::User>>(std::move(answer)));
  timer_.cancel();
}

void Connection::refuse(error_code error) {
  const bool is_bad_http = error.category() == make_error_code(wire::error::bad_method).category();
  if (!is_bad_http || error == wire::error::end_of_stream) return close();

  const Limits& limits = site_.limits;
  Response response = refusal(400, "this is not valid HTTP/1.1: " + error.message());
  if (error == wire::error::body_limit) {
    response = refusal(413, fmt::format("send at most {} bytes of body", body_limit_));
  } else if (error == wire::error::header_limit || error == wire::error::buffer_overflow) {
    response = refusal(431, fmt::format("send at most {} bytes of headers", limits.head_bytes));
  }
  write(std::move(response), false);
}

void Connection::write(Response response, bool keep_alive) {
  reply_ = {};
  reply_.version(parser_->get().version());
  reply_.result(static_cast<unsigned>(response.status));
  reply_.keep_alive(keep_alive);
  if (keep_alive) {
    // A client that knows this does not send a request just as the connection closes.
    const auto patience = std::chrono::floor<std::chrono::seconds>(site_.limits.patience);
    reply_.set(wire::field::keep_alive, fmt::format("timeout={}", patience.count()));
  }
  reply_.set(wire::field::accept_ranges, "none");
  reply_.set(wire::field::content_type, response.content_type);
  for (const auto& [name, value] : response.headers) reply_.set(name, value);
  response_ = std::move(response);
  const std::string& body = response_.shared_body ? *response_.shared_body : response_.body;
  const bool has_body =
      reply_.result() != wire::status::no_content && reply_.result() != wire::status::not_modified;
  if (has_body) reply_.content_length(body.size());
  if (has_body && parser_->get().method() != wire::verb::head)
    reply_.body() = {body.data(), body.size()};
  writer_.emplace(reply_);
  write_more({}, 0);
}

/// Patience begins again with each part, so that a slow phone can finish a large file.
void Connection::write_more(error_code error, std::size_t) {
  if (error) return close();
  if (!writer_->is_done()) {
    wait_for_client();
    return wire::async_write_some(stream_, *writer_, then(&Connection::write_more));
  }
  if (reply_.keep_alive()) return read_head();
  stream_.socket().shutdown(asio::socket_base::shutdown_send, error);
  discard_input(error, 0);
}

/// Closing with input unread would reset the connection and lose the reply.
void Connection::discard_input(error_code error, std::size_t) {
  if (error) return close();
  input_.clear();
  stream_.socket().async_read_some(input_.prepare(input_.max_size()),
                                   then(&Connection::discard_input));
}

}  // namespace seamless::http
