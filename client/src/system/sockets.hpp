// All that differs between the sockets of Windows and of other systems.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <system_error>

#ifdef _WIN32
#include "system/windows.hpp"
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

namespace seamless::client::sockets {

/// Before any other use of sockets or names. From then on the library stays loaded, since an engine
/// may unload it while a name lookup still runs on its thread.
void start();

/// A UDP socket that never blocks and that child processes do not inherit, or -1.
int open(int family);
void close(int descriptor);

/// The size of the next datagram, if one is waiting. Passes over those that do not fit.
std::optional<std::size_t> receive(int descriptor, std::span<char> buffer);

/// Of this thread's last call that failed.
std::error_code last_error();
/// For what `getaddrinfo` returned.
std::string lookup_error_text(int error);

}  // namespace seamless::client::sockets
