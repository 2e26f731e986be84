#pragma once

#include <atomic>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "service/service.hpp"

namespace seamless::server::agones {

/// Moves the rooms of a server that is leaving its fleet to those that the lobby allocates, and
/// then drains it. It has a thread of its own, since a move takes longer than health can wait.
class Evacuation {
 public:
  Evacuation(Service& service, http::Url lobby);

  /// Agones now passes this server over.
  void begin() { has_begun_ = true; }

 private:
  void run(const std::stop_token& stop);
  /// False if it is worth waiting before the next.
  bool step();
  std::vector<RoomSummary> movable_rooms();
  /// As many as one server has space for. False if any of those stays.
  bool move_some(const std::vector<RoomSummary>& rooms);

  Service& service_;
  const http::Url lobby_;
  std::atomic<bool> has_begun_ = false;
  std::map<RoomId, int> refusals_;
  int broken_links_ = 0;
  bool is_done_ = false;
  std::jthread thread_;
};

}  // namespace seamless::server::agones
