#pragma once

#include <optional>

#include <seamless/client/types.hpp>
#include <seamless/protocol/message.hpp>

namespace seamless::client {

/// Empty for a message that is only the library's business.
std::optional<Notice> to_notice(const protocol::Message& message);

}  // namespace seamless::client
