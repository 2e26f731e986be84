// Reading requests. All throw ApiError.
#pragma once

#include <string>

#include <seamless/protocol/payload.hpp>
#include <seamless/protocol/room_setup.hpp>

#include "service/api_error.hpp"

namespace seamless::server {

/// `text` laid over `fields`, which gives the keys allowed, their types and their defaults. A
/// null there is a number with no default, and a null in `text` is as if the key were left out.
Json read_body(const std::string& text, Json fields);
/// `fields`, with those of a room's set-up.
Json with_setup_fields(Json fields);
protocol::RoomSetup read_setup(const Json& body);
/// An object of texts, numbers and flags, all as text.
sim::PlayerData read_data(const Json& object);
std::string read_name(const Json& body, const char* key);
std::size_t read_count(const Json& body, const char* key, std::size_t least, std::size_t most);

/// Only what it has of its own.
Json describe_setup(const protocol::RoomSetup& setup);
/// A sentence for a player.
std::string text_of(const protocol::Leave& refusal);

}  // namespace seamless::server
