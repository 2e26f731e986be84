#include <cmath>

#include "things/workshop.hpp"

namespace seamless::sim {
namespace {

ThingClass chest(std::string name = "chest") {
  return {.name = std::move(name),
          .fields = {{.name = "locked", .type = FieldType::flag, .initial = 1},
                     {.name = "gold", .min = -5, .max = 100, .initial = 10},
                     {.name = "weight", .type = FieldType::number, .precision = 0.1},
                     {.name = "note", .type = FieldType::text, .seen_by = SeenBy::owner},
                     {.name = "key", .type = FieldType::reference, .seen_by = SeenBy::nobody}},
          .motion = Motion::fixed};
}

FieldValue whole(std::int64_t number) { return number; }

TEST(Fields, StartAsDeclaredAndKeepWhatTheyAreGiven) {
  Workshop shop({chest()});
  Room& room = shop.room();
  const BodyId id = shop.spawn({"chest", {20, 5}});
  const auto values = [&] {
    std::vector<FieldValue> all;
    for (const FieldSpec& field : chest().fields) all.push_back(room.field(id, field.name));
    return all;
  };
  EXPECT_EQ(values(), (std::vector<FieldValue>{true, whole(10), 0.0, std::string(), ThingId{}}));
  room.set_field(id, "locked", false);
  room.set_field(id, "gold", -5);
  room.set_field(id, "weight", 0.26);
  room.set_field(id, "note", "empty");
  room.set_field(id, "key", ThingId{0, 65'535});
  EXPECT_EQ(values(), (std::vector<FieldValue>{false, whole(-5), 0.3, std::string("empty"),
                                               ThingId{0, 65'535}}));
}

TEST(Fields, AreSeenByWhomTheyWereDeclaredFor) {
  Workshop shop({chest(), chest("player")});
  const auto viewers = [&](BodyId id, Slot place) {
    std::vector<PlayerId> found{0, 1, no_body};
    std::erase_if(found, [&](PlayerId viewer) {
      return !shop.match.world().fields().find({id, place})->is_seen_by(viewer);
    });
    return found;
  };
  const BodyId owned = shop.spawn({.class_name = "chest", .position = {20, 5}, .owner = 0});
  for (const BodyId id : {BodyId{0}, owned}) {
    shop.room().set_field(id, "gold", 1);
    shop.room().set_field(id, "note", "mine");
    shop.room().set_field(id, "key", ThingId{0, 0});
    EXPECT_THAT(viewers(id, 1), ElementsAre(0, 1, no_body));
    EXPECT_THAT(viewers(id, 3), ElementsAre(0));
    EXPECT_THAT(viewers(id, 4), IsEmpty());
  }
  shop.match.leave(0);
  shop.match.join(player_numbered(0));
  shop.step();
  EXPECT_THAT(viewers(owned, 3), IsEmpty());
  EXPECT_EQ(shop.body(owned).owner, no_body);
}

TEST(Fields, APlayersOutlastItsBodyAndTheLevelButNotItsSeat) {
  Workshop shop({chest("player")});
  Room& room = shop.room();
  room.set_field(0, "gold", 42);
  room.remove(0);
  EXPECT_EQ(room.field(0, "gold"), whole(42));
  room.restart_level();
  EXPECT_EQ(room.field(0, "gold"), whole(42));
  shop.match.leave(0);
  shop.match.join(player_numbered(0));
  shop.step();
  EXPECT_EQ(room.field(0, "gold"), whole(10));
}

TEST(Fields, TheNextThingWithAnIdStartsAfresh) {
  Workshop shop({chest()});
  const ThingId first = shop.body(shop.spawn({"chest", {20, 5}})).thing_id();
  shop.room().set_field(first.body, "gold", 42);
  shop.room().remove(first.body);
  shop.step(400);
  ASSERT_EQ(shop.spawn({"chest", {20, 5}}), first.body);
  EXPECT_EQ(shop.room().field(first.body, "gold"), whole(10));
  EXPECT_FALSE(shop.room().thing(first));
}

TEST(Fields, WhatIsDrawnInTheLevelTakesThoseOfItsClassName) {
  Course course = yard();
  course.level.objects = {{.id = "7", .class_name = "door", .name = "front"}};
  const BodyId door = device_id(draw(course, post_at(20), {.role = Role::gate, .object = 0}));
  Workshop shop({chest("door")}, course);
  ASSERT_THAT(shop.room().things("door"), SizeIs(1));
  EXPECT_EQ(shop.room().things("door")[0].id, door);
  EXPECT_EQ(shop.room().object_of(door)->name, "front");
  shop.room().set_field(door, "gold", 3);
  EXPECT_EQ(shop.room().field(door, "gold"), whole(3));
}

TEST(Fields, ABadValueIsRefusedByName) {
  Workshop shop({chest()});
  const BodyId id = shop.spawn({"chest", {20, 5}});
  const auto error = [&](std::string_view name, const FieldValue& value) {
    return error_of([&] { shop.room().set_field(id, name, value); });
  };
  EXPECT_EQ(error("gold", 101), "the field 'gold' must be from -5 to 100, not 101");
  EXPECT_EQ(error("gold", 1.5), "the field 'gold' is an integer, not a number");
  EXPECT_THAT(error("weight", std::nan("")), HasSubstr("not nan"));
  EXPECT_THAT(error("note", std::string(65, 'a')), HasSubstr("up to 64 bytes, not 65"));
  EXPECT_EQ(error("glod", 1), "the class 'chest' has no field 'glod': did you mean 'gold'?");
  EXPECT_THAT(error_of([&] { shop.room().field(0, "gold"); }), HasSubstr("declare it"));
  EXPECT_EQ(shop.room().field(id, "gold"), whole(10));
}

TEST(Fields, ARoomHoldsOnlySoMany) {
  ThingClass wide{.name = "wide", .motion = Motion::fixed};
  for (int index = 0; index < 32; ++index) wide.fields.push_back({.name = std::to_string(index)});
  Workshop shop({wide});
  const auto fill_one = [&] {
    const BodyId id = shop.spawn({"wide", {20, 5}});
    for (const FieldSpec& field : wide.fields) shop.room().set_field(id, field.name, 1);
  };
  for (std::size_t count = 0; count < thing_limit::set_fields / 32; ++count) fill_one();
  EXPECT_EQ(error_of(fill_one), "fields set in one room: 65537 is over the limit of 65536");
}

TEST(Classes, ABadOneStopsTheServerAsItStarts) {
  const auto error = [](std::vector<ThingClass> classes) {
    return error_of([&] { check_settings({.name = "m", .classes = std::move(classes)}, {}, {}); });
  };
  const auto many = [](int classes, int fields) {
    std::vector<ThingClass> all(classes);
    for (ThingClass& each : all) {
      each.name = std::to_string(--classes);
      for (int index = 0; index < fields; ++index) each.fields.push_back({std::to_string(index)});
    }
    return all;
  };
  EXPECT_EQ(error(many(256, 4)), "no error");
  EXPECT_THAT(error(many(257, 0)), HasSubstr("up to 256 classes"));
  EXPECT_THAT(error(many(205, 5)), HasSubstr("up to 1,024 fields"));
  EXPECT_THAT(error(many(1, 33)), HasSubstr("'0' may have up to 32 fields"));
  EXPECT_EQ(error({chest(), chest()}), "the mode m: the class 'chest' is declared twice");
  EXPECT_THAT(error({{}}), HasSubstr("needs a name"));
  EXPECT_THAT(error({{"a", {{.name = "b", .min = 1}}}}),
              HasSubstr("'b' of the class 'a' needs an"));
  EXPECT_THAT(error({{.name = "a", .shape = ShapeKind::polygon}}), HasSubstr("convex"));
  EXPECT_THAT(error({{.name = "a", .size = {0, 1}}}), HasSubstr("sides from 0.05"));
  EXPECT_THAT(error({{.name = "a", .shape = ShapeKind::circle, .motion = Motion::controlled}}),
              HasSubstr("must be a box"));
  EXPECT_THAT(error({{.name = "a", .walker = {.run_speed = -1}}}), HasSubstr("run_speed"));
  EXPECT_THAT(
      error({{.name = "a", .shape = ShapeKind::polygon, .outline = Polygon::of({{1, 1}, {2, 2}})}}),
      HasSubstr("round its centre"));
}

}  // namespace
}  // namespace seamless::sim
