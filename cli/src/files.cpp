#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <seamless/cli/internal/files.hpp>

namespace seamless::cli {

namespace fs = std::filesystem;

std::string read_file(const fs::path& file) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20U;
  std::ifstream stream(file, std::ios::binary);
  std::string content;
  std::array<char, 4096> block{};
  while (stream) {
    stream.read(block.data(), block.size());
    content.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (content.size() > max_bytes) throw std::runtime_error(file.string() + " is over 16 MiB");
  }
  if (!stream.eof()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  }
  return content;
}

void write_file(const fs::path& file, std::string_view content) {
  std::ofstream stream(file, std::ios::binary);
  stream << content;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

protocol::KeyRing read_key_file(const fs::path& file) {
  try {
    return protocol::parse_keys(read_file(file));
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

std::string read_secret_file(const fs::path& file) {
  std::string secret = read_file(file);
  if (secret.starts_with("\xEF\xBB\xBF")) secret.erase(0, 3);
  secret.erase(secret.find_last_not_of(" \r\n") + 1);
  return secret;
}

fs::path bundled_levels() {
  std::error_code ignored;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  // The last two are for a game's own server, built against an installed package.
  for (const fs::path& folder :
       {prefix / "share/seamless/levels", fs::path(SEAMLESS_LEVELS_DIR),
        fs::path("/usr/local/share/seamless/levels"), fs::path("/usr/share/seamless/levels")}) {
    if (fs::is_directory(folder, ignored)) return folder;
  }
  throw std::runtime_error("the bundled levels are not in " +
                           (prefix / "share/seamless/levels").string() +
                           ": name a level or a folder with --levels");
}

}  // namespace seamless::cli
