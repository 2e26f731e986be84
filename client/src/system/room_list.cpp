#include <seamless/client/room_list.hpp>

#include "system/web_lobby.hpp"

namespace seamless::client {

struct RoomList::Parts {
  /// Empty once it has ended.
  std::optional<HttpCall> call;
  std::vector<ListedRoom> rooms;
  Error error;
};

RoomList::RoomList(const Options& options) : parts_(std::make_unique<Parts>()) {
  try {
    parts_->call.emplace(rooms_request(options));
  } catch (const Failure& failure) {
    parts_->error = failure.error;
  }
}

RoomList::RoomList(RoomList&& other) noexcept = default;
RoomList& RoomList::operator=(RoomList&& other) noexcept = default;
RoomList::~RoomList() = default;

bool RoomList::update() {
  if (!parts_->call) return true;
  try {
    const std::optional<HttpResponse> response = parts_->call->poll();
    if (!response) return false;
    parts_->rooms = read_rooms(*response);
  } catch (const Failure& failure) {
    parts_->error = failure.error;
  }
  parts_->call.reset();
  return true;
}

std::span<const ListedRoom> RoomList::rooms() const { return parts_->rooms; }
const Error& RoomList::error() const { return parts_->error; }

}  // namespace seamless::client
