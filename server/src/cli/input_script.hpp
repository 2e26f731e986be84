#pragma once

#include <map>
#include <string_view>

#include <seamless/sim/types.hpp>

namespace seamless::server {

/// Buttons from a text in which each line is a tick and the buttons held from then on, such as
/// "30 right jump". A `#` starts a comment. Letter case does not matter, and commas may stand
/// for spaces.
class InputScript {
 public:
  InputScript() = default;
  /// Throws std::runtime_error, naming `source` and the line.
  InputScript(std::string_view text, std::string_view source);

  sim::Buttons held_at(sim::Tick tick) const;

 private:
  std::map<sim::Tick, sim::Buttons> changes_;
};

}  // namespace seamless::server
