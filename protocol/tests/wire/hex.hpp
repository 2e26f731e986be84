#pragma once

#include <cctype>
#include <string>
#include <string_view>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

/// Passes over white space.
inline Bytes from_hex(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](unsigned char letter) { return std::isspace(letter) != 0; });
  Bytes bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(std::stoi(digits.substr(i, 2), nullptr, 16));
  }
  return bytes;
}

inline std::string to_hex(ByteView bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text += "0123456789abcdef"[byte / 16];
    text += "0123456789abcdef"[byte % 16];
  }
  return text;
}

inline Key key_from_hex(std::string_view text) {
  Key key{};
  const Bytes bytes = from_hex(text);
  for (std::size_t i = 0; i < key.size(); ++i) key[i] = bytes.at(i);
  return key;
}

}  // namespace seamless::protocol
