#include <algorithm>
#include <stdexcept>
#include <string_view>

#include <seamless/protocol/handshake.hpp>

#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

enum class Kind : std::uint8_t { hello = 1, retry, reject, response };

/// Where a sealed datagram has its shard, a Hello has the gate's number.
constexpr std::uint8_t gate_steering_byte = 0;

void write(Bytes& bytes, const Hello& hello) {
  put(bytes, Kind::hello, gate_steering_byte, hello.version, hello.noise, hello.cookie,
      static_cast<std::uint16_t>(hello.ticket.size()));
  append(bytes, hello.ticket);
}

void write(Bytes& bytes, const Retry& retry) { put(bytes, Kind::retry, retry.echo, retry.cookie); }

void write(Bytes& bytes, const Reject& reject) {
  put(bytes, Kind::reject, reject.echo, reject.reason, reject.oldest_version,
      reject.newest_version);
}

void write(Bytes& bytes, const Response& response) {
  put(bytes, Kind::response, response.echo, response.noise);
}

std::optional<HandshakePacket> read_hello(ByteReader& reader) {
  if (reader.get<std::uint8_t>() != gate_steering_byte) return std::nullopt;
  Hello hello{reader.get<std::uint16_t>(), reader.get<decltype(Hello::noise)>()};
  if (!is_served(hello.version)) {
    reader.take(reader.rest().size());
    return hello;
  }
  hello.cookie = reader.get<Cookie>();
  const ByteView ticket = reader.take(reader.get<std::uint16_t>());
  hello.ticket.assign(ticket.begin(), ticket.end());
  return hello;
}

std::optional<HandshakePacket> read(ByteReader& reader) {
  switch (reader.get<Kind>()) {
    case Kind::hello:
      return read_hello(reader);
    case Kind::retry:
      return Retry{reader.get<Echo>(), reader.get<Cookie>()};
    case Kind::reject:
      return Reject{reader.get<Echo>(), reason_numbered(reader.get<std::uint8_t>()),
                    reader.get<std::uint16_t>(), reader.get<std::uint16_t>()};
    case Kind::response:
      return Response{reader.get<Echo>(), reader.get<decltype(Response::noise)>()};
  }
  return std::nullopt;
}

}  // namespace

Echo Hello::echo() const { return ByteReader(noise).get<Echo>(); }

Bytes Hello::prologue() const {
  Bytes bytes;
  append(bytes, bytes_of(std::string_view("seamless")));
  put(bytes, version);
  append(bytes, ticket);
  return bytes;
}

Datagram encode_handshake(const HandshakePacket& packet) {
  Bytes bytes;
  std::visit([&](const auto& content) { write(bytes, content); }, packet);
  if (bytes.size() > max_datagram_bytes) throw std::length_error("the ticket is too long");
  Datagram datagram{.size = bytes.size()};
  std::ranges::copy(bytes, datagram.data.begin());
  return datagram;
}

std::optional<HandshakePacket> decode_handshake(ByteView datagram) {
  ByteReader reader(datagram);
  auto packet = read(reader);
  if (reader.failed() || !reader.rest().empty()) return std::nullopt;
  return packet;
}

}  // namespace seamless::protocol
