// The API's JSON, as server/assets/openapi.yaml describes it.
#pragma once

#include "service/json.hpp"
#include "service/service.hpp"

namespace seamless::server::admin {

Json view(const Status& status, const ServeOptions& options);
Json view(const RoomSummary& room);
Json view(const RoomDetail& room);
Json view(const PlayerSummary& player);
Json view(const sim::Playlist& levels);
Json view(const Game& game, const Limits& limits);
/// With its shapes, for drawing.
Json drawing(const sim::CompiledLevel& compiled);

}  // namespace seamless::server::admin
