#pragma once

#include "fleet/options.hpp"

namespace seamless::server::fleet {

/// Runs a fleet's lobby until a signal ends it.
void serve(const Options& options);

}  // namespace seamless::server::fleet
