#pragma once

#include <string>
#include <vector>

#include "config/serve_options.hpp"

namespace seamless::server {

/// Runs the server until it has drained or is told to stop. `options` has no default left open.
/// The warnings are logged once it has started. A reload calls `read_options`.
void serve(const ServeOptions& options, const std::vector<sim::Mode>& modes,
           const std::vector<std::string>& warnings, const ReadOptions& read_options);

}  // namespace seamless::server
