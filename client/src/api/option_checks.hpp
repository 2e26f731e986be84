// Each of these throws a `Failure` whose code is bad_option.
#pragma once

#include <string>

#include <seamless/client/types.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::client {

[[noreturn]] void refuse_option(std::string text);

double in_range(const char* option, double value, double least, double most);
const std::string& valid_name(const char* what, const std::string& name);
protocol::Duration connect_timeout_of(const Options& options);

}  // namespace seamless::client
