// What two servers say to each other. The source asks, and the target answers.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/carried.hpp"

namespace seamless::server::handover {

/// More of one room.
struct Parcel {
  std::uint64_t move = 0;
  Roster roster;
  /// The start of a journal, in place of any so far, or else the blocks that follow.
  bool begins = false;
  protocol::Bytes journal;
  /// In the last. The target then holds the room ready, or refuses it.
  std::optional<RoomState> state;
};

struct Request {
  std::vector<Parcel> parcels;
  /// The moves of rooms that the source has given up, and of those that it keeps after all.
  std::vector<std::uint64_t> confirmed;
  std::vector<std::uint64_t> cancelled;
  /// For a target that takes the source's address, and so would accept its tickets.
  std::vector<UsedTicket> used_tickets;
};

struct Reply {
  protocol::Destination destination;
  bool has_web = false;
  /// By move, why it will not take that room.
  std::map<std::uint64_t, std::string> refusals;
};

// In CBOR, and a roster in a journal in JSON. A field that is missing keeps its default, and one
// that is unknown is passed over. The readers throw std::runtime_error.
protocol::Bytes encode(const Request& request);
protocol::Bytes encode(const Reply& reply);
std::string encode(const Roster& roster);
Request read_request(protocol::ByteView bytes);
Reply read_reply(protocol::ByteView bytes);
Roster read_roster(const std::string& json);

}  // namespace seamless::server::handover
