// When either address changes, JavaScript reads that list afresh.
#include "handle.hpp"
#include "page.hpp"

TO_PAGE const void* bridge_level(const seamless_client* handle) { return handle->level.get(); }

TO_PAGE const void* bridge_classes(const seamless_client* handle) {
  return handle->client ? handle->client->classes().data() : nullptr;
}
