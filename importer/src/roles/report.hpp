#pragma once

#include <seamless/importer/import.hpp>

#include "roles/judge.hpp"

namespace seamless::importer {

/// The layer's main role and the reason for it. Where there are several reasons, each has its
/// count.
LayerReport report_layer(const Layer& layer, const LayerRoles& roles);

}  // namespace seamless::importer
