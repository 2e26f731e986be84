#include "lobby/requests.hpp"

#include <cmath>

#include "core/gate/codes.hpp"
#include "service/json_body.hpp"

namespace seamless::server::lobby {
namespace {

Json play_fields() {
  return with_setup_fields({{"game", ""},
                            {"name", ""},
                            {"level", ""},
                            {"code", ""},
                            {"room", ""},
                            {"private", false},
                            {"party", 1},
                            {"rating", nullptr},
                            {"spectate", false}});
}

PlayRequest request_in(const Json& body) {
  const auto refuse_if = [](bool condition, const char* why) {
    if (condition) throw ApiError(400, why, "bad_request");
  };
  PlayRequest request{.player = {.name = read_name(body, "name")},
                      .game = read_name(body, "game"),
                      .level = read_name(body, "level"),
                      .code = body["code"],
                      .room = read_name(body, "room"),
                      .is_private = body["private"],
                      .setup = read_setup(body),
                      .party = read_count(body, "party", 1, sim::max_players),
                      .spectate = body["spectate"]};
  if (!body["rating"].is_null()) request.rating = body["rating"];
  const bool names_room = !request.code.empty() || !request.room.empty();
  refuse_if(!request.code.empty() && !request.room.empty(), "Give a code or a room, and not both.");
  refuse_if(request.spectate && (!names_room || request.party > 1),
            "To watch, give a code or a room, and no party.");
  refuse_if(request.setup != protocol::RoomSetup{} && (!request.is_private || names_room),
            "Only a new private room can have its own levels, size, options or settings.");
  refuse_if(std::abs(request.rating.value_or(0)) > 1e9,
            "A rating must be within a billion of zero.");
  return request;
}

}  // namespace

PlayRequest read_request(const std::string& body) {
  return request_in(read_body(body, play_fields()));
}

PlayRequest read_trusted_request(const std::string& body) {
  Json fields = play_fields();
  fields.update({{"account", ""}, {"data", Json::object()}, {"may_open", true}, {"new_code", ""}});
  fields = read_body(body, std::move(fields));
  PlayRequest request = request_in(fields);
  request.player.account = read_name(fields, "account");
  request.player.data = read_data(fields["data"]);
  request.may_open = fields["may_open"];
  request.new_code = normal_code(fields["new_code"].get<std::string>());
  if (!request.new_code.empty() && !is_code(request.new_code)) {
    throw ApiError(400, "new_code must be six of the characters that codes have", "bad_request");
  }
  return request;
}

Json trusted_request(const PlayRequest& request) {
  Json body = describe_setup(request.setup);
  body.update({{"game", request.game},
               {"name", request.player.name},
               {"level", request.level},
               {"code", request.code},
               {"room", request.room},
               {"private", request.is_private},
               {"party", request.party},
               {"spectate", request.spectate},
               {"account", request.player.account},
               {"data", request.player.data},
               {"may_open", request.may_open},
               {"new_code", request.new_code}});
  if (request.rating) body["rating"] = *request.rating;
  return body;
}

ApiError error_for(const protocol::Leave& refusal) {
  using enum protocol::Reason;
  int status = 503;
  if (refusal.reason == bad_request || refusal.reason == bad_setup) status = 400;
  if (refusal.reason == room_full || refusal.reason == room_locked) status = 409;
  if (name(refusal.reason).starts_with("unknown_")) status = 404;
  return {status, text_of(refusal), std::string(name(refusal.reason))};
}

}  // namespace seamless::server::lobby
