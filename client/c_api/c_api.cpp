#include <algorithm>
#include <cstring>
#include <exception>
#include <vector>

#include <seamless/client/client.hpp>
#include <seamless/client/seamless.h>

namespace sim = seamless::sim;
using seamless::client::Client;
using seamless::client::Notice;
using seamless::client::Options;
using seamless::client::Status;

// The C names are the same numbers, so nothing is translated. Each list only grows at its end.
static_assert(SEAMLESS_BUTTON_DASH == sim::button::dash);
static_assert(SEAMLESS_BODY_STEERING == sim::body_flag::steering);
static_assert(SEAMLESS_MAX_PLAYERS == sim::max_players && SEAMLESS_NO_BODY == sim::no_body);
static_assert(SEAMLESS_STATUS_CLOSED == static_cast<int>(Status::closed));
static_assert(SEAMLESS_ROLE_TELEPORT == static_cast<int>(sim::Role::teleport));
static_assert(SEAMLESS_ROLE_DECORATION == static_cast<int>(sim::Role::decoration));
static_assert(SEAMLESS_NOTICE_DRAINING == static_cast<int>(Notice::Kind::draining));
static_assert(SEAMLESS_EVENT_TELEPORTED == static_cast<int>(sim::EventType::teleported));

namespace {

/// One convex part of a level, wherever the level keeps it.
struct Shape {
  const sim::Polygon* polygon;
  sim::Role role;
  float speed = 0;
  const sim::Platform* platform = nullptr;
};

/// From back to front.
std::vector<Shape> shapes_of(const sim::Level& level) {
  std::vector<Shape> shapes;
  for (const sim::Polygon& each : level.decorations)
    shapes.push_back({&each, sim::Role::decoration});
  for (const sim::Zone& zone : level.zones) {
    for (const sim::Polygon& each : zone.shapes) shapes.push_back({&each, zone.role});
  }
  for (const sim::Piece& piece : level.terrain) {
    shapes.push_back({&piece.shape, piece.role, piece.speed});
  }
  for (const sim::Platform& platform : level.platforms) {
    const sim::Role role = platform.one_way ? sim::Role::one_way : sim::Role::solid;
    for (const sim::Polygon& each : platform.shapes) shapes.push_back({&each, role, 0, &platform});
  }
  return shapes;
}

template <typename Struct>
bool is_sized(const Struct* given) {
  return given != nullptr && given->struct_size > sizeof given->struct_size;
}

/// Writes only the fields that the caller's release knows, and leaves those that this one lacks.
template <typename Struct>
bool deliver(Struct* destination, Struct value) {
  if (!is_sized(destination)) return false;
  value.struct_size = destination->struct_size;
  std::memcpy(destination, &value, std::min(value.struct_size, sizeof value));
  return true;
}

bool deliver_body(seamless_body* destination, const sim::Body& body) {
  return deliver(destination, {.id = body.id,
                               .flags = body.flags,
                               .x = body.position.x,
                               .y = body.position.y,
                               .velocity_x = body.velocity.x,
                               .velocity_y = body.velocity.y,
                               .width = body.size.x,
                               .height = body.size.y,
                               .angle = body.angle,
                               .tag = body.tag});
}

Options options_of(const seamless_options& given) {
  seamless_options known{};
  std::memcpy(&known, &given, std::min(given.struct_size, sizeof known));
  Options options{.spectate = known.spectate != 0,
                  .added_round_trip_ms = known.added_round_trip_ms,
                  .added_jitter_ms = known.added_jitter_ms,
                  .added_loss_percent = known.added_loss_percent};
  const auto take = [](std::string& option, const char* text) {
    if (text != nullptr) option = text;
  };
  take(options.server, known.server);
  take(options.ticket, known.ticket);
  take(options.name, known.name);
  take(options.room, known.room);
  take(options.level, known.level);
  take(options.cache_folder, known.cache_folder);
  if (known.connect_timeout_s != 0) options.connect_timeout_s = known.connect_timeout_s;
  return options;
}

}  // namespace

struct seamless_client {  // NOLINT(readability-identifier-naming)
  /// Empty once `failure` is set.
  std::optional<Client> client;
  /// What went wrong on this side of the client. Literals, so that they need no memory.
  struct {
    const char* code = "bad_option";
    const char* text = "Set struct_size in seamless_options, as SEAMLESS_INIT does.";
  } failure;

  std::shared_ptr<const sim::Level> level;
  std::vector<Shape> shapes;
  Notice notice;
  sim::Result result;
};

namespace {

bool is_alive(const seamless_client* handle) { return handle != nullptr && handle->client; }

/// Runs what may allocate. Returns whether it ran to its end.
bool guarded(seamless_client* handle, auto&& work) noexcept {
  if (!is_alive(handle)) return false;
  try {
    work(*handle->client);
    return true;
  } catch (...) {
    handle->failure = {"internal_error", "The game ran out of memory, or met a fault of its own."};
    handle->client.reset();
    return false;
  }
}

}  // namespace

const char* seamless_version() { return SEAMLESS_VERSION; }

seamless_client* seamless_connect(const seamless_options* options) try {
  auto handle = std::make_unique<seamless_client>();
  if (options == nullptr) handle->client.emplace(Options{});
  if (is_sized(options)) handle->client.emplace(options_of(*options));
  return handle.release();
} catch (...) {
  return nullptr;
}

void seamless_reconnect(seamless_client* client, const char* ticket) {
  guarded(client, [&](Client& inner) { inner.reconnect(ticket != nullptr ? ticket : ""); });
}

void seamless_destroy(seamless_client* client) { delete client; }

uint32_t seamless_update(seamless_client* client, uint32_t buttons) {
  Status status = Status::closed;
  const bool ran = guarded(client, [&](Client& inner) {
    status = inner.update(static_cast<sim::Buttons>(buttons));
    if (inner.level() == client->level) return;
    client->level = inner.level();
    client->shapes = client->level ? shapes_of(*client->level) : std::vector<Shape>();
  });
  return static_cast<uint32_t>(ran ? status : Status::closed);
}

bool seamless_send(seamless_client* client, const void* message, size_t size) {
  if (message == nullptr && size > 0) return false;
  bool sent = false;
  guarded(client, [&](Client& inner) {
    sent = inner.send({static_cast<const char*>(message), size});
  });
  return sent;
}

void seamless_watch(seamless_client* client, uint32_t body) {
  const auto id = static_cast<sim::BodyId>(std::min<uint32_t>(body, sim::no_body));
  guarded(client, [&](Client& inner) { inner.watch(id); });
}

bool seamless_get_state(const seamless_client* client, seamless_state* state) {
  seamless_state value{.status = SEAMLESS_STATUS_CLOSED,
                       .player = SEAMLESS_NO_BODY,
                       .room = "",
                       .mode = "",
                       .level = "",
                       .error_code = client != nullptr ? client->failure.code : "internal_error",
                       .error_text = client != nullptr ? client->failure.text : "Out of memory."};
  if (!is_alive(client)) return deliver(state, value);
  const Client& inner = *client->client;
  value.status = static_cast<uint32_t>(inner.status());
  value.player = inner.player();
  value.room = inner.room().c_str();
  value.mode = inner.mode().c_str();
  if (client->level) {
    value.level = client->level->name.c_str();
    value.level_width = client->level->size.x;
    value.level_height = client->level->size.y;
  }
  value.level_progress = inner.level_progress();
  value.tick = inner.tick();
  value.tick_rate = inner.settings().tick_rate;
  value.error_is_temporary = inner.error().temporary ? 1 : 0;
  value.error_code = inner.error().code.c_str();
  value.error_text = inner.error().text.c_str();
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

bool seamless_body_at(const seamless_client* client, size_t index, seamless_body* body) {
  return is_alive(client) && index < client->client->bodies().size() &&
         deliver_body(body, client->client->bodies()[index]);
}

bool seamless_own_body(const seamless_client* client, seamless_body* body) {
  if (!is_alive(client)) return false;
  const sim::Body* own = client->client->find_body(client->client->player());
  return own != nullptr && deliver_body(body, *own);
}

bool seamless_shape_at(const seamless_client* client, size_t index, seamless_shape* shape) {
  if (!is_alive(client) || index >= client->shapes.size()) return false;
  const Shape& found = client->shapes[index];
  seamless_shape value{.role = static_cast<uint32_t>(found.role),
                       .moving = found.platform != nullptr ? 1U : 0U,
                       .speed = found.speed,
                       .point_count = found.polygon->count};
  sim::Vec2 offset;
  if (found.platform != nullptr) {
    offset =
        found.platform->offset_at(client->client->tick(), client->client->settings().tick_rate);
  }
  for (uint32_t i = 0; i < value.point_count; ++i) {
    value.x[i] = found.polygon->points[i].x + offset.x;
    value.y[i] = found.polygon->points[i].y + offset.y;
  }
  return deliver(shape, value);
}

bool seamless_player_at(const seamless_client* client, size_t index, seamless_player* player) {
  if (!is_alive(client) || index >= client->client->players().size()) return false;
  const sim::Player& found = client->client->players()[index];
  return deliver(player, {.name = found.name.c_str(), .id = found.id, .note = ""});
}

bool seamless_next_notice(seamless_client* client, seamless_notice* notice) {
  bool found = false;
  const bool ran = is_sized(notice) && guarded(client, [&](Client& inner) {
                     std::optional<Notice> next = inner.next_notice();
                     found = next.has_value();
                     if (found) client->notice = std::move(*next);
                   });
  if (!ran || !found) return false;

  Notice& next = client->notice;
  const std::string* text = &next.text;
  uint32_t body = next.event.body;
  if (next.kind == Notice::Kind::joined || next.kind == Notice::Kind::left) {
    text = &next.player.name;
    body = next.player.id;
  } else if (next.kind == Notice::Kind::result) {
    client->result = std::move(next.result);
    text = &client->result.summary;
  }
  return deliver(notice, {.kind = static_cast<uint32_t>(next.kind),
                          .event = static_cast<uint32_t>(next.event.type),
                          .body = body,
                          .subject = next.event.subject,
                          .x = next.event.position.x,
                          .y = next.event.position.y,
                          .new_match = next.new_match ? 1U : 0U,
                          .tick = next.event.tick,
                          .seconds = next.seconds,
                          .key = next.key.c_str(),
                          .text = text->c_str(),
                          .text_size = text->size()});
}

bool seamless_standing_at(const seamless_client* client, size_t index, seamless_player* standing) {
  if (client == nullptr || index >= client->result.standings.size()) return false;
  const sim::Standing& found = client->result.standings[index];
  return deliver(standing, {.name = found.player.name.c_str(),
                            .id = found.player.id,
                            .place = found.place,
                            .score = found.score,
                            .note = found.note.c_str()});
}

const char* seamless_published(const seamless_client* client, const char* key, size_t* size) {
  const std::string_view value =
      is_alive(client) && key != nullptr ? client->client->published(key) : std::string_view();
  if (size != nullptr) *size = value.size();
  // It views the whole of a std::string, so a zero follows.
  return value.empty() ? nullptr : value.data();
}
