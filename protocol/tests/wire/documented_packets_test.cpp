// The packets in docs/protocol.md are also what holds each version of the wire still.

#include <fstream>
#include <map>

#include <gtest/gtest.h>

#include <seamless/protocol/field_delta.hpp>
#include <seamless/protocol/handshake.hpp>
#include <seamless/protocol/input_extras.hpp>
#include <seamless/protocol/secure_channel.hpp>
#include <seamless/protocol/versions.hpp>

#include "hex.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

using Examples = std::map<std::string, std::string>;

std::string page() {
  std::ifstream file(SEAMLESS_SOURCE_DIR "/docs/protocol.md");
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The blocks that open with "```hex NAME".
Examples documented() {
  const std::string text = page();
  const std::string opening = "```hex ";
  Examples examples;
  for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    const std::size_t body = text.find('\n', at);
    examples[text.substr(at, body - at)] =
        to_hex(from_hex(text.substr(body, text.find("```", body) - body)));
  }
  return examples;
}

template <typename Array>
Array filled(std::uint8_t byte) {
  Array array{};
  array.fill(byte);
  return array;
}

std::string sealed(SecureChannel& channel, const Dialect& dialect, const Payload& payload) {
  Plaintext plaintext;
  dialect.encode(payload, plaintext);
  Datagram datagram;
  channel.seal(plaintext, datagram);
  return to_hex(datagram.bytes());
}

std::string sealed(SecureChannel& channel, const Dialect& dialect, const Frame& baseline,
                   const Frame& frame, const sim::Motor& motor) {
  const FrameCodec& codec = dialect.frames;
  Bytes delta;
  Bytes entities;
  encode_motor_delta({}, motor, delta);
  codec.encode(baseline, frame, 60, entities);
  append(delta, entities);
  const auto age = static_cast<std::uint8_t>(baseline.tick > 0 ? frame.tick - baseline.tick : 0);
  return sealed(channel, dialect,
                SnapshotPayload{.tick = static_cast<std::uint32_t>(frame.tick),
                                .checksum = codec.checksum(frame) ^ checksum(motor),
                                .baseline_age = age,
                                .stage = 1,
                                .delta = delta});
}

Examples packets_in(std::uint16_t version) {
  const Dialect& dialect = dialect_of(version);
  Hello hello{.version = version, .cookie = filled<Cookie>(0xCC)};
  NoiseHandshake client(NoiseHandshake::Side::initiator, hello.prologue(), open_key,
                        filled<Key>(1));
  NoiseHandshake server(NoiseHandshake::Side::responder, hello.prologue(), open_key,
                        filled<Key>(2));
  std::ranges::copy(client.write({}).value(), hello.noise.begin());
  server.read(hello.noise).value();
  Response response{hello.echo()};
  std::ranges::copy(server.write(from_hex("00332211")).value(), response.noise.begin());
  client.read(response.noise).value();

  SecureChannel to_gate(client.split(), 0x11223300, 0);
  SecureChannel from_gate(server.split(), 0x11223300, 0);
  SecureChannel up(client.split(), 0x44000001, 1);
  SecureChannel down(server.split(), 0x44000001, 1);

  const sim::Thing body{{0, {6, 2.7F}, {10, 0}, 0, {0.8F, 1.4F}, sim::body_flag::grounded}};
  Frame first;
  quantise(100, {&body, 1}, first);
  Frame second{102, first.entities};
  second.entities[0].x += 85;
  sim::Motor motor{};
  motor[9] = 5;
  const Bytes buttons{sim::button::right, sim::button::right | sim::button::jump};

  return {{"hello", to_hex(encode_handshake(hello).bytes())},
          {"response", to_hex(encode_handshake(response).bytes())},
          {"keys", to_hex(client.split().send) + to_hex(server.split().send)},
          {"join", sealed(to_gate, dialect, Join{"Ana", "arena"})},
          {"accept", sealed(from_gate, dialect, Accept{0x44000001, 1})},
          {"snapshot", sealed(down, dialect, {}, first, {})},
          {"input", sealed(up, dialect, Input{106, buttons, 100, 0, 1})},
          {"delta", sealed(down, dialect, first, second, motor)}};
}

std::string fields_example() {
  sim::FieldTable table;
  table.set({sim::first_device + 3, sim::slot::from}, 101);
  table.set({sim::first_device + 3, sim::slot::by}, 1);
  table.set({0, sim::slot::carried}, 1);
  table.set({0, 1}, {.text = "red"});
  Bytes delta;
  encode_field_delta(table, 0, 0, max_content_bytes, delta);
  return to_hex(delta);
}

std::string extras_example() {
  const std::array<sim::PlayerInput, 4> inputs{{{.stick_x = 127},
                                                {.stick_x = 127},
                                                {.buttons = 256, .stick_x = 127, .aim = 0x4000},
                                                {.buttons = 256, .stick_x = 127, .aim = 0x4000}}};
  Bytes extras;
  encode_extras(inputs, extras);
  return to_hex(extras);
}

/// Of version 1, the page shows only those that differ.
Examples made() {
  Examples examples = packets_in(protocol_version);
  for (const auto& [name, hex] : packets_in(1)) {
    if (hex != examples[name]) examples[name + "-1"] = hex;
  }
  examples["fields"] = fields_example();
  examples["extras"] = extras_example();
  return examples;
}

TEST(ProtocolPage, ShowsThePacketsThatTheCodeMakes) {
  Examples on_page = documented();
  const Examples examples = made();
  EXPECT_EQ(on_page.size(), examples.size());
  for (const auto& [name, hex] : examples) EXPECT_EQ(on_page[name], hex) << "example " << name;
}

TEST(ProtocolPage, NumbersEveryReason) {
  for (std::size_t number = 1; number < reason_count; ++number) {
    const std::string cell =
        "| " + std::to_string(number) + " | `" + std::string(name(reason_numbered(number))) + '`';
    EXPECT_NE(page().find(cell), std::string::npos) << cell;
  }
}

}  // namespace
}  // namespace seamless::protocol
