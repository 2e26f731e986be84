#include "fleet/pod_api.hpp"

#include <spdlog/spdlog.h>

#include <seamless/http/client.hpp>

#include "lobby/requests.hpp"

namespace seamless::server::fleet {
namespace {

void log_failure(const Pod& pod, const http::Reply& reply) {
  spdlog::warn("{} at {}: {:.200}", pod.name, pod.admin.origin(),
               reply.body.substr(0, reply.body.find('\n')));
}

}  // namespace

ApiError unreachable() {
  return {503, "The game's server does not answer. Try again in a little while.", "overloaded"};
}

Json Answer::seat_or_throw() const {
  if (refusal) throw ApiError(*refusal);
  return seat;
}

Answer PodApi::play(const Pod& pod, const PlayRequest& request) const {
  // A server may have to fetch a level, or wait for a room that is arriving. Quick play has others
  // to ask, and should not wait long for one whose machine has gone.
  const bool is_probe = !request.may_open && request.code.empty() && request.room.empty();
  const http::Reply reply = http::call({.url = pod.admin / "v1/play",
                                        .method = "POST",
                                        .body = to_text(lobby::trusted_request(request)),
                                        .bearer_token = token_,
                                        .timeout = std::chrono::seconds(is_probe ? 2 : 9)});
  Json body = Json::parse(reply.body, nullptr, false);
  const auto has_text = [&](const char* key) {
    return body.contains(key) && body[key].is_string();
  };
  if (reply.ok() && has_text("room") && has_text("code")) {
    body["room"] = name_in_fleet(body["room"], pod);
    return {.seat = std::move(body)};
  }
  // One with no code is for operators, such as that of a wrong token.
  if (has_text("error") && has_text("code")) {
    return {.refusal = ApiError(reply.status, body["error"], body["code"])};
  }
  log_failure(pod, reply);
  return {.refusal = unreachable()};
}

std::optional<Json> PodApi::get(const Pod& pod, const std::string& path) const {
  const http::Reply reply = http::call({.url = pod.admin / path, .bearer_token = token_});
  Json body = Json::parse(reply.body, nullptr, false);
  if (reply.ok() && body.is_object()) return body;
  log_failure(pod, reply);
  return std::nullopt;
}

}  // namespace seamless::server::fleet
