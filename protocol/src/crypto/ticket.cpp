#include <algorithm>
#include <stdexcept>

#include <sodium.h>

#include <seamless/protocol/ticket.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

constexpr std::uint8_t ticket_version = 1;
constexpr std::uint8_t spectator_flag = 1;
constexpr std::size_t heading_bytes = sizeof ticket_version + sizeof(TicketKey::id);
constexpr std::size_t max_server_bytes = 255;
constexpr std::size_t max_sealed_bytes = 1024;
constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

/// In the order in which they are sealed.
constexpr std::array text_claims{&Claims::account, &Claims::name, &Claims::room, &Claims::level,
                                 &Claims::server};

bool is_sound(const Claims& claims) {
  return !claims.account.empty() && is_valid_name(claims.account) && is_valid_name(claims.name) &&
         is_valid_name(claims.room) && is_valid_name(claims.level) && !claims.server.empty() &&
         claims.server.size() <= max_server_bytes;
}

/// Leaves unread any claims that a later release appended.
std::optional<OpenedTicket> read_claims(ByteView plaintext) {
  ByteReader reader(plaintext);
  OpenedTicket ticket{.secret = reader.get<Key>()};
  ticket.claims.expires_unix_s = reader.get<std::uint64_t>();
  ticket.claims.spectator_only = (reader.get<std::uint8_t>() & spectator_flag) != 0;
  for (const auto claim : text_claims) {
    const ByteView text = reader.take(reader.get<std::uint8_t>());
    (ticket.claims.*claim).assign(text.begin(), text.end());
  }
  if (reader.failed() || !is_sound(ticket.claims)) return std::nullopt;
  return ticket;
}

}  // namespace

Ticket mint_ticket(const TicketKey& key, const Claims& claims) {
  if (!is_sound(claims)) {
    throw std::invalid_argument(
        "a ticket needs an account and a server, and each name must be plain UTF-8 text of at "
        "most 64 bytes");
  }
  Ticket ticket{.secret = random_bytes<Key>()};
  Bytes plaintext;
  put(plaintext, ticket.secret, claims.expires_unix_s);
  plaintext.push_back(claims.spectator_only ? spectator_flag : 0);
  for (const auto claim : text_claims) {
    plaintext.push_back((claims.*claim).size());
    append(plaintext, bytes_of(claims.*claim));
  }

  const auto nonce = random_bytes<Nonce>();
  put(ticket.sealed, ticket_version, key.id, nonce);
  Bytes ciphertext(plaintext.size() + tag_bytes);
  encrypt(key.secret, nonce, ByteView(ticket.sealed).first(heading_bytes), plaintext,
          ciphertext.data());
  append(ticket.sealed, ciphertext);
  return ticket;
}

std::optional<OpenedTicket> open_ticket(const KeyRing& keys, ByteView sealed) {
  ByteReader reader(sealed);
  const auto version = reader.get<std::uint8_t>();
  const auto key = std::ranges::find(keys, reader.get<std::uint32_t>(), &TicketKey::id);
  const auto nonce = reader.get<Nonce>();
  if (reader.failed() || version != ticket_version || key == keys.end()) return std::nullopt;

  Bytes plaintext(reader.rest().size());
  if (!decrypt(key->secret, nonce, sealed.first(heading_bytes), reader.rest(), plaintext.data())) {
    return std::nullopt;
  }
  return read_claims(ByteView(plaintext).first(plaintext.size() - tag_bytes));
}

std::string format_ticket(const Ticket& ticket) {
  Bytes bytes;
  put(bytes, ticket.secret);
  append(bytes, ticket.sealed);
  std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64_variant);
  text.pop_back();
  return text;
}

std::optional<Ticket> parse_ticket(std::string_view text) {
  Bytes bytes(sizeof(Key) + max_sealed_bytes);
  std::size_t size = 0;
  if (text.empty() || sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                        " \t\r\n=", &size, nullptr, base64_variant) != 0) {
    return std::nullopt;
  }
  if (size <= sizeof(Key) + heading_bytes) return std::nullopt;
  ByteReader reader(ByteView(bytes).first(size));
  const auto secret = reader.get<Key>();
  return Ticket{secret, {reader.rest().begin(), reader.rest().end()}};
}

}  // namespace seamless::protocol
