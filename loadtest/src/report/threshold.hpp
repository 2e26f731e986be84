#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/figures.hpp"

namespace seamless::loadtest {

/// A demand on one figure, such as "latency_p99_ms<80".
class Threshold {
 public:
  /// Throws std::invalid_argument.
  explicit Threshold(std::string_view text);

  /// A sentence, unless the figures meet it. One that was not measured meets nothing.
  std::optional<std::string> violation(const Figures& figures) const;

 private:
  std::string key_;
  std::string comparison_;
  double limit_ = 0;
};

}  // namespace seamless::loadtest
