// A lobby's public rooms.
#include <seamless/client/room_list.hpp>

#include "handle.hpp"
#include "options.hpp"

using namespace seamless;
using namespace seamless::c_api;

struct seamless_room_list {  // NOLINT(readability-identifier-naming)
  /// Empty once `fault` is set.
  std::optional<client::RoomList> list;
  Fault fault = unsized_options;
};

seamless_room_list* seamless_list_rooms(const seamless_options* options) try {
  auto handle = std::make_unique<seamless_room_list>();
  if (options == nullptr || is_sized(options)) handle->list.emplace(options_of(options));
  return handle.release();
} catch (...) {
  return nullptr;
}

bool seamless_update_room_list(seamless_room_list* list, seamless_error* error) {
  if (list == nullptr || !list->list) {
    const Fault fault = list != nullptr ? list->fault : internal_fault;
    deliver(error, {.code = fault.code, .text = fault.text});
    return true;
  }
  try {
    if (!list->list->update()) return false;
  } catch (...) {
    *list = {.fault = internal_fault};
    return seamless_update_room_list(list, error);
  }
  const client::Error& outcome = list->list->error();
  deliver(error, {.code = outcome.code.c_str(),
                  .text = outcome.text.c_str(),
                  .is_temporary = number_of(outcome.temporary)});
  return true;
}

bool seamless_room_at(const seamless_room_list* list, size_t index, seamless_room* room) {
  if (list == nullptr || !list->list || index >= list->list->rooms().size()) return false;
  const client::ListedRoom& found = list->list->rooms()[index];
  return deliver(room, {.name = found.name.c_str(),
                        .game = found.game.c_str(),
                        .level = found.level.c_str(),
                        .players = found.players,
                        .size = found.size,
                        .started = number_of(found.started)});
}

void seamless_destroy_room_list(seamless_room_list* list) { delete list; }
