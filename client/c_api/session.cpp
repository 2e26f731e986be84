// Connecting, running a frame, and how the connection stands.
#include <seamless/client/input.hpp>

#include "handle.hpp"
#include "options.hpp"

using namespace seamless;
using namespace seamless::c_api;

using client::Status;

namespace {

void follow_level(seamless_client& handle, const Client& inner) {
  if (inner.level() == handle.level) return;
  handle.level = inner.level();
  handle.shapes = handle.level ? shapes_of(*handle.level) : std::vector<Shape>();
}

}  // namespace

const char* seamless_version() { return SEAMLESS_VERSION; }

seamless_client* seamless_connect(const seamless_options* options) try {
  auto handle = std::make_unique<seamless_client>();
  if (options == nullptr || is_sized(options)) handle->client.emplace(options_of(options));
  return handle.release();
} catch (...) {
  return nullptr;
}

void seamless_reconnect(seamless_client* client, const char* ticket) {
  guarded(client, [&](Client& inner) {
    inner.reconnect(ticket != nullptr ? ticket : "");
    follow_level(*client, inner);
  });
}

void seamless_destroy(seamless_client* client) { delete client; }

uint32_t seamless_update(seamless_client* client, uint32_t buttons) {
  const seamless_input input{sizeof input, static_cast<sim::Buttons>(buttons)};
  return seamless_update_input(client, &input);
}

uint32_t seamless_update_input(seamless_client* client, const seamless_input* input) {
  const seamless_input held = known_part_of(input);
  Status status = Status::closed;
  const bool ran = guarded(client, [&](Client& inner) {
    status = inner.update_input(client::input_of(static_cast<std::uint16_t>(held.buttons),
                                                 {held.stick_x, held.stick_y}, held.aim));
    follow_level(*client, inner);
  });
  return number_of(ran ? status : Status::closed);
}

void seamless_watch(seamless_client* client, uint32_t body) {
  guarded(client, [&](Client& inner) { inner.watch(body_id_of(body)); });
}

bool seamless_get_state(const seamless_client* client, seamless_state* state) {
  const Fault fault = client != nullptr ? client->fault : internal_fault;
  seamless_state value{.status = SEAMLESS_STATUS_CLOSED,
                       .player = SEAMLESS_NO_BODY,
                       .room = "",
                       .mode = "",
                       .level = "",
                       .error_code = fault.code,
                       .error_text = fault.text,
                       .code = ""};
  if (!is_alive(client)) return deliver(state, value);
  const Client& inner = *client->client;
  value.status = static_cast<uint32_t>(inner.status());
  value.player = inner.player();
  value.room = inner.room().c_str();
  value.code = inner.code().c_str();
  value.mode = inner.mode().c_str();
  if (client->level) {
    value.level = client->level->name.c_str();
    value.level_width = client->level->size.x;
    value.level_height = client->level->size.y;
    value.pixels_per_metre = client->level->pixels_per_metre;
  }
  value.level_progress = inner.level_progress();
  value.tick = inner.tick();
  value.tick_rate = inner.settings().tick_rate;
  value.error_is_temporary = inner.error().temporary ? 1 : 0;
  value.error_code = inner.error().code.c_str();
  value.error_text = inner.error().text.c_str();
  value.button_count = number_of(inner.settings().input.buttons);
  value.uses_stick = number_of(inner.settings().input.stick);
  value.uses_aim = number_of(inner.settings().input.aim);
  return deliver(state, value);
}

bool seamless_get_link(const seamless_client* client, seamless_link* link) {
  if (!is_alive(client)) return false;
  const auto stats = client->client->link();
  return deliver(link, {.round_trip_ms = stats.round_trip_ms,
                        .jitter_ms = stats.jitter_ms,
                        .loss_percent = stats.loss_percent,
                        .down_bytes_per_s = stats.down_bytes_per_s,
                        .up_bytes_per_s = stats.up_bytes_per_s,
                        .interpolation_delay_ms = stats.interpolation_delay_ms,
                        .inputs = stats.inputs,
                        .inputs_missed = stats.inputs_missed});
}
