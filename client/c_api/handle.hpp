// What a `seamless_client` is, and what every function of the C API does with one.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include <seamless/client/client.hpp>
#include <seamless/client/seamless.h>

#include "shapes.hpp"

namespace seamless::c_api {

/// What went wrong on this side of the client. Literals, so that they need no memory.
struct Fault {
  const char* code;
  const char* text;
};
constexpr Fault unsized_options{"bad_option",
                                "Set struct_size in seamless_options, as SEAMLESS_INIT does."};
constexpr Fault internal_fault{"internal_error",
                               "The game ran out of memory, or met a fault of its own."};

}  // namespace seamless::c_api

struct seamless_client {  // NOLINT(readability-identifier-naming)
  /// Empty once `fault` is set.
  std::optional<seamless::client::Client> client;
  seamless::c_api::Fault fault = seamless::c_api::unsized_options;

  std::shared_ptr<const seamless::sim::Level> level;
  std::vector<seamless::c_api::Shape> shapes;
  seamless::client::Notice notice;
  seamless::sim::Result result;
};

namespace seamless::c_api {

using client::Client;

inline bool is_alive(const seamless_client* handle) { return handle != nullptr && handle->client; }

/// Runs what may allocate. Returns whether it ran to its end.
bool guarded(seamless_client* handle, auto&& work) noexcept {
  if (!is_alive(handle)) return false;
  try {
    work(*handle->client);
    return true;
  } catch (...) {
    handle->fault = internal_fault;
    handle->client.reset();
    return false;
  }
}

template <typename Struct>
bool is_sized(const Struct* given) {
  return given != nullptr && given->struct_size > sizeof given->struct_size;
}

/// Writes only the fields that the caller's release knows, and leaves those that this one lacks.
template <typename Struct>
bool deliver(Struct* destination, Struct value) {
  if (!is_sized(destination)) return false;
  value.struct_size = destination->struct_size;
  std::memcpy(destination, &value, std::min(value.struct_size, sizeof value));
  return true;
}

/// The fields that both releases know. The others are zero.
template <typename Struct>
Struct known_part_of(const Struct* given) {
  Struct known{};
  if (is_sized(given)) std::memcpy(&known, given, std::min(given->struct_size, sizeof known));
  return known;
}

/// Null past the end.
const auto* element_at(const auto& list, std::size_t index) {
  return index < list.size() ? &list[index] : nullptr;
}

/// An element of one of the level's lists. Null if there is no level, or past the end.
template <typename Element>
const Element* element_at(const seamless_client* handle, std::vector<Element> sim::Level::*list,
                          std::size_t index) {
  return is_alive(handle) && handle->level ? element_at(*handle->level.*list, index) : nullptr;
}

/// A number that is too large names nothing, where a cast would make it name something else.
inline sim::BodyId body_id_of(std::uint32_t id) {
  return static_cast<sim::BodyId>(std::min<std::uint32_t>(id, sim::no_body));
}

inline std::uint32_t object_index_of(std::uint32_t object) {
  return std::min<std::uint32_t>(object, SEAMLESS_NO_OBJECT);
}

/// For an enumerator, a flag or a count.
constexpr std::uint32_t number_of(auto value) { return static_cast<std::uint32_t>(value); }

/// For a struct with `point_count`, `x` and `y`.
void set_points(auto& destination, const sim::Polygon& polygon) {
  destination.point_count = polygon.count;
  for (std::size_t index = 0; index < polygon.count; ++index) {
    destination.x[index] = polygon.points[index].x;
    destination.y[index] = polygon.points[index].y;
  }
}

}  // namespace seamless::c_api
