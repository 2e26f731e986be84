#ifdef _WIN32

#include "system/sockets.hpp"

namespace seamless::client::sockets {
namespace {

/// The system's own sentences are in the player's code page, and ours must be UTF-8.
const struct : std::error_category {
  const char* name() const noexcept override { return "Winsock"; }
  std::string message(int error) const override {
    if (error == WSAHOST_NOT_FOUND || error == WSANO_DATA) return "No such host is known";
    if (error == WSAENETUNREACH || error == WSAEHOSTUNREACH) return "The network is unreachable";
    return "Winsock error " + std::to_string(error);
  }
} winsock_errors;

}  // namespace

void start() {
  // If Winsock does not start, every later call fails and says so.
  [[maybe_unused]] static const int started = [] {
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<LPCWSTR>(&winsock_errors), &self);
    WSADATA details{};
    return WSAStartup(MAKEWORD(2, 2), &details);
  }();
}

int open(int family) {
  const SOCKET handle = WSASocketW(family, SOCK_DGRAM, 0, nullptr, 0,
                                   WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  if (handle == INVALID_SOCKET) return -1;
  u_long never_blocks = 1;
  ioctlsocket(handle, FIONBIO, &never_blocks);
  // Windows keeps handles within 32 bits.
  return static_cast<int>(handle);
}

void close(int descriptor) { closesocket(descriptor); }

std::optional<std::size_t> receive(int descriptor, std::span<char> buffer) {
  while (true) {
    const int size = recv(descriptor, buffer.data(), static_cast<int>(buffer.size()), 0);
    if (size >= 0) return size;
    // A reset is about an earlier send, and may stand ahead of datagrams that did arrive.
    const int error = WSAGetLastError();
    if (error != WSAEMSGSIZE && error != WSAECONNRESET && error != WSAENETRESET)
      return std::nullopt;
  }
}

std::error_code last_error() { return {WSAGetLastError(), winsock_errors}; }

std::string lookup_error_text(int error) { return winsock_errors.message(error); }

}  // namespace seamless::client::sockets

#endif
