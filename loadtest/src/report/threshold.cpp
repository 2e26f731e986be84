#include "report/threshold.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include <seamless/cli/internal/option.hpp>

#include "sim/core/spelling.hpp"

namespace seamless::loadtest {

Threshold::Threshold(std::string_view text) {
  std::string compact(text);
  std::erase(compact, ' ');
  const std::size_t start = compact.find_first_of("<>=");
  const std::size_t end = compact.find_first_not_of("<>=", start);
  if (end != std::string::npos) comparison_ = compact.substr(start, end - start);
  constexpr std::array comparisons{"<", "<=", "=", "==", ">=", ">"};
  if (std::ranges::find(comparisons, comparison_) == comparisons.end()) {
    throw std::invalid_argument(fmt::format(
        "expected a key, one of < <= = >= > and a number, such as 'disconnects=0', not '{}'",
        text));
  }
  key_ = compact.substr(0, start);
  const std::vector<std::string> keys = figure_keys();
  if (std::ranges::find(keys, key_) == keys.end()) {
    throw std::invalid_argument(fmt::format("there is no figure '{}'; did you mean '{}'?", key_,
                                            sim::nearest_word(key_, keys)));
  }
  limit_ = cli::parse_real(compact.substr(end), 0, 1e15);
}

std::optional<std::string> Threshold::violation(const Figures& figures) const {
  const std::optional<double> value = find(figures, key_);
  if (!value) return fmt::format("{} was not measured", key_);
  const char relation = *value < limit_ ? '<' : (*value > limit_ ? '>' : '=');
  if (comparison_.find(relation) != std::string::npos) return std::nullopt;
  return fmt::format("{} is {:.6g}, and has to be {} {}", key_, *value, comparison_, limit_);
}

}  // namespace seamless::loadtest
