// Files that are part of the program. cmake/Embed.cmake generates the definitions.
#pragma once

#include <span>
#include <string_view>

namespace seamless::server {

struct EmbeddedFile {
  /// Its path within its folder.
  std::string_view name;
  std::string_view text;
};

/// The dashboard, and the API's description.
std::span<const EmbeddedFile> admin_files();
/// The play page, with the web client. None in a build without them.
std::span<const EmbeddedFile> play_page_files();
/// What `new` writes.
std::span<const EmbeddedFile> starter_files();

}  // namespace seamless::server
