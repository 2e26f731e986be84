// A level may have thousands of devices, which GDScript could not read in every frame. This gives
// it 64 bits for each, which differ when that device has changed.
#include <stdlib.h>

#include "call.h"

// FNV-1a, of the fields that change.
static uint64_t digest_of(const seamless_device* device) {
  const unsigned char* bytes = (const unsigned char*)device;
  uint64_t digest = 0xCBF29CE484222325;
  for (size_t at = offsetof(seamless_device, changes_at); at < offsetof(seamless_device, index);
       ++at) {
    digest = (digest ^ bytes[at]) * 0x100000001B3;
  }
  return digest;
}

static void run(Call* call) {
  const seamless_client* client = take_handle(call, &seamless_client_type);
  const size_t count = take_uint32(call);
  uint64_t* digests = is_valid(call) ? calloc(count, sizeof *digests) : NULL;
  if (digests == NULL) return;
  seamless_device device = SEAMLESS_INIT(seamless_device);
  for (size_t index = 0; index < count && seamless_device_at(client, index, &device); ++index) {
    digests[index] = digest_of(&device);
  }
  call->result = make_bytes(digests, count * sizeof *digests);
  free(digests);
}

const Function device_digests = {"device_digests", run};
