#pragma once

#include <optional>
#include <string_view>

namespace seamless::server::admin {

/// A file of server/assets. cmake/Embed.cmake generates the definition.
std::optional<std::string_view> asset(std::string_view name);

}  // namespace seamless::server::admin
