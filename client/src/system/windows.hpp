// The parts of Windows that the client uses, less two macros that are ordinary words.
#pragma once

#include <windows.h>
#include <winhttp.h>
#include <ws2tcpip.h>

#undef far
#undef near
