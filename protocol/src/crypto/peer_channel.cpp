#include <seamless/protocol/peer_channel.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {

Bytes PeerChannel::seal(ByteView message) {
  Bytes sealed;
  put(sealed, sent_);
  sealed.resize(sizeof sent_ + message.size() + tag_bytes);
  encrypt(keys_.send, nonce_of(sent_++), {}, message, &sealed[sizeof sent_]);
  return sealed;
}

std::optional<Bytes> PeerChannel::open(ByteView sealed) {
  ByteReader reader(sealed);
  const auto counter = reader.get<std::uint64_t>();
  if (reader.failed() || reader.rest().size() < tag_bytes || counter < next_expected_) {
    return std::nullopt;
  }
  Bytes message(reader.rest().size());
  if (!decrypt(keys_.receive, nonce_of(counter), {}, reader.rest(), message.data())) {
    return std::nullopt;
  }
  message.resize(message.size() - tag_bytes);
  next_expected_ = counter + 1;
  return message;
}

}  // namespace seamless::protocol
