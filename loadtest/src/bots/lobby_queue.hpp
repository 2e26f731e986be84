#pragma once

#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <seamless/protocol/message.hpp>
#include <seamless/protocol/payload.hpp>

#include "plan.hpp"
#include "report/tally.hpp"

namespace seamless::loadtest {

/// What the lobby gave one bot.
struct LobbySeat {
  /// None if it was refused.
  std::optional<protocol::Ticket> ticket;
  protocol::Reason refusal = protocol::Reason::unreachable;
  protocol::Destination server;
  /// Shared by a party: the room that the first of it to arrive is in.
  std::shared_ptr<std::string> party_room;
};

/// Asks the lobby for a party at a time, on other threads, so that no bot waits for it.
class LobbyQueue {
 public:
  explicit LobbyQueue(const Plan& plan) : plan_(plan) {}

  /// Nothing until an answer has come. `wanted` is how many seats could be used at once.
  std::optional<LobbySeat> take(std::size_t wanted);

 private:
  const Plan& plan_;
  std::deque<std::future<std::vector<LobbySeat>>> asked_;
  std::deque<LobbySeat> ready_;
};

/// Holds where bots really sit against what the lobby promised. All the swarms share it.
class SeatAudit {
 public:
  /// The seat counts as taken for as long as the result is kept.
  std::shared_ptr<void> note(const LobbySeat& seat, const protocol::Welcome& welcome, Tally& tally);

 private:
  std::mutex mutex_;
  std::set<std::pair<std::string, sim::PlayerId>> taken_;
};

}  // namespace seamless::loadtest
