#include "uploads/folder.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <seamless/protocol/basics.hpp>

#include "service/json.hpp"
#include "sim/level/compiled_level.hpp"
#include "uploads/descriptor.hpp"

namespace seamless::server::uploads {
namespace {

namespace fs = std::filesystem;

constexpr int stored_format_version = 1;
constexpr std::string_view version_key = "seamless_upload";
constexpr std::string_view unfinished = ".unfinished";

Descriptor open_file(const fs::path& path, int flags) {
  std::string name = path;
  return {::open(path.c_str(), flags | O_CLOEXEC, 0640), std::move(name)};
}

/// A new name is only safe once the folder that holds it has been synced too.
void sync_folder(const fs::path& folder) { open_file(folder, O_RDONLY | O_DIRECTORY).sync(); }

void make_folder(const fs::path& folder) {
  if (fs::is_directory(folder)) return;
  make_folder(folder.parent_path());
  if (::mkdir(folder.c_str(), 0750) != 0 && !fs::is_directory(folder)) {
    throw std::system_error(errno, std::generic_category(), "cannot make " + folder.string());
  }
  sync_folder(folder.parent_path());
}

/// What a crash left. A younger file may be another server's, which is still writing it.
void remove_leftovers(const fs::path& folder) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::error_code ignored;
    if (entry.path().extension() == unfinished && entry.last_write_time(ignored) < long_ago) {
      fs::remove(entry, ignored);
    }
  }
}

std::uint64_t checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string to_stored(const Upload& upload) {
  const Json head{{version_key, stored_format_version},
                  {"level", upload.choice},
                  {"crc32", checksum_of(upload.bytes)}};
  return to_text(head) + '\n' + upload.bytes;
}

Upload from_stored(std::string_view stored) {
  constexpr std::size_t longest_head = 65'536;
  const std::string_view line = stored.substr(0, std::min(stored.find('\n'), longest_head));
  Json head = Json::parse(line, nullptr, false);
  if (!head.is_object()) head = Json::object();
  if (head[version_key].is_number() && head[version_key] != stored_format_version) {
    throw sim::LevelError("a later release stored this level; upgrade, or upload it again");
  }
  const std::string_view bytes = stored.substr(std::min(line.size() + 1, stored.size()));
  if (head["crc32"] != checksum_of(bytes) || !head["level"].is_string()) {
    throw sim::LevelError("the stored file is damaged; restore it, or upload the level again");
  }
  return {std::string(bytes), head["level"]};
}

}  // namespace

Folder::Folder(fs::path path) : path_(std::move(path)) {
  for (const fs::path& folder : {listed_, incoming_}) make_folder(fs::absolute(folder));
  if (::access(path_.c_str(), W_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + path_.string());
  }
  remove_leftovers(incoming_);
}

void Folder::write(const std::string& id, const Upload& upload, bool is_listed) const {
  const fs::path draft =
      incoming_ / fmt::format("{:x}{}", protocol::random_bytes<std::uint64_t>(), unfinished);
  try {
    const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_EXCL);
    file.write_all(to_stored(upload));
    file.sync();
    // In this order, no crash lists what was not meant to be.
    if (!is_listed) unlist(id);
    fs::rename(draft, file_of(id));
  } catch (const std::system_error&) {
    ::unlink(draft.c_str());
    throw;
  }
  sync_folder(path_);
  if (!is_listed) return;
  open_file(listed_ / id, O_WRONLY | O_CREAT).sync();
  sync_folder(listed_);
}

std::optional<Upload> Folder::read(const std::string& id) const try {
  return from_stored(open_file(file_of(id), O_RDONLY).read_all());
} catch (const std::system_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
  throw;
}

bool Folder::remove(const std::string& id) const {
  unlist(id);
  if (!fs::remove(file_of(id))) return false;
  sync_folder(path_);
  return true;
}

void Folder::unlist(const std::string& id) const {
  if (fs::remove(listed_ / id)) sync_folder(listed_);
}

bool Folder::is_listed(const std::string& id) const { return fs::exists(listed_ / id); }

std::vector<std::string> Folder::listed() const {
  std::vector<std::string> ids;
  for (const fs::directory_entry& entry : fs::directory_iterator(listed_)) {
    if (std::string id = entry.path().filename(); is_level_id(id)) ids.push_back(std::move(id));
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace seamless::server::uploads
