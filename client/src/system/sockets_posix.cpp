#ifndef _WIN32

#include <cerrno>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "system/sockets.hpp"

namespace seamless::client::sockets {

void start() {
  // On Linux the linker marks the library to stay, and macOS has no such mark.
#ifdef __APPLE__
  [[maybe_unused]] static const bool stays = [] {
    Dl_info self{};
    return dladdr(reinterpret_cast<void*>(start), &self) != 0 &&
           dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) != nullptr;
  }();
#endif
}

int open(int family) {
  const int descriptor = socket(family, SOCK_DGRAM, 0);
  if (descriptor < 0) return -1;
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  return descriptor;
}

void close(int descriptor) { ::close(descriptor); }

std::optional<std::size_t> receive(int descriptor, std::span<char> buffer) {
  iovec part{buffer.data(), buffer.size()};
  while (true) {
    msghdr message{.msg_iov = &part, .msg_iovlen = 1};
    const ssize_t size = recvmsg(descriptor, &message, 0);
    if (size >= 0 && (message.msg_flags & MSG_TRUNC) == 0) return size;
    // A refusal is about an earlier send, and may stand ahead of datagrams that did arrive.
    if (size < 0 && errno != ECONNREFUSED && errno != EINTR) return std::nullopt;
  }
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string lookup_error_text(int error) { return gai_strerror(error); }

}  // namespace seamless::client::sockets

#endif
