// In a folder of its own, so that a unity build keeps Boost's headers from the other files.
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <seamless/cli/internal/http_client.hpp>

namespace seamless::cli {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;

http::request<http::string_body> to_request(const HttpCall& call) {
  http::request<http::string_body> request;
  request.method_string(call.method);
  request.target(call.path);
  request.set(http::field::host, call.server);
  request.keep_alive(false);
  if (!call.bearer_token.empty()) {
    request.set(http::field::authorization, "Bearer " + call.bearer_token);
  }
  if (!call.body.empty()) request.set(http::field::content_type, "application/json");
  request.body() = call.body;
  request.prepare_payload();
  return request;
}

}  // namespace

HttpReply call_http(const HttpCall& call) {
  const std::size_t colon = call.server.rfind(':');
  std::string host = call.server.substr(0, colon);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });

  boost::asio::io_context context;
  error_code error;
  const auto endpoints = tcp::resolver(context).resolve(host, call.server.substr(colon + 1), error);
  if (error) return {0, "no such host"};

  // Only asynchronous operations can be given up at a deadline.
  const auto deadline = std::chrono::steady_clock::now() + call.timeout;
  const auto note_outcome = [&](error_code outcome, const auto&) { error = outcome; };
  const auto succeeds = [&] {
    error = boost::asio::error::timed_out;
    context.restart();
    context.run_until(deadline);
    return !error;
  };

  tcp::socket socket(context);
  boost::asio::async_connect(socket, endpoints, note_outcome);
  if (!succeeds()) return {0, "nothing listens there"};

  const http::request<http::string_body> request = to_request(call);
  http::async_write(socket, request, note_outcome);
  if (!succeeds()) return {0, "no answer"};

  boost::beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  http::async_read(socket, buffer, parser, note_outcome);
  if (!succeeds()) return {0, "no answer"};
  return {static_cast<int>(parser.get().result_int()), std::move(parser.get().body())};
}

}  // namespace seamless::cli
