#include "web/files.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <sodium.h>
#include <zlib.h>

#include <seamless/cli/internal/files.hpp>

#include "embedded.hpp"

namespace seamless::server::web {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_folder_bytes = 128'000'000;

std::string gzip(std::string plain) {
  constexpr int with_gzip_header = 16;
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + with_gzip_header,
               MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = plain.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// Calls `name_of(path)` with each file's path within `folder`, and leaves it out if that is empty.
Files read_folder(const fs::path& folder, const auto& name_of) {
  if (!fs::is_directory(folder)) throw std::runtime_error(folder.string() + " is not a folder");
  Files files;
  std::map<std::string, fs::path> sources;
  std::uintmax_t total = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const fs::path& path = entry->path();
    const bool is_hidden = path.filename().string().starts_with('.');
    if (is_hidden) entry.disable_recursion_pending();
    const std::string name = name_of(path.lexically_relative(folder));
    if (is_hidden || name.empty() || !entry->is_regular_file()) continue;
    if ((total += entry->file_size()) > max_folder_bytes) {
      throw std::runtime_error(fmt::format("{} holds over {} MB: serve it from a web server",
                                           folder.string(), max_folder_bytes / 1'000'000));
    }
    if (const auto [first, is_new] = sources.emplace(name, path); !is_new) {
      throw std::runtime_error(fmt::format("{} and {} have the same name: rename one",
                                           first->second.string(), path.string()));
    }
    files.try_emplace(name, name, cli::read_file(path));
  }
  return files;
}

}  // namespace

File::File(const std::string& name, std::string bytes) : media_type_(http::media_type(name)) {
  std::array<std::uint8_t, crypto_generichash_BYTES_MIN> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  // Weak, because both encodings have it.
  tag_ = fmt::format("W/\"{:02x}\"", fmt::join(hash, ""));
  std::string packed = gzip(bytes);
  if (packed.size() < bytes.size() * 9 / 10) {
    gzipped_ = std::make_shared<const std::string>(std::move(packed));
  }
  plain_ = std::make_shared<const std::string>(std::move(bytes));
}

http::Response File::respond_to(const http::Request& request) const {
  http::Response response{.content_type = media_type_,
                          .headers = {{"Cache-Control", "no-cache"},
                                      {"ETag", tag_},
                                      {"Vary", "Accept-Encoding, Origin"}},
                          .shared_body = plain_};
  if (request.header("if-none-match").find(tag_) != std::string::npos) {
    response.status = 304;
  } else if (gzipped_ && request.header("accept-encoding").find("gzip") != std::string::npos) {
    response.headers["Content-Encoding"] = "gzip";
    response.shared_body = gzipped_;
  }
  return response;
}

const Files& play_page() {
  static const Files page = [] {
    Files files;
    for (const auto& [name, text] : play_page_files()) {
      files.try_emplace(std::string(name), std::string(name), std::string(text));
    }
    return files;
  }();
  return page;
}

Files read_page(const fs::path& folder) {
  Files files = read_folder(folder, [](const fs::path& path) { return path.generic_string(); });
  if (files.contains("index.html")) return files;
  throw std::runtime_error(folder.string() + " has no index.html");
}

Files read_art(const fs::path& folder) {
  return read_folder(folder, [](const fs::path& path) {
    const std::string name = http::lower_case(path.filename().string());
    return http::media_type(name).starts_with("image/") ? name : "";
  });
}

}  // namespace seamless::server::web
