#pragma once

#include <string>

#include "service/service.hpp"

namespace seamless::server::admin {

/// In Prometheus's text format. No label holds anything that a player can choose.
std::string metrics_text(const Status& status, const ServeOptions& options);

}  // namespace seamless::server::admin
