#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace seamless::server {

/// While it lives, spdlog's default logger only queues, and a thread writes to standard error.
/// If nobody reads that, the oldest lines are lost, and no tick waits.
class Logging {
 public:
  /// `format` is "text" or "json".
  Logging(const std::string& format, const std::string& level);
  Logging(const Logging&) = delete;
  Logging& operator=(const Logging&) = delete;
  /// Writes what is queued.
  ~Logging();

  static std::size_t lost_lines();
};

/// As in "2030-01-31T23:59:59.999Z".
std::string utc_text(std::chrono::system_clock::time_point time);

}  // namespace seamless::server
