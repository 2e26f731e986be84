// A room's name and a seat's number pass to whoever comes next. A uid never does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace seamless::server::admin {

/// The core's number for a room or a player, behind a tag that is drawn anew for each process. A
/// uid that someone kept over a restart therefore names nothing.
std::string to_uid(std::uint64_t number);
/// Nothing for text that this process did not give out.
std::optional<std::uint64_t> from_uid(std::string_view uid);

}  // namespace seamless::server::admin
