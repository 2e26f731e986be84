#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::server::http {

struct Request {
  /// HEAD arrives as GET.
  std::string method;
  /// Decoded: "/v1/rooms/a%2Fb" is {"v1", "rooms", "a/b"}, and "/" is {""}.
  std::vector<std::string> path;
  /// With names in lower case. The values of a repeated one are joined by commas.
  std::map<std::string, std::string> headers;
  std::string body;
  bool is_http_1_0 = false;

  /// Empty if it is absent.
  std::string header(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers;
};

/// Must not throw.
using Handler = std::function<Response(const Request&)>;

std::vector<std::string> split_path(std::string_view path);
std::string lower_case(std::string_view text);

}  // namespace seamless::server::http
