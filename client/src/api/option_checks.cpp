#include "api/option_checks.hpp"

#include <utility>

#include <fmt/format.h>

#include <seamless/protocol/join.hpp>
#include <seamless/protocol/ticket.hpp>

#include "api/lobby.hpp"

namespace seamless::client {

void refuse_option(std::string text) { throw Failure({"bad_option", std::move(text)}); }

double in_range(const char* option, double value, double least, double most) {
  if (value >= least && value <= most) return value;
  refuse_option(
      fmt::format("The option {} is {}, and must be from {} to {}.", option, value, least, most));
}

const std::string& valid_name(const char* what, const std::string& name) {
  if (protocol::is_valid_name(name)) return name;
  refuse_option(
      fmt::format("A {} name must be at most {} bytes of UTF-8, with no control character.", what,
                  protocol::max_name_bytes));
}

protocol::Duration connect_timeout_of(const Options& options) {
  return protocol::from_seconds(
      in_range("connect_timeout_s", options.connect_timeout_s, 0.1, 3600));
}

}  // namespace seamless::client
