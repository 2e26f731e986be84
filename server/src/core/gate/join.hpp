// Where a client goes once it has proven its keys.
#pragma once

#include <optional>

#include "core/gate/directory.hpp"

namespace seamless::server {

struct Applicant {
  /// With what its ticket says in place of its own wishes.
  protocol::Join join;
  /// Empty with no ticket, or with a pass.
  protocol::Claims claims;
  std::optional<protocol::Pass> pass;
  protocol::SessionKeys keys;
  Route route;
  std::uint16_t version = protocol::protocol_version;
};

/// Finds it a place and sends it on to that room's shard, or gives the refusal.
Outcome<protocol::Accept> join_room(Directory& directory, Applicant applicant, protocol::Time now);

}  // namespace seamless::server
