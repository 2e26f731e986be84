#include <algorithm>
#include <sstream>
#include <stdexcept>

#include <sodium.h>

#include <seamless/protocol/ticket.hpp>

namespace seamless::protocol {
namespace {

constexpr std::string_view file_magic = "seamless-keys";
constexpr int file_version = 1;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[noreturn]] void fail(int line_number, const std::string& problem) {
  throw std::invalid_argument("line " + std::to_string(line_number) + ": " + problem);
}

void read_heading(std::istream& line, int line_number) {
  std::string magic;
  int version = 0;
  if (!(line >> magic >> version) || magic != file_magic) {
    fail(line_number, "not a key file; make one with `seamless-server keygen`");
  }
  if (version != file_version) {
    fail(line_number, "key file version " + std::to_string(version) +
                          " is not known to this release, which reads version 1; upgrade Seamless");
  }
}

TicketKey read_key(std::istream& line, int line_number) {
  TicketKey key;
  std::string hex;
  if (!(line >> key.id >> hex) || hex.size() != 2 * key.secret.size() ||
      sodium_hex2bin(key.secret.data(), key.secret.size(), hex.data(), hex.size(), nullptr, nullptr,
                     nullptr) != 0) {
    fail(line_number, "expected a key id and 64 hexadecimal digits");
  }
  return key;
}

}  // namespace

void add_key(KeyRing& keys) {
  std::uint32_t highest_id = 0;
  for (const TicketKey& key : keys) highest_id = std::max(highest_id, key.id);
  keys.push_back({highest_id + 1, random_bytes<Key>()});
}

std::string format_keys(const KeyRing& keys) {
  std::ostringstream text;
  text << file_magic << ' ' << file_version << '\n';
  for (const TicketKey& key : keys) {
    std::array<char, 2 * sizeof(Key) + 1> hex{};
    sodium_bin2hex(hex.data(), hex.size(), key.secret.data(), key.secret.size());
    text << key.id << ' ' << hex.data() << '\n';
  }
  return text.str();
}

KeyRing parse_keys(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::istringstream lines{std::string(text)};
  KeyRing keys;
  bool headed = false;
  int line_number = 1;
  for (std::string content; std::getline(lines, content); ++line_number) {
    std::istringstream line(content);
    if ((line >> std::ws).eof() || line.peek() == '#') continue;
    if (!headed) {
      read_heading(line, line_number);
      headed = true;
      continue;
    }
    const TicketKey key = read_key(line, line_number);
    if (std::ranges::count(keys, key.id, &TicketKey::id) > 0) {
      fail(line_number, "the key id " + std::to_string(key.id) + " is used twice; change one");
    }
    keys.push_back(key);
  }
  if (keys.empty()) fail(line_number, "no key; make one with `seamless-server keygen`");
  return keys;
}

}  // namespace seamless::protocol
