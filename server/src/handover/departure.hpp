#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "handover/host.hpp"
#include "handover/messages.hpp"

namespace seamless::server::handover {

/// The target did not answer, and may or may not have heard.
struct LinkError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The source's side of moving rooms to one target. core/gate/moves.hpp has the steps.
class Departure {
 public:
  /// Throws LinkError, as do the constructor and the two calls. The rooms then play on here.
  using Ask = std::function<Reply(const Request&)>;
  /// Why each of these rooms stays.
  using Stays = std::map<RoomId, std::string>;

  Departure(Host& host, Ask ask);

  /// Sends the target what it lacks of a room's journal, while the room plays on.
  Stays catch_up(RoomId room);
  /// Moves all of them that are still open, or none. With `takes_address`, the target is about to
  /// listen where this server does.
  Stays move(const std::vector<RoomId>& rooms, bool takes_address = false);
  /// How many have left.
  std::size_t moved() const { return moved_; }

 private:
  struct Progress {
    std::uint64_t move = protocol::random_bytes<std::uint64_t>();
    Journal::Position sent;
  };

  /// Adds a parcel for each room that has a journal, or says why it stays.
  Stays pack(const std::vector<RoomId>& rooms, Request& request);
  Stays send(const Request& request);
  Stays freeze(const std::vector<RoomId>& rooms);
  Stays give_up(const std::vector<RoomId>& rooms);
  void keep(const std::vector<RoomId>& rooms);
  /// On the gate's thread, for each that is still open.
  void for_each(const std::vector<RoomId>& rooms,
                const std::function<void(Gate&, RoomEntry&)>& job);
  void tell(const Request& request);

  Host& host_;
  Ask ask_;
  Reply target_;
  protocol::ReplayEncoder encoder_;
  std::map<RoomId, Progress> progress_;
  std::size_t moved_ = 0;
};

}  // namespace seamless::server::handover
