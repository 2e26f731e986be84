// Each parser of the wire on its own. The first byte picks one. What a parser accepts must come
// back the same after a trip through its encoder.

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/field_delta.hpp>
#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/input_extras.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/payload.hpp>
#include <seamless/protocol/ticket.hpp>
#include <seamless/protocol/versions.hpp>

#include "crypto/primitives.hpp"
#include "sim/core/field_values.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void handshake(ByteView bytes) {
  const auto packet = decode_handshake(bytes.first(std::min(bytes.size(), max_datagram_bytes)));
  if (packet)
    require(decode_handshake(encode_handshake(*packet).bytes())->index() == packet->index());
}

void texts(ByteView bytes) {
  const std::string text(bytes.begin(), bytes.end());
  is_valid_name(text);
  if (const auto address = parse_address(text))
    require(parse_address(to_string(*address)) == address);
  if (const auto ticket = parse_ticket(text)) {
    require(parse_ticket(format_ticket(*ticket))->sealed == ticket->sealed);
  }
  try {
    require(!parse_keys(text).empty());
  } catch (const std::invalid_argument&) {
    // Refusing is the right answer to most text.
  }
}

/// As they come, and sealed with the right key, as a faulty backend would send them.
void ticket_claims(ByteView bytes) {
  const KeyRing keys{{1, Key{1}}};
  open_ticket(keys, bytes);
  const Bytes heading{1, 1, 0, 0, 0};
  Bytes ciphertext(bytes.size() + tag_bytes);
  encrypt(keys[0].secret, {}, heading, bytes, ciphertext.data());
  Bytes sealed = heading;
  put(sealed, Nonce{});
  append(sealed, ciphertext);
  if (const auto opened = open_ticket(keys, sealed)) {
    require(open_ticket(keys, mint_ticket(keys[0], opened->claims).sealed)->claims ==
            opened->claims);
  }
}

void payloads(ByteView bytes) {
  Plaintext plaintext{.size = std::min(bytes.size(), max_plaintext_bytes)};
  std::copy_n(bytes.begin(), plaintext.size, plaintext.data.begin());
  for (plaintext.kind = first_sealed_kind; plaintext.kind <= snapshot_kind; ++plaintext.kind) {
    for (const Dialect* dialect : {&current_version, &version1}) {
      const auto payload = dialect->decode(plaintext);
      if (payload && payload->index() > 1 && !std::holds_alternative<UnknownPayload>(*payload)) {
        require(payload_kinds[payload->index()] == plaintext.kind);
      }
    }
  }
}

void message(ByteView bytes) {
  if (const auto decoded = decode_message(bytes)) {
    require(decode_message(encode_message(*decoded))->index() == decoded->index());
  }
}

/// The first half as full state, and the second as a delta against that.
template <std::uint16_t version>
void deltas(ByteView bytes) {
  const FrameCodec& codec = dialect_of(version).frames;
  Frame baseline;
  for (const ByteView half : {bytes.first(bytes.size() / 2), bytes.subspan(bytes.size() / 2)}) {
    sim::Motor motor{};
    const auto entities = apply_motor_delta(half, motor);
    Frame frame{.tick = baseline.tick + bytes.size()};
    if (!entities || !codec.decode(baseline, *entities, 10, frame)) return;
    for (const Entity& entity : frame.entities) require(is_finite(dequantise(entity).position));

    Bytes delta;
    codec.encode(baseline, frame, 10, delta);
    Frame again{.tick = frame.tick};
    require(codec.decode(baseline, delta, 10, again) && again == frame);
    baseline = frame;
  }
}

void fields(ByteView bytes) {
  sim::FieldTable table;
  if (!apply_field_delta(bytes, table)) return;
  sim::FieldTable copy;
  Bytes delta;
  for (std::uint64_t revision = 0; revision < table.revision();) {
    const std::uint64_t covered = encode_field_delta(table, revision, 0, 100, delta);
    require(covered > revision && delta.size() <= 100 && apply_field_delta(delta, copy));
    revision = covered;
  }
  require(copy.hash() == table.hash());
}

void extras(ByteView bytes) {
  std::array<sim::PlayerInput, max_inputs_per_packet> inputs;
  ExtrasReader reader(bytes);
  for (sim::PlayerInput& input : inputs) input = reader.next(0);
  Bytes encoded;
  encode_extras(inputs, encoded);
  ExtrasReader again(encoded);
  for (const sim::PlayerInput& input : inputs) require(again.next(0) == input);
}

/// A sound Stage, in which each three bytes name a place and what to put there. Chance alone would
/// hardly ever get as far as a class.
void classes(ByteView bytes) {
  static const Bytes sound = encode_message(
      Stage{.classes = {{.name = "a", .fields = {{"n", sim::FieldType::number}, {"i"}}},
                        {.name = "b",
                         .shape = sim::ShapeKind::polygon,
                         .outline = sim::Polygon::of({{-1, -1}, {1, 1}}),
                         .material = {1, 1, 1}}}});
  Bytes changed = sound;
  for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
    changed[(bytes[0] | bytes[1] << 8U) % changed.size()] = bytes[2];
  }
  const auto decoded = decode_message(changed);
  const Stage* stage = decoded ? std::get_if<Stage>(&*decoded) : nullptr;
  if (stage == nullptr) return;
  require(std::get<Stage>(decode_message(encode_message(*stage)).value()).classes.size() ==
          stage->classes.size());
  const sim::ClassCatalogue catalogue({}, stage->classes);
  for (std::size_t id = 0; id < catalogue.all().size(); ++id) {
    sim::Body body{.id = sim::max_players, .class_id = static_cast<sim::ClassId>(id)};
    require(catalogue.describe(body) && is_finite(body.size));
    for (const sim::FieldSpec& field : catalogue.all()[id].fields) {
      for (const sim::FieldEntry& entry : {sim::FieldEntry{INT64_MIN}, {INT64_MAX}, {}}) {
        require(sim::to_value(field, &entry).index() == static_cast<std::size_t>(field.type));
      }
    }
  }
}

}  // namespace
}  // namespace seamless::protocol

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::protocol;
  constexpr std::array parsers{handshake, texts,     ticket_claims, payloads, message,
                               deltas<2>, deltas<1>, fields,        extras,   classes};
  if (size > 0) parsers[data[0] % parsers.size()]({data + 1, size - 1});
  return 0;
}
