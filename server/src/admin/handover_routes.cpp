#include "admin/handover_routes.hpp"

#include "service/json_body.hpp"
#include "service/signals.hpp"

namespace seamless::server::admin {
namespace {

std::vector<RoomId> rooms_to_move(Service& service, const std::string& name) {
  if (name.empty()) return handover::running_rooms(service.mover());
  const std::optional<RoomDetail> room = service.runtime().room(name);
  if (!room) throw ApiError(404, "no such room");
  return {room->summary.id};
}

}  // namespace

http::Response hand_over(Service& service, const http::Request& request) {
  const Json body =
      read_body(request.body, {{"to", ""}, {"room", ""}, {"drain", false}, {"replace", false}});
  const std::optional<http::Url> to = http::parse_url(body["to"].get<std::string>());
  if (!to)
    throw ApiError(400,
                   "to must be the other server's admin address, such as http://10.0.0.2:7778");
  const std::string room = body["room"];
  const bool drains = body["drain"];
  const bool is_replaced = body["replace"];
  if (!room.empty() && (drains || is_replaced))
    throw ApiError(400, "drain and replace are for all rooms, and not for one");

  RoomMover& mover = service.mover();
  if (drains) {
    // A wrong address must not leave this server closed to new rooms.
    if (const std::string why = mover.hand_over(*to, {}, false).failure; !why.empty())
      throw ApiError(502, why);
    service.stop_opening();
  }
  const handover::Summary summary =
      is_replaced ? mover.hand_over_to_successor(*to)
                  : mover.hand_over(*to, rooms_to_move(service, room), room.empty());
  if (drains) service.drain();
  if (is_replaced && summary.failure.empty()) interrupt_self();

  Json answer{{"moved", summary.moved}, {"stayed", Json::array()}};
  for (const auto& [name, why] : summary.stayed)
    answer["stayed"].push_back({{"room", name}, {"reason", why}});
  if (!summary.failure.empty()) answer["error"] = summary.failure;
  return reply(answer, summary.failure.empty() ? 200 : 502);
}

http::Response hear_peer(Service& service, const http::Request& request) {
  return service.mover().peers().respond(request);
}

}  // namespace seamless::server::admin
