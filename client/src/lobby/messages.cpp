#include "lobby/messages.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "api/option_checks.hpp"

namespace seamless::client {
namespace {

using nlohmann::json;

/// Nothing in it could end a request's line or header.
bool is_one_word(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) encoded += fmt::format("%{:02X}", byte);
  return encoded;
}

HttpRequest request_to(const Options& options, std::string_view path) {
  const LobbyOptions& lobby = options.lobby;
  const std::string url = lobby.url.substr(0, lobby.url.find_last_not_of('/') + 1);
  if (!(url.starts_with("http://") || url.starts_with("https://")) || !is_one_word(url) ||
      url.find_first_of("?#@") != std::string::npos) {
    refuse_option("The lobby must be a URL with no query, such as https://play.example.com.");
  }
  if (!is_one_word(lobby.token)) {
    refuse_option("The token has a space or a character that no token has. Give just the JWT.");
  }
  HttpRequest request{.url = url + std::string(path), .timeout = connect_timeout_of(options)};
  if (!lobby.token.empty()) request.headers.push_back("Authorization: Bearer " + lobby.token);
  return request;
}

std::string wishes_of(const Options& options) {
  const LobbyOptions& lobby = options.lobby;
  json wishes = json::object();
  const auto wish = [&]<typename Value>(const char* key, const Value& value) {
    if (value != Value{}) wishes[key] = value;
  };
  wish("name", valid_name("player", options.name));
  wish("game", options.game);
  wish("level", options.level);
  wish("room", options.room);
  wish("spectate", options.spectate);
  wish("code", lobby.code);
  wish("party", lobby.party);
  wish("private", lobby.private_room);
  wish("levels", lobby.room_levels);
  wish("size", lobby.room_size);
  wish("options", lobby.room_options);
  wish("settings", lobby.room_settings);
  if (lobby.rating) wishes["rating"] = in_range("rating", *lobby.rating, -1e9, 1e9);
  // What is not UTF-8 then names nothing that the lobby has, and the lobby says so.
  return wishes.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// A proxy, a hotel's login page or some other service may answer in the lobby's place.
auto read_answer(const HttpResponse& response, auto&& read) {
  const bool is_busy = response.status == 429 || response.status >= 500;
  try {
    const json answer = json::parse(response.body);
    if (response.status == 200) return read(answer);
    Error error{answer.at("code"), answer.at("error")};
    error.temporary = is_busy || error.code == "room_full" || error.code == "room_locked";
    if (!error.code.empty()) throw Failure(std::move(error));
  } catch (const json::exception&) {
    // As for an error with no code.
  }
  throw Failure({"bad_answer",
                 fmt::format("The lobby's address gave an answer that is not a lobby's (HTTP {}).",
                             response.status),
                 is_busy});
}

}  // namespace

HttpRequest seat_request(const Options& options) {
  HttpRequest request = request_to(options, "/v1/play");
  request.headers.emplace_back("Content-Type: application/json");
  request.body = wishes_of(options);
  return request;
}

Seat read_seat(const HttpResponse& response) {
  return read_answer(response, [](const json& answer) {
    const auto code = answer.find("code");
    const bool has_code = code != answer.end() && !code->is_null();
    return Seat{answer.at("server"), answer.at("ticket"), has_code ? code->get<std::string>() : ""};
  });
}

HttpRequest rooms_request(const Options& options) {
  const std::string query = options.game.empty() ? "" : "?game=" + percent_encoded(options.game);
  return request_to(options, "/v1/rooms" + query);
}

std::vector<ListedRoom> read_rooms(const HttpResponse& response) {
  return read_answer(response, [](const json& answer) {
    std::vector<ListedRoom> rooms;
    for (const json& room : answer.at("rooms").get_ref<const json::array_t&>()) {
      rooms.push_back({room.at("room"), room.at("game"), room.at("level"), room.at("players"),
                       room.at("size"), room.at("started")});
    }
    return rooms;
  });
}

}  // namespace seamless::client
