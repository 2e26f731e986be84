// What the web port serves as it is. All of it is in memory, so no request can name a path on disk.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include <seamless/http/message.hpp>

namespace seamless::server::web {

class File {
 public:
  File(const std::string& name, std::string bytes);

  /// Compressed if the client accepts that, and empty if it has this very file.
  http::Response respond_to(const http::Request& request) const;

 private:
  std::string media_type_;
  std::string tag_;
  std::shared_ptr<const std::string> plain_;
  /// Null if it is hardly smaller.
  std::shared_ptr<const std::string> gzipped_;
};

using Files = std::map<std::string, File>;

/// By path. Empty in a build without the web client.
const Files& play_page();

// These two throw std::runtime_error with the remedy.
/// By path, but for those whose names start with a dot.
Files read_page(const std::filesystem::path& folder);
/// The images anywhere within it, by their file names in lower case.
Files read_art(const std::filesystem::path& folder);

}  // namespace seamless::server::web
