#pragma once

#include <functional>

#include "report/outcome.hpp"

namespace seamless::loadtest {

/// Carries out the plan, calling `progress` about once a second. It ends early on SIGINT or
/// SIGTERM, and when no bot is left and none is to come. The bots have left when it returns.
/// Throws std::runtime_error if this machine cannot give them their sockets.
Outcome run_load_test(const Plan& plan, const std::function<void(const Moment&)>& progress);

}  // namespace seamless::loadtest
