#include "uploads/descriptor.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace seamless::server::uploads {

Descriptor::Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {
  if (number_ < 0) fail();
}

Descriptor::~Descriptor() { ::close(number_); }

std::string Descriptor::read_all() const {
  std::string bytes;
  std::array<char, 65'536> block{};
  while (const ssize_t size = ::pread(number_, block.data(), block.size(), std::ssize(bytes))) {
    if (size < 0 && errno != EINTR) fail();
    if (size > 0) bytes.append(block.data(), size);
  }
  return bytes;
}

void Descriptor::write_all(std::string_view bytes) const {
  for (off_t done = 0; done < std::ssize(bytes);) {
    const ssize_t size = ::pwrite(number_, bytes.data() + done, bytes.size() - done, done);
    if (size < 0 && errno != EINTR) fail();
    if (size > 0) done += size;
  }
}

void Descriptor::sync() const {
  if (::fsync(number_) != 0) fail();
}

void Descriptor::fail() const { throw std::system_error(errno, std::generic_category(), name_); }

}  // namespace seamless::server::uploads
