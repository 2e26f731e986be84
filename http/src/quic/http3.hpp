// The little of HTTP/3 (RFC 9114) that opens a WebTransport session. Debian's nghttp3 cannot send
// WebTransport's settings, so it does only the compression of headers.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <seamless/http/message.hpp>
#include <seamless/protocol/basics.hpp>

namespace seamless::http {

/// Once they are decompressed.
constexpr std::size_t max_http3_header_bytes = 8192;

/// All that either end ever writes to its control stream.
protocol::Bytes control_stream();

/// In the order given, which has to put pseudo-headers first.
protocol::Bytes headers_frame(const std::vector<std::pair<std::string, std::string>>& headers);

/// Of the first HEADERS frame, given a request's or a response's stream so far. Nothing until that
/// frame is whole, and no headers at all if it is malformed or too large.
std::optional<Headers> read_headers(protocol::ByteView stream);

}  // namespace seamless::http
