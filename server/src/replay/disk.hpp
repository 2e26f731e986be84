#pragma once

#include <cstddef>
#include <filesystem>

#include <seamless/protocol/basics.hpp>

namespace seamless::server {

// All throw std::system_error. No file stays open, so recordings use up no descriptors.

/// Never replaces a file. Other users cannot read it, since a replay names players' accounts.
void create_file(const std::filesystem::path& file, protocol::ByteView bytes);
/// A crash leaves the old file or the new, and never a part of one.
void replace_file(const std::filesystem::path& file, protocol::ByteView bytes);
void append_to_file(const std::filesystem::path& file, protocol::ByteView bytes);
void overwrite_in_file(const std::filesystem::path& file, std::size_t offset,
                       protocol::ByteView bytes);

}  // namespace seamless::server
