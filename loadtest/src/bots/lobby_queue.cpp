#include "bots/lobby_queue.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace seamless::loadtest {
namespace {

protocol::Reason reason_named(const std::string& code) {
  for (std::size_t number = 0; number < protocol::reason_count; ++number) {
    if (name(protocol::reason_numbered(number)) == code) return protocol::reason_numbered(number);
  }
  return code == "too_many_requests" ? protocol::Reason::overloaded : protocol::Reason::unknown;
}

/// The first asks for all, and the others come by its code, as friends would.
std::vector<LobbySeat> ask_for_party(const Plan& plan) {
  using nlohmann::json;
  std::vector<LobbySeat> seats(plan.party, {.party_room = std::make_shared<std::string>()});
  json request{{"game", plan.game}, {"level", plan.level}, {"party", plan.party}};
  for (LobbySeat& seat : seats) {
    const http::Reply reply = http::call({.url = plan.lobby.value() / "v1/play",
                                          .method = "POST",
                                          .body = request.dump(),
                                          .timeout = std::chrono::seconds(10)});
    const json answer = json::parse(reply.body, nullptr, false);
    if (!answer.is_object()) continue;
    if (!reply.ok()) {
      seat.refusal = reason_named(answer.value("code", ""));
      continue;
    }
    seat.ticket = protocol::parse_ticket(answer.value("ticket", ""));
    seat.server.server = answer.value("server", "");
    // One server's own lobby answers with a relative URL.
    const std::string connect =
        answer.contains("connect") && answer["connect"].is_string() ? answer["connect"] : "";
    if (connect.starts_with("http")) seat.server.web = connect.substr(0, connect.rfind("v1/"));
    request = {{"code", answer.value("code", "")}};
  }
  return seats;
}

}  // namespace

std::optional<LobbySeat> LobbyQueue::take(std::size_t wanted) {
  constexpr std::size_t most_at_once = 32;
  for (auto party = asked_.begin(); party != asked_.end();) {
    if (party->wait_for(protocol::Duration::zero()) != std::future_status::ready) {
      ++party;
      continue;
    }
    std::ranges::move(party->get(), std::back_inserter(ready_));
    party = asked_.erase(party);
  }
  if (asked_.size() < most_at_once && ready_.size() + asked_.size() * plan_.party < wanted) {
    asked_.push_back(std::async(std::launch::async, ask_for_party, std::cref(plan_)));
  }
  if (ready_.empty()) return std::nullopt;
  std::optional<LobbySeat> seat = std::move(ready_.front());
  ready_.pop_front();
  return seat;
}

std::shared_ptr<void> SeatAudit::note(const LobbySeat& seat, const protocol::Welcome& welcome,
                                      Tally& tally) {
  const std::scoped_lock lock(mutex_);
  const std::string room = seat.server.server + ' ' + welcome.room;
  if (seat.party_room->empty()) *seat.party_room = room;
  if (*seat.party_room != room) ++tally.parties_split;
  const auto [place, is_free] = taken_.emplace(room, welcome.player);
  if (!is_free) {
    ++tally.seats_given_twice;
    return nullptr;
  }
  return {nullptr, [this, place = place](void*) {
            const std::scoped_lock leaving(mutex_);
            taken_.erase(place);
          }};
}

}  // namespace seamless::loadtest
