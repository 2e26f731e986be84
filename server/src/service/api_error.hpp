#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <seamless/http/message.hpp>

#include "service/json.hpp"

namespace seamless::server {

/// Becomes {"error": what}, with "code" if there is one.
struct ApiError : std::runtime_error {
  ApiError(int http_status, const std::string& why, std::string error_code = {})
      : runtime_error(why), status(http_status), code(std::move(error_code)) {}

  http::Response response() const {
    Json body{{"error", what()}};
    if (!code.empty()) body["code"] = code;
    http::Response made{status, to_text(body) + '\n'};
    if (status == 401) made.headers["WWW-Authenticate"] = "Bearer";
    if (status == 429) made.headers["Retry-After"] = "6";
    return made;
  }

  int status;
  std::string code;
};

inline http::Response reply(const Json& json, int status = 200) {
  return {status, to_text(json) + '\n'};
}

/// For operators, who may see any error's text.
http::Response respond_or_explain(const auto& respond) {
  try {
    return respond();
  } catch (const ApiError& error) {
    return error.response();
  } catch (const std::exception& error) {  // A shard did not answer, say.
    return ApiError(503, error.what()).response();
  }
}

}  // namespace seamless::server
