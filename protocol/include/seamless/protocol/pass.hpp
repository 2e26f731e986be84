// A pass is a secret that a server has put down for one place in one room. It serves as a ticket
// that needs no key, and so holds on whichever server has that room. The lobby gives one for each
// seat that it holds, and a client's resume key makes one for the seat that it has.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <seamless/protocol/join.hpp>
#include <seamless/protocol/ticket.hpp>

namespace seamless::protocol {

class Pass {
 public:
  /// Names it in the clear, and tells nothing of the secret.
  using Id = std::array<std::uint8_t, 16>;

  Pass() = default;
  explicit Pass(const Key& secret);
  static Pass random() { return Pass(random_bytes<Key>()); }
  /// Empty for the key of all zeros.
  static std::optional<Pass> of(const ResumeKey& key);
  /// Empty if `sealed` is a backend's ticket, or anything else.
  static std::optional<Id> id_in(ByteView sealed);

  const Key& secret() const { return secret_; }
  const Id& id() const { return id_; }
  Ticket ticket() const;

  friend bool operator==(const Pass&, const Pass&) = default;

 private:
  Key secret_{};
  Id id_{};
};

/// BLAKE2b-256 of `purpose` and then `material`.
Key derive_key(std::string_view purpose, ByteView material);

}  // namespace seamless::protocol
