#pragma once

#include <cstddef>

namespace seamless::client {

/// How often this thread has called `new`, in the program and in the libraries that it loads.
std::size_t allocation_count();

}  // namespace seamless::client
