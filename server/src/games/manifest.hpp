#pragma once

#include <string>
#include <string_view>

#include "core/game.hpp"

namespace seamless::server {

constexpr std::string_view manifest_file = "game.toml";

/// A game with all that game.toml says of it, and as yet no rules or levels. Throws
/// cli::UsageError, with the line.
Game read_manifest(const std::string& name, std::string_view text);

}  // namespace seamless::server
