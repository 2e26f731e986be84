#include "api/allocation_count.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations_so_far = 0;

}  // namespace

std::size_t seamless::client::allocation_count() { return allocations_so_far; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations_so_far;
  return std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
