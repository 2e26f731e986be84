#include <cstring>

#include <seamless/protocol/secure_channel.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

constexpr std::size_t counter_offset = steering_byte_offset + sizeof(ConnectionId);
constexpr std::size_t header_bytes = counter_offset + sizeof(std::uint32_t);
constexpr std::uint64_t window_size = 64;
static_assert(header_bytes + max_plaintext_bytes + tag_bytes == max_datagram_bytes);

}  // namespace

std::optional<ConnectionId> sealed_connection_id(ByteView datagram) {
  if (datagram.size() < header_bytes + tag_bytes || datagram.size() > max_datagram_bytes ||
      datagram[0] < first_sealed_kind) {
    return std::nullopt;
  }
  return ByteReader(datagram.subspan(steering_byte_offset)).get<ConnectionId>();
}

bool ReplayWindow::is_fresh(std::uint64_t counter) const {
  if (counter >= next_) return true;
  const std::uint64_t age = next_ - 1 - counter;
  return age < window_size && ((seen_ >> age) & 1U) == 0;
}

void ReplayWindow::mark(std::uint64_t counter) {
  if (counter >= next_) {
    const std::uint64_t advance = counter + 1 - next_;
    seen_ = advance < window_size ? seen_ << advance : 0;
    next_ = counter + 1;
  }
  seen_ |= std::uint64_t{1} << (next_ - 1 - counter);
}

SecureChannel::SecureChannel(const SessionKeys& keys, ConnectionId id, std::uint64_t first_counter)
    : keys_(keys), id_(id), send_counter_(first_counter), window_(first_counter) {}

void SecureChannel::seal(const Payload& payload, Datagram& datagram) {
  Plaintext plaintext;
  encode_payload(payload, plaintext);
  seal(plaintext, datagram);
}

void SecureChannel::seal(const Plaintext& plaintext, Datagram& datagram) {
  const auto low_counter = static_cast<std::uint32_t>(send_counter_);
  datagram.data[0] = plaintext.kind;
  std::memcpy(&datagram.data[steering_byte_offset], &id_, sizeof id_);
  std::memcpy(&datagram.data[counter_offset], &low_counter, sizeof low_counter);
  datagram.size = header_bytes + plaintext.size + tag_bytes;
  encrypt(keys_.send, nonce_of(send_counter_++), datagram.bytes().first(header_bytes),
          {plaintext.data.data(), plaintext.size}, &datagram.data[header_bytes]);
}

SecureChannel::Verdict SecureChannel::open(ByteView datagram, Plaintext& plaintext) {
  if (sealed_connection_id(datagram) != id_) return Verdict::unauthentic;
  const auto low_counter = ByteReader(datagram.subspan(counter_offset)).get<std::uint32_t>();
  const std::uint64_t counter = widen(low_counter, window_.next());
  if (!window_.is_fresh(counter)) return Verdict::replayed;
  if (!decrypt(keys_.receive, nonce_of(counter), datagram.first(header_bytes),
               datagram.subspan(header_bytes), plaintext.data.data())) {
    return Verdict::unauthentic;
  }
  plaintext.kind = datagram[0];
  plaintext.size = datagram.size() - header_bytes - tag_bytes;
  const bool newest = counter >= window_.next();
  window_.mark(counter);
  return newest ? Verdict::newest : Verdict::overtaken;
}

}  // namespace seamless::protocol
