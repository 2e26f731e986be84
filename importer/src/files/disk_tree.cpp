#include <cerrno>
#include <fstream>

#include "files/file_tree.hpp"
#include "limits.hpp"

namespace seamless::importer {

namespace fs = std::filesystem;

std::string DiskTree::read(const Path& file) const {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (error) refuse("cannot be read: {}", error.message());
  if (fs::is_directory(status)) refuse("this is a folder; name a file in it");
  // A pipe or a device might never end.
  if (!fs::is_regular_file(status)) refuse("this is not a regular file");
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) refuse("cannot be read: {}", error.message());
  if (size > limit::file_bytes) {
    refuse("the file has {} bytes, and the limit is {} MiB; compress its tile layers, or split it",
           size, limit::file_bytes >> 20U);
  }

  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse("cannot be read: {}", std::generic_category().message(errno));
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

bool DiskTree::exists(const Path& path) const {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<std::string> DiskTree::names_in(const Path& folder) const {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  return names;
}

FileTree::Path DiskTree::absolute(const Path& path) const {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

bool DiskTree::is_same_file(const Path& a, const Path& b) const {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

std::string DiskTree::explain_missing(const Path& from) const {
  return "the file is missing; put it at that path or beside " + from.filename().string();
}

}  // namespace seamless::importer
