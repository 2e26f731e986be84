// What a peer can write to a session's stream, and any text as a URL or a request's target.
#include "quic/http3.hpp"

#include <cstdlib>

#include <seamless/http/url.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace seamless::http;
  if (const auto headers = read_headers({data, size})) {
    // What has been read does not change with the bytes that follow.
    seamless::protocol::Bytes longer(data, data + size);
    longer.push_back(1);
    if (read_headers(longer) != headers) std::abort();
    std::size_t total = 0;
    for (const auto& [name, value] : *headers) total += name.size() + value.size();
    if (total > max_http3_header_bytes) std::abort();
  }
  const std::string text(data, data + size);
  split_path(text);
  split_query(text);
  if (split_path('/' + percent_encoded(text)) != std::vector{text}) std::abort();
  if (const auto url = parse_url(text)) {
    const auto again = parse_url(url->origin() + url->path);
    if (!again || again->origin() != url->origin() || again->path != url->path) std::abort();
  }
  return 0;
}
