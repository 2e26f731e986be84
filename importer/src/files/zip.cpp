#include "files/zip.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <sys/stat.h>
#include <zip.h>

#include <seamless/importer/upload.hpp>

#include "limits.hpp"
#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Archive archive(zip_open_from_source(source, ZIP_RDONLY, &error), zip_discard);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive) return archive;
  zip_source_free(source);
  refuse("the zip is damaged or cut short ({}); make it again", cause);
}

bool is_link(zip_t& archive, zip_uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(&archive, index, 0, &system, &attributes);
  return (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && S_ISLNK(attributes >> 16U);
}

/// Empty for a folder or a hidden file.
std::filesystem::path path_in_zip(std::string name) {
  constexpr std::size_t longest = 512;
  if (name.size() > longest) refuse("its name is longer than {} bytes", longest);
  // Windows PowerShell writes backslashes, against the standard.
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path path(name);
  const bool has_drive = name.size() > 1 && name[1] == ':';
  if (path.is_absolute() || has_drive || std::ranges::count(path, "..") > 0) {
    refuse("its path leads out of the zip; zip a folder that holds all of the level's files");
  }
  const std::filesystem::path plain = path.lexically_normal();
  const bool is_hidden = std::ranges::any_of(plain, [](const std::filesystem::path& part) {
    return part == "__MACOSX" || part.native().starts_with('.');
  });
  return is_hidden || !plain.has_filename() ? "" : plain;
}

/// It counts what comes out, since the sizes that a zip states may be false.
std::string unpack_entry(zip_t& archive, zip_uint64_t index, std::size_t most_bytes) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(&archive, index, 0),
                                                                zip_fclose);
  if (!file) {
    refuse("it cannot be unpacked ({}); make a plain zip, with no password",
           zip_strerror(&archive));
  }
  std::string bytes;
  std::array<char, 16'384> block{};
  while (const zip_int64_t size = zip_fread(file.get(), block.data(), block.size())) {
    if (size < 0) refuse("it is damaged ({}); make the zip again", zip_file_strerror(file.get()));
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() > most_bytes) {
      refuse("the zip unpacks to over {} MiB, which is the limit; leave out images and sounds",
             upload_limit::unpacked_bytes >> 20U);
    }
  }
  return bytes;
}

}  // namespace

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK"); }

MemoryTree unzip(std::string_view bytes) {
  const Archive archive = open_archive(bytes);
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  if (count > upload_limit::files) {
    refuse("the zip has {} entries, and the limit is {}; leave out what the map does not use",
           count, upload_limit::files);
  }
  MemoryTree tree;
  std::size_t bytes_left = upload_limit::unpacked_bytes;
  for (zip_uint64_t index = 0; index < count; ++index) {
    const char* name = zip_get_name(archive.get(), index, ZIP_FL_ENC_GUESS);
    if (name == nullptr) refuse("the zip is damaged ({})", zip_strerror(archive.get()));
    within(printable_name(name), [&] {
      const std::filesystem::path path = path_in_zip(name);
      if (path.empty()) return;
      if (is_link(*archive, index)) refuse("this is a symbolic link; zip the file itself");
      std::string content = unpack_entry(*archive, index, bytes_left);
      bytes_left -= content.size();
      if (!tree.add(path, std::move(content))) refuse("the zip has this file twice; remove one");
    });
  }
  return tree;
}

}  // namespace seamless::importer
