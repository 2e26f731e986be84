#include "admin/routes.hpp"

#include <charconv>

#include <spdlog/spdlog.h>

#include "admin/handover_routes.hpp"
#include "admin/level_routes.hpp"
#include "admin/metrics.hpp"
#include "admin/uid.hpp"
#include "admin/views.hpp"
#include "lobby/seating.hpp"
#include "service/json_body.hpp"
#include "service/tickets.hpp"
#include "web/details.hpp"

namespace seamless::server::admin {
namespace {

using http::Request;
using http::Response;

Response verdict(const std::string& problem) {
  return {problem.empty() ? 200 : 503, (problem.empty() ? "ok" : problem) + '\n', "text/plain"};
}

const std::string& room_name(const Request& request) { return request.path[2]; }

RoomKey room_key(const Request& request) {
  if (request.path[1] == "rooms") return room_name(request);
  const std::optional<RoomId> id = from_uid(request.path[2]);
  if (!id) throw ApiError(404, "no such room");
  return *id;
}

RoomDetail find_room(Service& service, const Request& request) {
  std::optional<RoomDetail> room = service.runtime().room(room_key(request));
  if (!room) throw ApiError(404, "no such room");
  return std::move(*room);
}

Response health(Service& service, const Request&) { return verdict(service.status().unhealthy); }

Response readiness(Service& service, const Request&) { return verdict(service.status().unready); }

Response metrics(Service& service, const Request&) {
  return {200, metrics_text(service.status(), service.options()), "text/plain; version=0.0.4"};
}

Response stats(Service& service, const Request& request) {
  if (!request.header("seamless-watching").empty()) service.note_watcher();
  return reply(view(service.status(), service.options()));
}

Response list_rooms(Service& service, const Request&) {
  Json rooms = Json::array();
  for (const RoomSummary& room : service.runtime().rooms()) rooms.push_back(view(room));
  return reply({{"rooms", std::move(rooms)}});
}

Response create_room(Service& service, const Request& request) {
  const Json body =
      read_body(request.body,
                with_setup_fields({{"name", ""}, {"level", ""}, {"game", ""}, {"public", false}}));
  const RoomWish wish{read_name(body, "name"), body["level"], body["game"], read_setup(body)};
  const auto outcome = lobby::patiently([&] { return service.runtime().create_room(wish); });
  if (const auto* room = std::get_if<RoomSummary>(&outcome)) return reply(view(*room), 201);
  const auto& refusal = std::get<protocol::Leave>(outcome);
  return reply({{"error", text_of(refusal)}, {"reason", protocol::name(refusal.reason)}},
               lobby::error_for(refusal).status == 503 ? 503 : 400);
}

Response play(Service& service, const Request& request) {
  const Json details = web::public_details(service);
  Json answer = lobby::seat(service, lobby::read_trusted_request(request.body));
  answer.update(details);
  return reply(answer);
}

Response show_details(Service& service, const Request&) {
  return reply(web::public_details(service));
}

Response show_room(Service& service, const Request& request) {
  return reply(view(find_room(service, request)));
}

Response show_room_level(Service& service, const Request& request) {
  return reply(drawing(*find_room(service, request).level));
}

Response close_room(Service& service, const Request& request) {
  const std::optional<RoomSummary> room = service.runtime().close_room(room_key(request));
  if (!room) throw ApiError(404, "no such room");
  spdlog::info("admin closed room '{}'", room->name);
  return reply(Json::object());
}

Response list_players(Service& service, const Request&) {
  Json players = Json::array();
  for (const PlayerSummary& player : service.runtime().players()) players.push_back(view(player));
  return reply({{"players", std::move(players)}});
}

Response kick_player(Service& service, const Request& request) {
  const std::optional<PlayerSerial> serial = from_uid(request.path[2]);
  const auto kicked = serial ? service.runtime().kick(*serial) : std::nullopt;
  if (!kicked) throw ApiError(404, "no such player");
  spdlog::info("admin kicked player {} ('{}') from room '{}'", kicked->player.id,
               kicked->player.name, kicked->room_name);
  return reply(Json::object());
}

Response kick_seat(Service& service, const Request& request) {
  const std::string_view id = request.path[4];
  sim::PlayerId player = sim::no_body;
  const bool is_number = std::from_chars(id.begin(), id.end(), player).ptr == id.end();
  if (!is_number || !service.runtime().kick(room_name(request), player)) {
    throw ApiError(404, "no such room or player");
  }
  spdlog::info("admin kicked player {} from room '{}'", player, room_name(request));
  return reply(Json::object());
}

Response create_ticket(Service& service, const Request& request) {
  const Json body =
      read_body(request.body, with_setup_fields({{"account", ""},
                                                 {"name", ""},
                                                 {"room", ""},
                                                 {"level", ""},
                                                 {"server", service.public_address()},
                                                 {"spectator_only", false},
                                                 {"lifetime_seconds", default_ticket_lifetime_s},
                                                 {"game", ""},
                                                 {"data", Json::object()},
                                                 {"public", false},
                                                 {"public_only", false},
                                                 {"join_only", false}}));
  const std::optional<protocol::TicketKey> key = service.minting_key();
  if (!key) throw ApiError(409, "this server is open: tickets need --key-file");
  protocol::Claims claims{.account = body["account"],
                          .name = body["name"],
                          .room = body["room"],
                          .level = body["level"],
                          .server = body["server"],
                          .spectator_only = body["spectator_only"],
                          .game = body["game"],
                          .data = read_data(body["data"]),
                          .setup = read_setup(body),
                          .public_only = body["public_only"],
                          .join_only = body["join_only"]};
  try {
    const std::string ticket = issue_ticket(*key, claims, body["lifetime_seconds"]);
    return reply(
        {{"ticket", ticket}, {"server", claims.server}, {"expires_unix_s", claims.expires_unix_s}},
        201);
  } catch (const std::invalid_argument& error) {
    throw ApiError(400, error.what());
  }
}

Response list_results(Service& service, const Request&) {
  return {200, fmt::format("{{\"results\":[{}]}}\n", fmt::join(service.results().recent(), ","))};
}

Response list_games(Service& service, const Request&) {
  Json games = Json::array();
  for (const SharedGame& game : service.games())
    games.push_back(view(*game, service.options().limits));
  return reply({{"games", std::move(games)}});
}

Response reload(Service& service, const Request&) {
  const auto [configuration, findings] = service.reload();
  Json settings = Json::object();
  for (const auto& [key, value] : configuration.settings) settings[key] = value;
  return reply({{"levels", view(service.games().front()->levels)},
                {"settings", std::move(settings)},
                {"needs_restart", configuration.needs_restart},
                {"errors", findings.errors},
                {"warnings", findings.warnings}},
               findings.errors.empty() ? 200 : 422);
}

Response drain(Service& service, const Request&) {
  service.retire();
  return reply(Json::object(), 202);
}

}  // namespace

std::span<const Route> routes() {
  static constexpr Route table[] = {
      {"GET", "/healthz", Audience::monitors, health},
      {"GET", "/readyz", Audience::monitors, readiness},
      {"GET", "/metrics", Audience::monitors, metrics},
      {"GET", "/v1/stats", Audience::operators, stats},
      {"GET", "/v1/rooms", Audience::operators, list_rooms},
      {"POST", "/v1/rooms", Audience::operators, create_room},
      {"GET", "/v1/rooms/*", Audience::operators, show_room},
      {"DELETE", "/v1/rooms/*", Audience::operators, close_room},
      {"GET", "/v1/rooms/*/level", Audience::operators, show_room_level},
      {"DELETE", "/v1/rooms/*/players/*", Audience::operators, kick_seat},
      {"GET", "/v1/rooms-by-uid/*", Audience::operators, show_room},
      {"DELETE", "/v1/rooms-by-uid/*", Audience::operators, close_room},
      {"GET", "/v1/rooms-by-uid/*/level", Audience::operators, show_room_level},
      {"GET", "/v1/players", Audience::operators, list_players},
      {"DELETE", "/v1/players/*", Audience::operators, kick_player},
      {"POST", "/v1/tickets", Audience::operators, create_ticket},
      {"POST", "/v1/play", Audience::operators, play},
      {"GET", "/v1/connect", Audience::operators, show_details},
      {"POST", "/v1/handover", Audience::operators, hand_over},
      {"POST", "/v1/peers", Audience::peers, hear_peer},
      {"POST", "/v1/peers/*", Audience::peers, hear_peer},
      {"GET", "/v1/results", Audience::operators, list_results},
      {"GET", "/v1/levels", Audience::operators, list_levels},
      {"GET", "/v1/levels/*", Audience::operators, show_level},
      {"PUT", "/v1/levels/*", Audience::operators, put_level},
      {"DELETE", "/v1/levels/*", Audience::operators, delete_level},
      {"GET", "/v1/games", Audience::operators, list_games},
      {"POST", "/v1/reload", Audience::operators, reload},
      {"POST", "/v1/drain", Audience::operators, drain},
  };
  return table;
}

}  // namespace seamless::server::admin
