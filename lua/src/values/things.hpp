// Bodies, players and what they meet.
#pragma once

#include <array>

#include <seamless/sim/things.hpp>

#include "values/record.hpp"

namespace seamless::lua {

inline constexpr auto shape_words = std::to_array<std::string_view>({"box", "circle", "polygon"});
inline constexpr auto motion_words =
    std::to_array<std::string_view>({"free", "controlled", "fixed", "timed"});

template <>
struct Convert<sim::ShapeKind> : ConvertEnum<sim::ShapeKind, shape_words> {};
template <>
struct Convert<sim::Motion> : ConvertEnum<sim::Motion, motion_words> {};

template <>
const RecordType Record<sim::Body>::type;
template <>
const RecordType Record<sim::CastHit>::type;
template <>
const RecordType Record<sim::ThingContact>::type;
template <>
const RecordType Record<sim::DeviceState>::type;

template <>
struct Convert<sim::CastHit> : Record<sim::CastHit> {};
template <>
struct Convert<sim::ThingContact> : Record<sim::ThingContact> {};
template <>
struct Convert<sim::DeviceState> : Record<sim::DeviceState> {};

/// A body is pushed with the name of its class, since a script may keep it past its level.
template <>
struct Convert<sim::Body> {
  static sim::Body& read(lua_State* lua, int index) { return Record<sim::Body>::read(lua, index); }
};
struct ClassedBody {
  sim::Body body;
  std::string_view class_name;
};
template <>
struct Convert<ClassedBody> {
  static void push(lua_State* lua, const ClassedBody& value) {
    push_record(lua, value.body, value.class_name);
  }
};

/// One integer, above every id. A body stands for its own, and nil for none.
template <>
struct Convert<sim::ThingId> {
  static sim::ThingId read(lua_State* lua, int index);
  static void push(lua_State* lua, sim::ThingId id);
};

template <>
struct Convert<sim::Player> {
  static sim::Player read(lua_State* lua, int index);
  static void push(lua_State* lua, const sim::Player& player);
};
/// One who has no seat yet, and so not the record of whoever has the seat that it asks for.
void push_newcomer(lua_State* lua, const sim::Player& player);
/// Between these two, a player is always the same record, so that it can be a table's key.
void remember_player(lua_State* lua, const sim::Player& player);
void forget_player(lua_State* lua, sim::PlayerId id);

template <>
struct Convert<sim::FieldValue> {
  static void push(lua_State* lua, const sim::FieldValue& value);
};
/// For the field of that name, whose absence is left to the caller.
sim::FieldValue read_field(lua_State* lua, int index, const sim::ThingClass& kind,
                           std::string_view name);

}  // namespace seamless::lua
