#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include <fmt/format.h>

#include <seamless/client/internal/level_cache.hpp>

namespace seamless::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".seamless-level";

class LevelFolder final : public LevelStore {
 public:
  explicit LevelFolder(fs::path folder) : folder_(std::move(folder)) {}

  protocol::Bytes load(const sim::LevelHash& hash) override {
    const fs::path file = file_of(hash);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || size > sim::max_compiled_level_bytes) return {};
    protocol::Bytes bytes(size);
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
    fs::last_write_time(file, fs::file_time_type::clock::now(), error);
    return bytes;
  }

  /// A file that is cut short, or read while it is written, fails its hash and is fetched again.
  void store(const sim::LevelHash& hash, protocol::ByteView bytes) override {
    std::error_code error;
    fs::create_directories(folder_, error);
    std::ofstream(file_of(hash), std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()),
               static_cast<std::streamsize>(bytes.size()));
    evict_oldest();
  }

 private:
  fs::path file_of(const sim::LevelHash& hash) const {
    return folder_ / fmt::format("{:02x}{}", fmt::join(hash, ""), extension);
  }

  void evict_oldest() const {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() != extension) continue;
      files.emplace_back(entry->last_write_time(error), entry->path());
    }
    std::ranges::sort(files, std::greater<>());
    for (std::size_t i = max_levels_in_folder; i < files.size(); ++i) {
      fs::remove(files[i].second, error);
    }
  }

  fs::path folder_;
};

}  // namespace

std::shared_ptr<LevelStore> level_folder(const std::string& path) {
  // Windows would take plain characters to be in the player's code page.
  const std::u8string utf8(path.begin(), path.end());
  return path.empty() ? nullptr : std::make_shared<LevelFolder>(utf8);
}

}  // namespace seamless::client
