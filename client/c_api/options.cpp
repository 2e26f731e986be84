#include "options.hpp"

#include <string>

#include "handle.hpp"

namespace seamless::c_api {
namespace {

void take(std::string& option, const char* text) {
  if (text != nullptr) option = text;
}

/// All but the empty ones.
std::vector<std::string> lines_of(const char* text) {
  std::vector<std::string> lines;
  for (std::string_view rest = text != nullptr ? text : ""; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    if (!line.empty()) lines.emplace_back(line);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return lines;
}

/// A line with no `=` has an empty value, which the lobby judges as it does any other.
std::map<std::string, std::string> pairs_of(const char* text) {
  std::map<std::string, std::string> pairs;
  for (const std::string& line : lines_of(text)) {
    const std::size_t equals = line.find('=');
    pairs[line.substr(0, equals)] = equals != std::string::npos ? line.substr(equals + 1) : "";
  }
  return pairs;
}

client::LobbyOptions lobby_options_of(const seamless_options& known) {
  client::LobbyOptions lobby{
      .party = known.party,
      .private_room = known.private_room != 0,
      .room_size = static_cast<std::uint32_t>(std::min<std::uint64_t>(known.room_size, UINT32_MAX)),
      .room_levels = lines_of(known.room_levels),
      .room_options = pairs_of(known.room_options),
      .room_settings = pairs_of(known.room_settings)};
  take(lobby.url, known.lobby);
  take(lobby.token, known.token);
  take(lobby.code, known.code);
  if (known.rating != 0) lobby.rating = known.rating;
  return lobby;
}

}  // namespace

client::Options options_of(const seamless_options* given) {
  const seamless_options known = known_part_of(given);
  client::Options options{.spectate = known.spectate != 0,
                          .added_round_trip_ms = known.added_round_trip_ms,
                          .added_jitter_ms = known.added_jitter_ms,
                          .added_loss_percent = known.added_loss_percent,
                          .lobby = lobby_options_of(known)};
  take(options.server, known.server);
  take(options.ticket, known.ticket);
  take(options.name, known.name);
  take(options.room, known.room);
  take(options.level, known.level);
  take(options.game, known.game);
  take(options.cache_folder, known.cache_folder);
  if (known.connect_timeout_s != 0) options.connect_timeout_s = known.connect_timeout_s;
  return options;
}

}  // namespace seamless::c_api
