#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <packet_generated.h>

#include <seamless/protocol/payload.hpp>

#include "wire/flat_fields.hpp"

namespace seamless::protocol {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

constexpr std::uint16_t complete_flag = 1;
constexpr std::uint16_t receipt_flag = 2;
constexpr std::uint16_t more_fields_flag = 4;
constexpr unsigned own_events_shift = 4;
static_assert(own_events_modulus << own_events_shift == 0x10000);

/// Lets a builder work on the stack.
class Arena : public flatbuffers::Allocator {
 public:
  static constexpr std::size_t capacity = 2048;

  std::uint8_t* allocate(std::size_t size) override {
    if (size > capacity) throw std::length_error("a payload outgrew its datagram");
    return bytes_.data();
  }
  void deallocate(std::uint8_t* /*bytes*/, std::size_t /*size*/) override {}

 private:
  alignas(std::uint64_t) std::array<std::uint8_t, capacity> bytes_;
};

/// An absent vector costs nothing.
auto write_if_any(Builder& builder, ByteView bytes) {
  return bytes.empty() ? 0 : write_bytes(builder, bytes);
}

auto write(Builder& builder, const Input& input) {
  const wire::InputHeader header(input.newest_tick, input.snapshot_tick, input.snapshot_hold_ms,
                                 input.snapshots_received, input.watched_body);
  const auto extras = write_if_any(builder, input.extras);
  return wire::CreateInput(builder, &header, write_bytes(builder, input.buttons), extras);
}

std::optional<Payload> read(const wire::Input& input) {
  if (input.buttons()->size() > max_inputs_per_packet) return std::nullopt;
  const wire::InputHeader& header = *input.header();
  return Input{header.newest_tick(),      view_of(input.buttons()),    header.snapshot_tick(),
               header.snapshot_hold_ms(), header.snapshots_received(), header.watched_body(),
               view_of(input.extras())};
}

auto write(Builder& builder, const SnapshotPayload& snapshot) {
  const InputReceipt receipt = snapshot.receipt.value_or(InputReceipt{});
  const wire::SnapshotHeader header(
      snapshot.tick, snapshot.checksum, receipt.ahead, receipt.hold_ms, receipt.missed,
      snapshot.baseline_age, snapshot.stage,
      (snapshot.complete ? complete_flag : 0) | (snapshot.receipt ? receipt_flag : 0) |
          (snapshot.fields_complete ? 0 : more_fields_flag) |
          snapshot.own_events << own_events_shift);
  const auto fields = write_if_any(builder, snapshot.fields);
  return wire::CreateSnapshot(builder, &header, write_bytes(builder, snapshot.delta), fields);
}

std::optional<Payload> read(const wire::Snapshot& table) {
  const wire::SnapshotHeader& header = *table.header();
  SnapshotPayload snapshot{
      .tick = header.tick(),
      .checksum = header.checksum(),
      .baseline_age = header.baseline_age(),
      .stage = header.stage(),
      .complete = (header.flags() & complete_flag) != 0,
      .delta = view_of(table.delta()),
      .fields = view_of(table.fields()),
      .fields_complete = (header.flags() & more_fields_flag) == 0,
      .own_events = static_cast<std::uint16_t>(header.flags() >> own_events_shift)};
  if ((header.flags() & receipt_flag) != 0) {
    snapshot.receipt = {header.input_ahead(), header.input_hold_ms(), header.inputs_missed()};
  }
  return snapshot;
}

auto write(Builder& builder, const Segment& segment) {
  return wire::CreateSegment(builder, segment.next_expected, segment.held, segment.sequence,
                             write_if_any(builder, segment.data));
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
constexpr std::array readers{
    read_as<wire::Input>,      read_as<wire::Snapshot>, read_as<wire::Segment>,
    read_as<wire::Join>,       read_as<wire::Accept>,   read_as<wire::Leave>,
    read_probe<PathChallenge>, read_probe<PathAnswer>,  read_as<wire::Moved>};
static_assert(readers.size() + 1 == std::variant_size_v<Payload>);

}  // namespace

void encode_payload(const Payload& payload, Plaintext& plaintext) {
  Arena arena;
  Builder builder(Arena::capacity, &arena);
  std::visit([&](const auto& content) { builder.Finish(write(builder, content)); }, payload);
  if (builder.GetSize() > max_plaintext_bytes) {
    throw std::length_error("a payload outgrew its datagram");
  }
  plaintext.kind = first_sealed_kind + payload.index();
  plaintext.size = builder.GetSize();
  std::memcpy(plaintext.data.data(), builder.GetBufferPointer(), plaintext.size);
}

std::optional<Payload> decode_payload(const Plaintext& plaintext) {
  const auto place = static_cast<std::size_t>(plaintext.kind - first_sealed_kind);
  if (place >= readers.size()) return UnknownPayload{};
  return readers[place]({plaintext.data.data(), plaintext.size});
}

}  // namespace seamless::protocol
