#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include <seamless/http/message.hpp>

namespace seamless::http {
namespace {

/// A percent sign without two hexadecimal digits after it stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' &&
        std::from_chars(&text[1], text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

void add_header(Headers& headers, std::string_view name, std::string_view value) {
  const auto [entry, is_first] = headers.try_emplace(lower_case(name));
  entry->second.append(is_first ? "" : ", ").append(value);
}

std::vector<std::string> split_path(std::string_view target) {
  std::string_view path = target.substr(0, target.find('?'));
  std::vector<std::string> segments;
  while (path.starts_with('/')) {
    const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
    segments.push_back(percent_decoded(segment));
    path.remove_prefix(1 + segment.size());
  }
  return segments;
}

std::map<std::string, std::string> split_query(std::string_view target) {
  std::string query(target.substr(std::min(target.find('?'), target.size())));
  std::ranges::replace(query, '+', ' ');
  std::map<std::string, std::string> values;
  for (std::string_view rest = query; rest.size() > 1;) {
    const std::string_view pair = rest.substr(1, rest.find('&', 1) - 1);
    const std::size_t equals = std::min(pair.find('='), pair.size());
    values[percent_decoded(pair.substr(0, equals))] =
        percent_decoded(pair.substr(std::min(equals + 1, pair.size())));
    rest.remove_prefix(1 + pair.size());
  }
  return values;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
    encoded += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string media_type(std::string_view file) {
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".yaml", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".webmanifest", "application/manifest+json"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".jpeg", "image/jpeg"},
      {".gif", "image/gif"},
      {".bmp", "image/bmp"},
      {".webp", "image/webp"},
      {".ico", "image/x-icon"},
      {".mp3", "audio/mpeg"},
      {".ogg", "audio/ogg"},
      {".wav", "audio/wav"},
      {".woff2", "font/woff2"},
  });
  const std::string name = lower_case(file);
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return std::string(type);
  }
  return "application/octet-stream";
}

}  // namespace seamless::http
