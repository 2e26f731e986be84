#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace seamless::server {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
inline std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace seamless::server
