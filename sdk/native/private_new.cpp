// Zig's linker for macOS takes no list of exports, and would export libc++'s `new` and `delete`.
// The loader would then mix them with those of an engine that has its own. These stay private.
#include <algorithm>
#include <cstdlib>
#include <new>

asm(R"(
.irp name, nwm, nam, dlPv, daPv, dlPvm, daPvm
  .private_extern __Z\name
  .private_extern __Z\name\()St11align_val_t
.endr
.private_extern __ZnwmRKSt9nothrow_t
)");

using std::align_val_t;
using std::size_t;

void* operator new(size_t size, align_val_t alignment) {
  void* memory = nullptr;
  const size_t boundary = std::max(static_cast<size_t>(alignment), alignof(std::max_align_t));
  if (posix_memalign(&memory, boundary, std::max<size_t>(size, 1)) != 0) throw std::bad_alloc();
  return memory;
}
void* operator new(size_t size) { return operator new (size, align_val_t{1}); }
void* operator new[](size_t size) { return operator new(size); }
void* operator new[](size_t size, align_val_t alignment) { return operator new(size, alignment); }
void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return std::malloc(std::max<size_t>(size, 1));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t) noexcept { std::free(memory); }
void operator delete[](void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t, align_val_t) noexcept { std::free(memory); }
