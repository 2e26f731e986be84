#include <sodium.h>

#include <seamless/protocol/pass.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

/// Stands where a ticket has its version.
constexpr std::uint8_t pass_mark = 128;

}  // namespace

Key derive_key(std::string_view purpose, ByteView material) {
  Bytes input;
  append(input, bytes_of(purpose));
  append(input, material);
  Key key{};
  initialise_sodium();
  crypto_generichash(key.data(), key.size(), input.data(), input.size(), nullptr, 0);
  return key;
}

std::optional<Pass> Pass::of(const ResumeKey& key) {
  if (key == ResumeKey{}) return std::nullopt;
  return Pass(derive_key("seamless pass", key));
}

std::optional<Pass::Id> Pass::id_in(ByteView sealed) {
  if (sealed.size() != 1 + sizeof(Id) || sealed[0] != pass_mark) return std::nullopt;
  return ByteReader(sealed.subspan(1)).get<Id>();
}

Pass::Pass(const Key& secret) : secret_(secret) {
  const Key hash = derive_key("seamless pass id", secret);
  id_ = ByteReader(hash).get<Id>();
}

Ticket Pass::ticket() const {
  Ticket made{secret_};
  put(made.sealed, pass_mark, id());
  return made;
}

}  // namespace seamless::protocol
