#pragma once

#include <chrono>
#include <string>

#include <fmt/chrono.h>

namespace seamless::loadtest {

using Date = std::chrono::system_clock::time_point;

/// Such as "2030-01-31T20:15:04Z".
inline std::string to_iso_8601(Date date) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(date)));
}

}  // namespace seamless::loadtest
