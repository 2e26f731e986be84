#pragma once

#include <string>
#include <string_view>

#include <seamless/protocol/replay/reader.hpp>

namespace seamless::server {

/// Lines for a person to read. Throws protocol::ReplayError.
std::string describe(const protocol::Replay& replay);

/// Without the control characters by which a file's text could drive a terminal.
std::string printable(std::string_view text);

}  // namespace seamless::server
