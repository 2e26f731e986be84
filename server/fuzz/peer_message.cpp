// What another server sends once it has proven itself, and a journal's roster.
#include <cstdint>
#include <stdexcept>

#include "handover/messages.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace handover = seamless::server::handover;
  // The library reads nested CBOR by recursion, which only a server with the admin token can reach.
  constexpr std::size_t longest = 2048;
  if (size > longest) return 0;
  try {
    handover::read_request(handover::encode(handover::read_request({data, size})));
  } catch (const std::runtime_error&) {
  }
  try {
    handover::read_roster({data, data + size});
  } catch (const std::runtime_error&) {
  }
  return 0;
}
