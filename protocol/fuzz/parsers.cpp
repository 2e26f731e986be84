// Each parser of the wire on its own. The first byte picks one. What a parser accepts must come
// back the same after a trip through its encoder.

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <seamless/protocol/address.hpp>
#include <seamless/protocol/frame.hpp>
#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/message.hpp>
#include <seamless/protocol/payload.hpp>
#include <seamless/protocol/ticket.hpp>

#include "crypto/primitives.hpp"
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
  for (std::size_t place = 0; place < std::variant_size_v<Payload>; ++place) {
    plaintext.kind = first_sealed_kind + place;
    if (const auto payload = decode_payload(plaintext)) require(payload->index() == place);
  }
}

void message(ByteView bytes) {
  if (const auto decoded = decode_message(bytes)) {
    require(decode_message(encode_message(*decoded))->index() == decoded->index());
  }
}

/// The first half as full state, and the second as a delta against that.
void deltas(ByteView bytes) {
  Frame baseline;
  for (const ByteView half : {bytes.first(bytes.size() / 2), bytes.subspan(bytes.size() / 2)}) {
    sim::Motor motor{};
    const auto entities = apply_motor_delta(half, motor);
    Frame frame{.tick = baseline.tick + bytes.size()};
    if (!entities || !decode_delta(baseline, *entities, 10, frame)) return;
    for (const Entity& entity : frame.entities) require(is_finite(dequantise(entity).position));

    Bytes delta;
    encode_delta(baseline, frame, 10, delta);
    Frame again{.tick = frame.tick};
    require(decode_delta(baseline, delta, 10, again) && again == frame);
    baseline = frame;
  }
}

}  // namespace
}  // namespace seamless::protocol

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::protocol;
  constexpr std::array parsers{handshake, texts, ticket_claims, payloads, message, deltas};
  if (size > 0) parsers[data[0] % parsers.size()]({data + 1, size - 1});
  return 0;
}
