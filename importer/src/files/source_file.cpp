#include "files/source_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <iconv.h>

#include "limits.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

namespace fs = std::filesystem;

std::string from_utf16(std::string text) {
  std::string converted(text.size() / 2 * 3, '\0');
  char* input = text.data();
  char* output = converted.data();
  std::size_t input_left = text.size();
  std::size_t output_left = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
  }
  if (input_left != 0) refuse("its UTF-16 text cannot be read; save it as UTF-8");
  converted.resize(converted.size() - output_left);
  return converted;
}

std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  std::optional<fs::path> found;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path candidate = folder / entry->path().filename();
    if (!same_letters(candidate.filename().native(), name.native())) continue;
    if (!found || candidate < *found) found = candidate;
  }
  return found;
}

}  // namespace

std::string read_text(const fs::path& file) {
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
  std::string text(size, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(size));
  text.resize(static_cast<std::size_t>(stream.gcount()));

  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return from_utf16(std::move(text));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::optional<fs::path> find_file(const fs::path& folder, const fs::path& path) {
  std::optional<fs::path> found = folder;
  for (const fs::path& part : path) {
    found = find_entry(*found, part);
    if (!found) break;
  }
  return found;
}

fs::path resolve_reference(const fs::path& from, std::string_view reference) {
  constexpr std::size_t longest_path = 4096;
  std::string text(reference.substr(0, longest_path));
  std::replace(text.begin(), text.end(), '\\', '/');
  const fs::path path = fs::path(text).lexically_normal();
  if (auto found = find_file(from.parent_path(), path)) return *found;
  // Maps are often copied into one folder with their tilesets, away from where they were drawn.
  if (auto found = find_file(from.parent_path(), path.filename())) return *found;
  refuse("the file is missing; put it at that path or beside {}", from.filename().string());
}

}  // namespace seamless::importer
