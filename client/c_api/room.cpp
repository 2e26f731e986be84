// Who is in the room, and what its rules and this player tell each other.
#include <string>
#include <utility>

#include "handle.hpp"

using namespace seamless;
using namespace seamless::c_api;

using client::Notice;

bool seamless_send(seamless_client* client, const void* message, size_t size) {
  if (message == nullptr && size > 0) return false;
  bool sent = false;
  guarded(client, [&](Client& inner) {
    sent = inner.send({static_cast<const char*>(message), size});
  });
  return sent;
}

bool seamless_player_at(const seamless_client* client, size_t index, seamless_player* player) {
  if (!is_alive(client) || index >= client->client->players().size()) return false;
  const sim::Player& found = client->client->players()[index];
  return deliver(
      player,
      {.name = found.name.c_str(), .id = found.id, .note = "", .is_bot = found.is_bot ? 1U : 0U});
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
                          .text_size = text->size(),
                          .label = next.event.label.c_str()});
}

bool seamless_standing_at(const seamless_client* client, size_t index, seamless_player* standing) {
  if (client == nullptr || index >= client->result.standings.size()) return false;
  const sim::Standing& found = client->result.standings[index];
  return deliver(standing, {.name = found.player.name.c_str(),
                            .id = found.player.id,
                            .place = found.place,
                            .score = found.score,
                            .note = found.note.c_str(),
                            .is_bot = found.player.is_bot ? 1U : 0U});
}

const char* seamless_published(const seamless_client* client, const char* key, size_t* size) {
  const std::string_view value =
      is_alive(client) && key != nullptr ? client->client->published(key) : std::string_view();
  if (size != nullptr) *size = value.size();
  // It views the whole of a std::string, so a zero follows.
  return value.empty() ? nullptr : value.data();
}
