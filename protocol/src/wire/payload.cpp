#include <algorithm>

#include <packet_generated.h>

#include <seamless/protocol/payload.hpp>

#include "wire/flat_fields.hpp"
#include "wire/flat_payload.hpp"
#include "wire/frequent_payloads.hpp"

namespace seamless::protocol {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

auto write(Builder& builder, const Segment& segment) {
  // An absent vector costs nothing.
  const auto data = segment.data.empty() ? 0 : write_bytes(builder, segment.data);
  return wire::CreateSegment(builder, segment.next_expected, segment.held, segment.sequence, data);
}

std::optional<Payload> read(const wire::Segment& segment) {
  return Segment{segment.next_expected(), segment.held(), segment.sequence(),
                 view_of(segment.data())};
}

auto write(Builder& builder, const Join& join) {
  const auto name = builder.CreateString(join.name);
  const auto room = builder.CreateString(join.room);
  const auto level = builder.CreateString(join.level);
  const auto game = join.game.empty() ? 0 : builder.CreateString(join.game);
  return wire::CreateJoin(builder, name, room, level, join.spectate,
                          write_bytes(builder, join.resume_key), join.datagram_bytes, game,
                          join.stream, join.move);
}

std::optional<Payload> read(const wire::Join& table) {
  Join join{text_of(table.name()), text_of(table.room()), text_of(table.level()), table.spectate()};
  const ByteView key = view_of(table.resume_key());
  if (!key.empty() && key.size() != join.resume_key.size()) return std::nullopt;
  std::ranges::copy(key, join.resume_key.begin());
  join.game = text_of(table.game());
  join.stream = table.stream();
  join.move = table.move();
  // A later release may be able to take more.
  join.datagram_bytes = std::min<std::size_t>(table.datagram_bytes(), max_datagram_bytes);
  return join;
}

auto write(Builder& builder, const Accept& accept) {
  return wire::CreateAccept(builder, accept.connection_id, accept.first_counter, accept.stream);
}

std::optional<Payload> read(const wire::Accept& accept) {
  // Counter zero went to the Join and to this answer, and a nonce must never come round again.
  if (accept.first_counter() == 0 || accept.first_counter() >> 63U != 0) return std::nullopt;
  return Accept{accept.connection_id(), accept.first_counter(), accept.stream()};
}

/// Cuts between characters.
std::string shortened(const std::string& text) {
  std::size_t size = std::min(text.size(), max_detail_bytes);
  while (size > 0 && (static_cast<std::uint8_t>(text[size]) & 0xC0U) == 0x80U) --size;
  return text.substr(0, size);
}

auto write(Builder& builder, const Leave& leave) {
  return wire::CreateLeave(builder, static_cast<std::uint8_t>(leave.reason),
                           builder.CreateString(shortened(leave.detail)));
}

std::optional<Payload> read(const wire::Leave& leave) {
  return Leave{reason_numbered(leave.reason()), text_of(leave.detail())};
}

auto write(Builder& builder, const PathChallenge& challenge) {
  return wire::CreatePathProbe(builder, challenge.token);
}

auto write(Builder& builder, const PathAnswer& answer) {
  return wire::CreatePathProbe(builder, answer.token);
}

auto write(Builder& builder, const Moved& moved) {
  const auto server = builder.CreateString(moved.to.server);
  return wire::CreateMoved(builder, server, builder.CreateString(moved.to.web), moved.move);
}

std::optional<Payload> read(const wire::Moved& moved) {
  return Moved{{text_of(moved.server()), text_of(moved.web())}, moved.move()};
}

auto write(Builder& builder, const UnknownPayload& /*unknown*/) {
  return wire::CreatePathProbe(builder);
}

template <typename Table>
std::optional<Payload> read_as(ByteView bytes) {
  const auto* table = verified_root<Table>(bytes);
  return table != nullptr ? read(*table) : std::nullopt;
}

template <typename Probe>
std::optional<Payload> read_probe(ByteView bytes) {
  const auto* probe = verified_root<wire::PathProbe>(bytes);
  return probe != nullptr ? std::optional<Payload>(Probe{probe->token()}) : std::nullopt;
}

/// In the order of `Payload`.
constexpr std::array readers{read_input,
                             read_snapshot,
                             read_as<wire::Segment>,
                             read_as<wire::Join>,
                             read_as<wire::Accept>,
                             read_as<wire::Leave>,
                             read_probe<PathChallenge>,
                             read_probe<PathAnswer>,
                             read_as<wire::Moved>};
static_assert(readers.size() + 1 == std::variant_size_v<Payload>);

}  // namespace

void encode_payload(const Payload& payload, Plaintext& plaintext) {
  plaintext.kind = payload_kinds[payload.index()];
  plaintext.size = 0;
  std::visit(Overloaded{
                 [&](const Input& input) { append_payload(plaintext, input); },
                 [&](const SnapshotPayload& snapshot) { append_payload(plaintext, snapshot); },
                 [&](const auto& content) {
                   append_table(plaintext,
                                [&](Builder& builder) { return write(builder, content); });
                 },
             },
             payload);
}

std::optional<Payload> decode_payload(const Plaintext& plaintext) {
  const std::size_t place =
      std::ranges::find(payload_kinds, plaintext.kind) - payload_kinds.begin();
  if (place >= readers.size()) return UnknownPayload{};
  return readers[place]({plaintext.data.data(), plaintext.size});
}

}  // namespace seamless::protocol
