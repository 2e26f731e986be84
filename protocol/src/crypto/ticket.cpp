#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <utility>

#include <sodium.h>

#include <seamless/protocol/ticket.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

/// A server that knows only the first would overlook the limits that the second can state.
constexpr std::uint8_t first_version = 1;
constexpr std::uint8_t newest_version = 2;
constexpr std::uint8_t spectator_flag = 1;
constexpr std::uint8_t public_only_flag = 2;
constexpr std::uint8_t join_only_flag = 4;
constexpr std::uint8_t public_room_flag = 8;
constexpr std::size_t max_text_bytes = 255;
constexpr std::size_t heading_bytes = sizeof first_version + sizeof(TicketKey::id);
/// Its Hello then fits every transport.
constexpr std::size_t max_sealed_bytes = 900;
constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

/// In the order in which they are sealed.
constexpr std::array text_claims{&Claims::account, &Claims::name, &Claims::room, &Claims::level,
                                 &Claims::server};

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// What version 2 adds, as it is sealed.
Pairs pairs_of(const Claims& claims) {
  const RoomSetup& setup = claims.setup;
  Pairs pairs;
  if (!claims.game.empty()) pairs.emplace_back("game", claims.game);
  if (setup.size > 0) pairs.emplace_back("size", std::to_string(setup.size));
  for (const std::string& level : setup.levels) pairs.emplace_back("levels", level);
  for (const auto& [key, value] : setup.options) pairs.emplace_back("options." + key, value);
  for (const auto& [key, value] : setup.settings) pairs.emplace_back("settings." + key, value);
  for (const auto& [key, value] : claims.data) pairs.emplace_back("data." + key, value);
  return pairs;
}

/// False for a claim that it does not know, which might be a limit.
bool add_claim(const std::string& key, const std::string& value, Claims& claims) {
  RoomSetup& setup = claims.setup;
  const std::string inner = key.substr(key.find('.') + 1);
  if (key == "game") {
    claims.game = value;
  } else if (key == "size") {
    const char* end = value.data() + value.size();
    return std::from_chars(value.data(), end, setup.size).ptr == end;
  } else if (key == "levels") {
    setup.levels.push_back(value);
  } else if (key.starts_with("options.")) {
    setup.options.push_back({inner, value});
  } else if (key.starts_with("settings.")) {
    setup.settings.push_back({inner, value});
  } else if (key.starts_with("data.")) {
    claims.data[inner] = value;
  } else {
    return false;
  }
  return true;
}

bool is_plain(const std::string& text) { return is_valid_name(text, max_text_bytes); }

bool is_sound(const Claims& claims) {
  const auto are_plain = [](const auto& pair) {
    return is_plain(pair.first) && is_plain(pair.second);
  };
  return !claims.account.empty() && is_valid_name(claims.account) && is_valid_name(claims.name) &&
         is_valid_name(claims.room) && is_valid_name(claims.level) && !claims.server.empty() &&
         claims.server.size() <= max_text_bytes && is_valid(claims.data) &&
         std::ranges::all_of(pairs_of(claims), are_plain);
}

void put_text(Bytes& bytes, const std::string& text) {
  bytes.push_back(text.size());
  append(bytes, bytes_of(text));
}

std::string take_text(ByteReader& reader) {
  const ByteView text = reader.take(reader.get<std::uint8_t>());
  return {text.begin(), text.end()};
}

std::optional<OpenedTicket> read_claims(std::uint8_t version, ByteView plaintext) {
  ByteReader reader(plaintext);
  OpenedTicket ticket{.secret = reader.get<Key>()};
  Claims& claims = ticket.claims;
  claims.expires_unix_s = reader.get<std::uint64_t>();
  const auto flags = reader.get<std::uint8_t>();
  claims.spectator_only = (flags & spectator_flag) != 0;
  for (const auto claim : text_claims) claims.*claim = take_text(reader);
  if (version > first_version) {
    claims.public_only = (flags & public_only_flag) != 0;
    claims.join_only = (flags & join_only_flag) != 0;
    claims.setup.is_public = (flags & public_room_flag) != 0;
    while (!reader.rest().empty() && !reader.failed()) {
      const std::string key = take_text(reader);
      if (!add_claim(key, take_text(reader), claims)) return std::nullopt;
    }
  }
  if (reader.failed() || !is_sound(claims)) return std::nullopt;
  return ticket;
}

}  // namespace

bool is_valid(const sim::PlayerData& data) {
  std::size_t bytes = 0;
  for (const auto& [key, value] : data) {
    if (key.empty() || !is_valid_name(key) || !is_plain(value)) return false;
    bytes += key.size() + value.size();
  }
  return bytes <= max_data_bytes;
}

Ticket mint_ticket(const TicketKey& key, const Claims& claims) {
  if (!is_sound(claims)) {
    throw std::invalid_argument(
        "a ticket needs an account and a server, and each name must be plain UTF-8 text of at "
        "most 64 bytes; a value may have 255, and the data 512 in all");
  }
  const std::uint8_t flags =
      (claims.spectator_only ? spectator_flag : 0) | (claims.public_only ? public_only_flag : 0) |
      (claims.join_only ? join_only_flag : 0) | (claims.setup.is_public ? public_room_flag : 0);
  const Pairs pairs = pairs_of(claims);
  Ticket ticket{.secret = random_bytes<Key>()};
  Bytes plaintext;
  put(plaintext, ticket.secret, claims.expires_unix_s, flags);
  for (const auto claim : text_claims) put_text(plaintext, claims.*claim);
  for (const auto& [name, value] : pairs) {
    put_text(plaintext, name);
    put_text(plaintext, value);
  }

  const auto nonce = random_bytes<Nonce>();
  put(ticket.sealed, flags > spectator_flag || !pairs.empty() ? newest_version : first_version,
      key.id, nonce);
  Bytes ciphertext(plaintext.size() + tag_bytes);
  encrypt(key.secret, nonce, ByteView(ticket.sealed).first(heading_bytes), plaintext,
          ciphertext.data());
  append(ticket.sealed, ciphertext);
  if (ticket.sealed.size() > max_sealed_bytes) {
    throw std::invalid_argument(
        "the ticket would be over 900 bytes: give it less data, or create its room beforehand");
  }
  return ticket;
}

std::optional<OpenedTicket> open_ticket(const KeyRing& keys, ByteView sealed) {
  ByteReader reader(sealed);
  const auto version = reader.get<std::uint8_t>();
  const auto key = std::ranges::find(keys, reader.get<std::uint32_t>(), &TicketKey::id);
  const auto nonce = reader.get<Nonce>();
  if (reader.failed() || version < first_version || version > newest_version || key == keys.end()) {
    return std::nullopt;
  }

  Bytes plaintext(reader.rest().size());
  if (!decrypt(key->secret, nonce, sealed.first(heading_bytes), reader.rest(), plaintext.data())) {
    return std::nullopt;
  }
  return read_claims(version, ByteView(plaintext).first(plaintext.size() - tag_bytes));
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
  constexpr std::size_t most_that_was_ever_taken = 1024;
  Bytes bytes(sizeof(Key) + most_that_was_ever_taken);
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
