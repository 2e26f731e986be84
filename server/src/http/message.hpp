#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::server::http {

constexpr std::size_t max_head_bytes = 8192;
constexpr std::size_t max_body_bytes = 16'384;

struct Request {
  /// HEAD arrives as GET.
  std::string method;
  /// Decoded: "/v1/rooms/a%2Fb" is {"v1", "rooms", "a/b"}, and "/" is {""}.
  std::vector<std::string> path;
  /// With names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;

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

/// Whether `received` is a whole request, or enough of one to refuse it for its size.
bool is_answerable(std::string_view received);
/// The bytes of the reply to what `is_answerable` accepted.
std::string answer(std::string_view received, const Handler& handler);

std::vector<std::string> split_path(std::string_view path);
std::string lower_case(std::string_view text);

}  // namespace seamless::server::http
