// What anyone who reaches the admin port can send, up to the decision to let it in.
#include <cstdint>
#include <cstdlib>

#include "admin/access.hpp"
#include "http/message.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::server;
  const std::string_view received(reinterpret_cast<const char*>(data), size);
  if (!http::is_answerable(received)) {
    if (size >= http::max_head_bytes + http::max_body_bytes) std::abort();
    return 0;
  }
  const std::string reply = http::answer(received, [](const http::Request& request) {
    if (!admin::Access{}.deny(request, admin::Audience::operators)) std::abort();
    const admin::Access local{.on_loopback = true};
    const admin::Access guarded{.token = "secret"};
    const bool admitted = !local.deny(request, admin::Audience::operators) ||
                          !guarded.deny(request, admin::Audience::operators);
    return http::Response{admitted ? 200 : 403, request.body};
  });
  if (!reply.starts_with("HTTP/1.1 ")) std::abort();
  return 0;
}
