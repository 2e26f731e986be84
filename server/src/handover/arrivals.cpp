#include "handover/arrivals.hpp"

#include <stdexcept>
#include <utility>

namespace seamless::server::handover {

std::string hold_ready(Host& host, const Roster& roster,
                       const std::shared_ptr<RebuiltMatch>& rebuilt) {
  std::string why;
  host.on_gate([&](Gate& gate) {
    why = gate.moves().objection(roster);
    if (why.empty()) gate.moves().deliver(gate.moves().expect(roster, 0, host.now()), rebuilt);
  });
  // Once the source has given it up, this is the only copy.
  if (!why.empty() || host.flush_store()) return why;
  host.on_gate([&](Gate& gate) { gate.moves().cancel(roster.moved.move); });
  return "the disk of the target's --journal does not answer";
}

void settle(Gate& gate, const Request& request) {
  for (const UsedTicket& ticket : request.used_tickets) gate.tickets().use(ticket);
  for (const std::uint64_t move : request.confirmed) gate.moves().confirm(move);
  for (const std::uint64_t move : request.cancelled) gate.moves().cancel(move);
}

Reply Arrivals::answer(Request request, protocol::Time now) {
  Reply reply = target_.describe();
  for (Parcel& parcel : std::exchange(request.parcels, {})) {
    try {
      take(parcel, now);
    } catch (const std::exception& error) {
      reply.refusals[parcel.move] = error.what();
    }
  }
  for (const std::uint64_t move : request.cancelled) take_out(move);
  target_.settle(request);
  return reply;
}

void Arrivals::take(Parcel& parcel, protocol::Time now) {
  const auto refuse_for = [](const std::string& why) {
    if (!why.empty()) throw std::runtime_error(why);
  };
  std::unique_ptr<Rebuild> rebuild = take_out(parcel.move);
  if (parcel.begins) refuse_for(target_.objection(parcel.roster));
  std::shared_ptr<RebuiltMatch> rebuilt;
  try {
    if (parcel.begins) {
      rebuild = target_.start_rebuild(protocol::Replay(std::move(parcel.journal)));
    } else {
      refuse_for(rebuild ? "" : "it has forgotten the start of the journal");
      rebuild->add(parcel.journal);
    }
    rebuild->catch_up([this] { return !target_.is_stopping(); });
    if (parcel.state) rebuilt = rebuild->finish(std::move(parcel.state));
  } catch (const std::exception& error) {
    refuse_for(std::string("the target says: ") + error.what());
  }

  if (rebuilt) {
    parcel.roster.custody = Custody::offered;
    parcel.roster.moved = {.move = parcel.move};
    return refuse_for(target_.hold_ready(parcel.roster, std::move(rebuilt)));
  }
  const std::scoped_lock lock(mutex_);
  waiting_[parcel.move] = {std::move(rebuild), now};
}

std::unique_ptr<Rebuild> Arrivals::take_out(std::uint64_t move) {
  const std::scoped_lock lock(mutex_);
  auto node = waiting_.extract(move);
  return node ? std::move(node.mapped().rebuild) : nullptr;
}

void Arrivals::sweep(protocol::Time now) {
  constexpr std::chrono::minutes patience(10);
  const std::scoped_lock lock(mutex_);
  std::erase_if(waiting_, [&](const auto& entry) { return now - entry.second.since > patience; });
}

}  // namespace seamless::server::handover
