#include "service/room_mover.hpp"

#include <thread>

#include <spdlog/spdlog.h>

#include "service/api_error.hpp"
#include "service/service.hpp"

namespace seamless::server {

RoomMover::RoomMover(Service& service)
    : service_(service), peers_(*this, service.options().admin_token) {}

handover::Summary RoomMover::hand_over(const http::Url& to, const std::vector<RoomId>& rooms,
                                       bool drains_the_rest) {
  const protocol::Time deadline = now() + service_.options().drain_timeout;
  return one_at_a_time(to, [&](const handover::Dial& dial) {
    return handover::hand_over(*this, dial, rooms,
                               drains_the_rest ? std::optional(deadline) : std::nullopt);
  });
}

handover::Summary RoomMover::hand_over_to_successor(const http::Url& to) {
  return one_at_a_time(to, [&](const handover::Dial& dial) {
    return handover::hand_over_to_successor(*this, dial, now() + service_.options().drain_timeout);
  });
}

handover::Summary RoomMover::one_at_a_time(
    const http::Url& to, const std::function<handover::Summary(const handover::Dial&)>& work) {
  constexpr std::chrono::seconds time_for_stragglers(3);
  const std::unique_lock lock(moving_, std::try_to_lock);
  if (!lock) throw ApiError(409, "another handover is under way");
  busy_until_ = protocol::Time::max();
  handover::Summary summary = work([&] {
    handover::Departure::Ask ask = handover::dial_peer(to, service_.options().admin_token);
    const std::string own = service_.public_address();
    if (!own.empty() && ask({}).destination.server == own) {
      throw handover::LinkError(to.origin() + " is this server, or advertises its address");
    }
    return ask;
  });
  busy_until_ = now() + (summary.moved.empty() ? std::chrono::seconds(0) : time_for_stragglers);
  moved_out_ += summary.moved.size();
  spdlog::info("handed {} rooms over to {}, and {} stay", summary.moved.size(), to.origin(),
               summary.stayed.size());
  if (!summary.failure.empty()) spdlog::error("the handover broke off: {}", summary.failure);
  return summary;
}

bool RoomMover::is_busy() const { return now() < busy_until_.load(); }

void RoomMover::on_gate(const std::function<void(Gate&)>& job) { service_.runtime().on_gate(job); }

bool RoomMover::flush_store() {
  return service_.journal_folder() == nullptr || service_.journal_folder()->flush();
}

void RoomMover::pause() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

handover::Reply RoomMover::describe() const {
  const protocol::Destination own{service_.public_address(), service_.web_url()};
  if (own.server.empty()) {
    throw std::runtime_error("it does not know where clients can find it: give it --advertise");
  }
  return {own, !own.web.empty()};
}

std::unique_ptr<handover::Rebuild> RoomMover::start_rebuild(protocol::Replay journal) const {
  return std::make_unique<handover::Rebuild>(std::move(journal), service_.games(),
                                             service_.recording());
}

std::string RoomMover::objection(const Roster& roster) {
  std::string why;
  on_gate([&](Gate& gate) { why = gate.moves().objection(roster); });
  return why;
}

std::string RoomMover::hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) {
  return handover::hold_ready(*this, roster, rebuilt);
}

void RoomMover::settle(const handover::Request& request) {
  on_gate([&](Gate& gate) { handover::settle(gate, request); });
  moved_in_ += request.confirmed.size();
}

}  // namespace seamless::server
