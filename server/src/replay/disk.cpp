#include "replay/disk.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace seamless::server {
namespace {

/// Returns 0, or the error's number.
int write_all(int descriptor, protocol::ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes = bytes.subspan(written);
  }
  return 0;
}

void write_file(const std::filesystem::path& file, int flags, protocol::ByteView bytes,
                off_t offset = 0) {
  const int descriptor = ::open(file.c_str(), flags | O_WRONLY | O_CLOEXEC | O_NOFOLLOW, 0640);
  int error = descriptor < 0 || (offset > 0 && ::lseek(descriptor, offset, SEEK_SET) < 0)
                  ? errno
                  : write_all(descriptor, bytes);
  // A network file system may report a full disk only now.
  if (descriptor >= 0 && ::close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0) return;
  // Or a full disk would gain a useless file with every match.
  if (descriptor >= 0 && (flags & O_CREAT) != 0) ::unlink(file.c_str());
  throw std::system_error(error, std::generic_category(), "cannot write " + file.string());
}

}  // namespace

void create_file(const std::filesystem::path& file, protocol::ByteView bytes) {
  write_file(file, O_CREAT | O_EXCL, bytes);
}

void replace_file(const std::filesystem::path& file, protocol::ByteView bytes) {
  const std::filesystem::path part = file.string() + ".part";
  write_file(part, O_CREAT | O_TRUNC, bytes);
  std::filesystem::rename(part, file);
}

void append_to_file(const std::filesystem::path& file, protocol::ByteView bytes) {
  write_file(file, O_APPEND, bytes);
}

void overwrite_in_file(const std::filesystem::path& file, std::size_t offset,
                       protocol::ByteView bytes) {
  write_file(file, 0, bytes, static_cast<off_t>(offset));
}

}  // namespace seamless::server
