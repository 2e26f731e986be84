#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/protocol/address.hpp>

namespace seamless::http {

/// With names in lower case. The values of a repeated one are joined by commas.
using Headers = std::map<std::string, std::string>;

struct Request {
  /// HEAD arrives as GET.
  std::string method;
  /// Decoded: "/v1/rooms/a%2Fb" is {"v1", "rooms", "a/b"}, and "/" is {""}.
  std::vector<std::string> path;
  /// Decoded too. A key with no "=" has an empty value.
  std::map<std::string, std::string> query;
  Headers headers;
  std::string body;
  bool is_http_1_0 = false;
  /// The two ends of its connection.
  protocol::Address remote;
  protocol::Address local;

  /// Empty if it is absent.
  std::string header(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers;
  /// In place of `body`, for a file that many clients may be reading at once.
  std::shared_ptr<const std::string> shared_body;
};

/// Must not throw.
using Handler = std::function<Response(const Request&)>;

void add_header(Headers& headers, std::string_view name, std::string_view value);
/// Leaves out any query.
std::vector<std::string> split_path(std::string_view target);
std::map<std::string, std::string> split_query(std::string_view target);
/// For one segment of a path, or one value of a query.
std::string percent_encoded(std::string_view text);
std::string lower_case(std::string_view text);
/// By the ending of a file's name.
std::string media_type(std::string_view file);

}  // namespace seamless::http
