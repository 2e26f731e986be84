#include "admin/uid.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>

#include <seamless/protocol/basics.hpp>

namespace seamless::server::admin {
namespace {

const std::string& process_tag() {
  static const std::string tag =
      fmt::format("{:02x}-", fmt::join(protocol::random_bytes<std::array<std::uint8_t, 6>>(), ""));
  return tag;
}

}  // namespace

std::string to_uid(std::uint64_t number) { return process_tag() + std::to_string(number); }

std::optional<std::uint64_t> from_uid(std::string_view uid) {
  if (!uid.starts_with(process_tag())) return std::nullopt;
  uid.remove_prefix(process_tag().size());
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(uid.begin(), uid.end(), number);
  return error == std::errc() && end == uid.end() ? std::optional(number) : std::nullopt;
}

}  // namespace seamless::server::admin
