// Files that a user names. Each function throws std::runtime_error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <seamless/protocol/ticket.hpp>

namespace seamless::cli {

/// Up to 16 MiB.
std::string read_file(const std::filesystem::path& file);
/// Without the byte order mark and the line end that an editor may have added.
std::string read_secret_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view content);
/// Never empty.
protocol::KeyRing read_key_file(const std::filesystem::path& file);

/// The levels that came with this program: those installed beside it, or the source tree's.
std::filesystem::path bundled_levels();

}  // namespace seamless::cli
