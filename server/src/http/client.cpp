#include "http/client.hpp"

#include <httplib.h>

namespace seamless::server::http {

Reply call(const std::string& host, std::uint16_t port, const std::string& method,
           const std::string& path, const std::string& body, std::chrono::milliseconds timeout) {
  httplib::ClientImpl client(host, port);
  client.set_connection_timeout(timeout);
  client.set_read_timeout(timeout);
  client.set_write_timeout(timeout);
  httplib::Request request;
  request.method = method;
  request.path = path;
  request.body = body;
  if (!body.empty()) request.set_header("Content-Type", "application/json");
  const httplib::Result result = client.send(request);
  if (result) return {result->status, result->body};
  return {0, result.error() == httplib::Error::Connection ? "nothing listens there" : "no answer"};
}

}  // namespace seamless::server::http
