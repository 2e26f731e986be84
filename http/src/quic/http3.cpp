#include "quic/http3.hpp"

#include <nghttp3/nghttp3.h>

#include "quic/credentials.hpp"

namespace seamless::http {
namespace {

using protocol::Bytes;
using protocol::ByteView;

constexpr std::uint64_t control_stream_type = 0;
constexpr std::uint64_t headers_type = 1;
constexpr std::uint64_t settings_type = 4;

/// Its top two bits say whether it has 1, 2, 4 or 8 bytes.
void put_varint(Bytes& bytes, std::uint64_t value) {
  std::uint64_t size_code = 0;
  while (value >> ((8U << size_code) - 2) != 0) ++size_code;
  const unsigned bits = 8U << size_code;
  value |= size_code << (bits - 2);
  for (unsigned shift = bits; shift > 0; shift -= 8) bytes.push_back(value >> (shift - 8));
}

std::optional<std::uint64_t> take_varint(ByteView& bytes) {
  if (bytes.empty()) return std::nullopt;
  const std::size_t size = std::size_t{1} << (bytes[0] >> 6U);
  if (bytes.size() < size) return std::nullopt;
  std::uint64_t value = bytes[0] & 0x3FU;
  for (const std::uint8_t byte : bytes.subspan(1, size - 1)) value = value << 8U | byte;
  bytes = bytes.subspan(size);
  return value;
}

void put_frame(Bytes& bytes, std::uint64_t type, ByteView payload) {
  put_varint(bytes, type);
  put_varint(bytes, payload.size());
  bytes.insert(bytes.end(), payload.begin(), payload.end());
}

std::string take_text(nghttp3_rcbuf* buffer) {
  const nghttp3_vec bytes = nghttp3_rcbuf_get_buf(buffer);
  std::string text(bytes.base, bytes.base + bytes.len);
  nghttp3_rcbuf_decref(buffer);
  return text;
}

/// Our settings allow no dynamic table, so each block stands alone.
Headers decompress(ByteView block) {
  Owned<nghttp3_qpack_decoder*, nghttp3_qpack_decoder_del> decoder;
  Owned<nghttp3_qpack_stream_context*, nghttp3_qpack_stream_context_del> context;
  must(nghttp3_qpack_decoder_new(&decoder.handle, 0, 0, nghttp3_mem_default()));
  must(nghttp3_qpack_stream_context_new(&context.handle, 0, nghttp3_mem_default()));
  Headers headers;
  for (std::size_t size = 0; size <= max_http3_header_bytes;) {
    nghttp3_qpack_nv field{};
    std::uint8_t flags = 0;
    const nghttp3_ssize taken = nghttp3_qpack_decoder_read_request(
        decoder.handle, context.handle, &field, &flags, block.data(), block.size(), 1);
    if (taken < 0) break;
    if ((flags & NGHTTP3_QPACK_DECODE_FLAG_FINAL) != 0) return headers;
    if ((flags & NGHTTP3_QPACK_DECODE_FLAG_EMIT) == 0) break;
    block = block.subspan(taken);
    const std::string name = take_text(field.name);
    const std::string value = take_text(field.value);
    add_header(headers, name, value);
    size += name.size() + value.size() + 2;
  }
  return {};
}

}  // namespace

Bytes control_stream() {
  constexpr std::uint64_t extended_connect = 0x08;
  constexpr std::uint64_t datagrams = 0x33;
  // Browsers follow different drafts of WebTransport, and each looks for its own draft's number.
  constexpr std::uint64_t enabled_in_draft_2 = 0x2b603742;
  constexpr std::uint64_t sessions_in_draft_7 = 0xc671706a;
  constexpr std::uint64_t sessions_in_draft_13 = 0x14e9cd29;
  Bytes settings;
  for (const std::uint64_t key : {extended_connect, datagrams, enabled_in_draft_2,
                                  sessions_in_draft_7, sessions_in_draft_13}) {
    put_varint(settings, key);
    put_varint(settings, 1);
  }
  Bytes stream;
  put_varint(stream, control_stream_type);
  put_frame(stream, settings_type, settings);
  return stream;
}

Bytes headers_frame(const std::vector<std::pair<std::string, std::string>>& headers) {
  const auto bytes_of = [](const std::string& text) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(text.data()));
  };
  std::vector<nghttp3_nv> fields;
  fields.reserve(headers.size());
  for (const auto& [name, value] : headers) {
    fields.push_back({bytes_of(name), bytes_of(value), name.size(), value.size()});
  }
  Owned<nghttp3_qpack_encoder*, nghttp3_qpack_encoder_del> encoder;
  must(nghttp3_qpack_encoder_new(&encoder.handle, 0, nghttp3_mem_default()));
  nghttp3_buf prefix{};
  nghttp3_buf lines{};
  nghttp3_buf table_changes{};
  must(nghttp3_qpack_encoder_encode(encoder.handle, &prefix, &lines, &table_changes, 0,
                                    fields.data(), fields.size()));
  Bytes block;
  for (nghttp3_buf* part : {&prefix, &lines, &table_changes}) {
    block.insert(block.end(), part->pos, part->last);
    nghttp3_buf_free(part, nghttp3_mem_default());
  }
  Bytes frame;
  put_frame(frame, headers_type, block);
  return frame;
}

std::optional<Headers> read_headers(ByteView stream) {
  // Browsers send frames of made-up types, to keep servers passing over what they do not know.
  while (true) {
    const auto type = take_varint(stream);
    const auto size = type ? take_varint(stream) : std::nullopt;
    if (!size || *size > stream.size()) return std::nullopt;
    if (type == headers_type) return decompress(stream.first(*size));
    stream = stream.subspan(*size);
  }
}

}  // namespace seamless::http
