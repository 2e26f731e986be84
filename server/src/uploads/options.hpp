#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include <seamless/http/url.hpp>

namespace seamless::server::uploads {

constexpr int default_cpu_seconds = 5;

struct Options {
  /// Empty takes no uploads.
  std::filesystem::path folder;
  /// Where to ask for a level that the folder lacks.
  std::optional<http::Url> store;
  std::string store_token;
  std::size_t cache_mb = 256;
  /// For one import.
  int cpu_seconds = default_cpu_seconds;

  bool has_source() const { return !folder.empty() || store; }
};

}  // namespace seamless::server::uploads
