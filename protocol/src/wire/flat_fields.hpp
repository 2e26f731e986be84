// An absent FlatBuffers string or vector reads as an empty one.
#pragma once

#include <string>

#include <flatbuffers/flatbuffers.h>

#include <seamless/protocol/basics.hpp>

namespace seamless::protocol {

inline ByteView view_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return bytes != nullptr ? ByteView(bytes->data(), bytes->size()) : ByteView();
}

inline std::string text_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  const ByteView view = view_of(bytes);
  return {view.begin(), view.end()};
}

inline std::string text_of(const flatbuffers::String* text) { return flatbuffers::GetString(text); }

inline auto write_bytes(flatbuffers::FlatBufferBuilder& builder, ByteView bytes) {
  return builder.CreateVector(bytes.data(), bytes.size());
}

/// Null unless `bytes`, which must be aligned, hold a sound `Table`.
template <typename Table>
const Table* verified_root(ByteView bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Table>(nullptr) ? flatbuffers::GetRoot<Table>(bytes.data())
                                               : nullptr;
}

}  // namespace seamless::protocol
