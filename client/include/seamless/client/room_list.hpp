// A lobby's public rooms, for a player to choose from.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <seamless/client/types.hpp>

namespace seamless::client {

struct ListedRoom {
  /// Join it with this as `Options::room`.
  std::string name;
  std::string game;
  std::string level;
  std::uint32_t players = 0;
  std::uint32_t size = 0;
  bool started = false;
};

/// No call waits for the network, and none throws for anything that the network or the lobby does.
class RoomList {
 public:
  /// Starts to ask, with the lobby's URL and token, `game` and `connect_timeout_s`.
  explicit RoomList(const Options& options);
  RoomList(RoomList&& other) noexcept;
  RoomList& operator=(RoomList&& other) noexcept;
  ~RoomList();

  /// Call it once a frame until it returns true.
  bool update();
  std::span<const ListedRoom> rooms() const;
  /// Empty if nothing went wrong.
  const Error& error() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace seamless::client
