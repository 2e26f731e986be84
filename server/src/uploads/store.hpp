#pragma once

#include <optional>
#include <string>

#include "uploads/options.hpp"
#include "uploads/upload.hpp"

namespace seamless::server::uploads {

/// Asks the studio's HTTP store. Empty if that has no such level, or if there is no store. Throws
/// Unavailable for any other answer, or for none.
std::optional<Upload> fetch_from_store(const Options& options, const std::string& id);

}  // namespace seamless::server::uploads
