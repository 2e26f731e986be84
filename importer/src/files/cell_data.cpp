#include "files/cell_data.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>

#include <sodium.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "limits.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are unpacked in place");

using Bytes = std::vector<unsigned char>;

[[noreturn]] void refuse_excess(std::size_t count) {
  refuse("its data holds more than the {} cells that its width and height call for", count);
}

std::size_t read_csv(std::string_view text, std::span<std::uint32_t> cells) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip_spaces = [&] {
    while (at != end && is_space(*at)) ++at;
  };
  std::size_t count = 0;
  for (skip_spaces(); at != end; skip_spaces()) {
    if (count == cells.size()) refuse_excess(count);
    auto [stop, error] = std::from_chars(at, end, cells[count++]);
    // A script that rewrote the map may have made 7 into 7.0.
    if (std::string_view(stop, end).starts_with(".0")) stop += 2;
    if (error != std::errc{} || (stop != end && *stop != ',' && !is_space(*stop))) {
      refuse("cell {} of its data is \"{}\", which is not a whole number from 0 to 4294967295",
             count, printable_name({at, std::find(at, end, ',')}));
    }
    at = stop;
    skip_spaces();
    if (at != end && *at == ',') ++at;
  }
  return count;
}

Bytes read_base64(std::string_view text) {
  text = trimmed(text);
  while (text.ends_with('=')) text.remove_suffix(1);
  if (text.empty()) return {};
  Bytes bytes(text.size() / 4 * 3 + 3);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size,
                        nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
    refuse("its data is not valid base64");
  }
  bytes.resize(size);
  return bytes;
}

// These three return how many bytes there are, or any number above what `output` holds.

std::size_t copy_plain(const Bytes& input, std::span<unsigned char> output) {
  std::copy_n(input.begin(), std::min(input.size(), output.size()), output.begin());
  return input.size();
}

std::size_t inflate_zlib_or_gzip(const Bytes& input, std::span<unsigned char> output) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{.next_in = input.data(),
                  .avail_in = static_cast<uInt>(input.size()),
                  .next_out = output.data(),
                  .avail_out = static_cast<uInt>(output.size())};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  inflateEnd(&stream);
  if (status == Z_STREAM_END || stream.avail_out == 0) return output.size() - stream.avail_out;
  refuse("its compressed data is damaged: {}", cause);
}

std::size_t inflate_zstd(const Bytes& input, std::span<unsigned char> output) {
  const std::size_t size =
      ZSTD_decompress(output.data(), output.size(), input.data(), input.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return output.size();
  refuse("its compressed data is damaged: {}", ZSTD_getErrorName(size));
}

std::size_t unpack(const CellData& data, std::span<unsigned char> output) {
  const Bytes input = read_base64(data.text);
  if (data.compression.empty()) return copy_plain(input, output);
  if (same_letters(data.compression, "zstd")) return inflate_zstd(input, output);
  if (same_letters(data.compression, "zlib") || same_letters(data.compression, "gzip")) {
    return inflate_zlib_or_gzip(input, output);
  }
  refuse("its compression \"{}\" is unknown; save it with zlib, gzip, zstd or none",
         printable_name(data.compression));
}

}  // namespace

std::vector<std::uint32_t> decode_cells(const CellData& data, std::size_t count) {
  constexpr std::size_t cell_bytes = sizeof(std::uint32_t);
  // The spare cell shows whether there is more than there should be.
  std::vector<std::uint32_t> cells(count + 1);
  std::size_t found = 0;
  if (data.encoding.empty() || same_letters(data.encoding, "csv")) {
    found = read_csv(data.text, {cells.data(), count});
  } else if (same_letters(data.encoding, "base64")) {
    const std::size_t bytes =
        unpack(data, {reinterpret_cast<unsigned char*>(cells.data()), cells.size() * cell_bytes});
    if (bytes > count * cell_bytes) refuse_excess(count);
    found = bytes / cell_bytes;
  } else {
    refuse("its encoding \"{}\" is unknown; save it as CSV or base64",
           printable_name(data.encoding));
  }
  if (found < count) {
    refuse("its data holds {} cells, but its width and height call for {}", found, count);
  }
  cells.pop_back();
  return cells;
}

}  // namespace seamless::importer
