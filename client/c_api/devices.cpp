// The parts of a level that come and go, and what players have taken of them.
#include <limits>

#include "handle.hpp"

using namespace seamless;
using namespace seamless::c_api;

namespace {

double tick_if_known(std::optional<sim::Tick> tick) {
  return tick ? static_cast<double>(*tick) : -1;
}

}  // namespace

bool seamless_device_at(const seamless_client* client, size_t index, seamless_device* device) {
  const sim::LevelDevice* drawn = element_at(client, &sim::Level::devices, index);
  if (drawn == nullptr) return false;
  const std::optional<sim::DeviceState> state = client->client->device(index);
  if (!state) return false;
  const sim::Box box = sim::bounds(drawn->shapes);
  return deliver(device, {.kind = drawn->kind.c_str(),
                          .changes_at = tick_if_known(state->changes_at),
                          .changed_at = tick_if_known(state->changed_at),
                          .active = number_of(state->active),
                          .by = state->by,
                          .index = number_of(index),
                          .id = number_of(sim::first_device + index),
                          .role = number_of(drawn->role),
                          .object = object_index_of(drawn->object),
                          .x = box.centre().x,
                          .y = box.centre().y,
                          .width = box.size().x,
                          .height = box.size().y,
                          .shape_count = number_of(drawn->shapes.size()),
                          .target_count = number_of(drawn->targets.size()),
                          .starts_off = number_of(drawn->starts_off),
                          .surface = number_of(drawn->surface),
                          .each = number_of(drawn->each),
                          .hold = number_of(drawn->hold),
                          .time = drawn->time,
                          .delay = drawn->delay,
                          .respawn = drawn->respawn,
                          .speed = drawn->speed,
                          .acceleration_x = drawn->acceleration.x,
                          .acceleration_y = drawn->acceleration.y});
}

bool seamless_device_shape_at(const seamless_client* client, size_t device, size_t index,
                              seamless_shape* shape) {
  const sim::LevelDevice* drawn = element_at(client, &sim::Level::devices, device);
  if (drawn == nullptr || index >= drawn->shapes.size()) return false;
  seamless_shape value{.role = number_of(drawn->role),
                       .speed = drawn->speed,
                       .id = number_of(sim::first_device + device),
                       .object = object_index_of(drawn->object)};
  set_points(value, drawn->shapes[index]);
  return deliver(shape, value);
}

bool seamless_device_target_at(const seamless_client* client, size_t device, size_t index,
                               seamless_device* target) {
  const sim::LevelDevice* drawn = element_at(client, &sim::Level::devices, device);
  return drawn != nullptr && index < drawn->targets.size() &&
         seamless_device_at(client, drawn->targets[index], target);
}

int32_t seamless_carried(const seamless_client* client, uint32_t player, const char* kind) {
  if (!is_alive(client) || kind == nullptr) return 0;
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(
      client->client->carried(body_id_of(player), kind), Limits::min(), Limits::max()));
}
