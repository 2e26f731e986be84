#include <cmath>
#include <cstdio>
#include <limits>
#include <numbers>

#include <gmock/gmock.h>

#include <seamless/client/seamless.h>

#include "api/allocation_count.hpp"
#include "api/live_server.hpp"
#include "api/toy_shop.hpp"

extern "C" {
void draw_with_released_header(seamless_client* client, FILE* out);
void draw_with_current_header(seamless_client* client, FILE* out);
}

namespace seamless::client {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t drone_id = first_crate + 2;

/// How many of the functions that take an index, an id or a name find something.
int count_answers(const seamless_client* client, std::size_t outer, std::size_t index,
                  std::uint32_t id, const char* field, const char* property, bool has_room = true) {
  const auto ask = [&]<typename Struct>(Struct room, auto function, auto... arguments) {
    room.struct_size = sizeof room;
    return function(client, arguments..., has_room ? &room : nullptr) ? 1 : 0;
  };
  return ask(seamless_body{}, seamless_body_at, outer) +
         ask(seamless_body{}, seamless_get_body, id) +
         ask(seamless_shape{}, seamless_shape_at, outer) +
         ask(seamless_class{}, seamless_class_at, outer) +
         ask(seamless_field{}, seamless_field_at, outer + 1, index) +
         ask(seamless_value{}, seamless_get_field, id, field) +
         ask(seamless_joint{}, seamless_joint_at, outer) +
         ask(seamless_device{}, seamless_device_at, outer) +
         ask(seamless_shape{}, seamless_device_shape_at, outer, index) +
         ask(seamless_device{}, seamless_device_target_at, outer + 1, index) +
         ask(seamless_object{}, seamless_object_at, outer) +
         ask(seamless_point{}, seamless_object_point_at, outer + 2, index) +
         ask(seamless_tile{}, seamless_get_object_tile, outer + 1) +
         ask(seamless_value{}, seamless_property_at, outer, index) +
         ask(seamless_value{}, seamless_get_property, outer, property) +
         ask(seamless_tileset{}, seamless_tileset_at, outer) +
         ask(seamless_tile_layer{}, seamless_tile_layer_at, outer) +
         ask(seamless_tile{}, seamless_tile_at, outer, index);
}

class CApiThings : public testing::Test {
 protected:
  void SetUp() override {
    client = join();
    ASSERT_TRUE(play_until([&] { return seamless_own_body(client, &body); }));
  }
  ~CApiThings() override { seamless_destroy(client); }

  seamless_client* join(double round_trip_ms = 0) {
    const std::string address = server.address();
    const seamless_options options{.struct_size = sizeof options,
                                   .server = address.c_str(),
                                   .added_round_trip_ms = round_trip_ms};
    return seamless_connect(&options);
  }

  bool play_until(auto&& condition) {
    return eventually([&] {
      seamless_update_input(client, &input);
      return condition();
    });
  }

  /// What a function gives, which must be something.
  template <typename Struct>
  Struct get(auto function, auto... arguments) {
    Struct result{.struct_size = sizeof result};
    EXPECT_TRUE(function(client, arguments..., &result));
    return result;
  }

  seamless_device device(std::size_t index) {
    return get<seamless_device>(seamless_device_at, index);
  }
  seamless_value field(std::uint32_t id, const char* name) {
    return get<seamless_value>(seamless_get_field, id, name);
  }
  seamless_value property(const char* name) {
    return get<seamless_value>(seamless_get_property, 0, name);
  }

  bool has_heard(std::uint32_t kind, std::uint32_t event) {
    while (seamless_next_notice(client, &notice)) {
      if (notice.kind == kind && notice.event == event) return true;
    }
    return false;
  }

  void spawn_drone() {
    ASSERT_TRUE(seamless_send(client, "drone", 5));
    ASSERT_TRUE(play_until([&] {
      return seamless_get_body(client, drone_id, &body) && field(drone_id, "armed").integer == 1;
    }));
  }

  LiveServer server{toy_shop(), toy_shop_mode()};
  seamless_client* client = nullptr;
  seamless_input input = SEAMLESS_INIT(seamless_input);
  seamless_body body = SEAMLESS_INIT(seamless_body);
  seamless_value value = SEAMLESS_INIT(seamless_value);
  seamless_notice notice = SEAMLESS_INIT(seamless_notice);
};

TEST_F(CApiThings, SendsSixteenButtonsAStickAndAnAim) {
  const auto state = get<seamless_state>(seamless_get_state);
  EXPECT_EQ(state.button_count, 16);
  EXPECT_TRUE(state.uses_stick && state.uses_aim);
  const auto rules_see = [&](std::string_view text) {
    return play_until([&] {
      const char* seen = seamless_published(client, "input", nullptr);
      return seen != nullptr && seen == text;
    });
  };
  input = {sizeof input, 0x8000 | SEAMLESS_BUTTON_A, -0.5F, 7, -std::numbers::pi_v<float> / 2};
  EXPECT_TRUE(rules_see("32832 -64 127 49152"));
  input = {sizeof input, SEAMLESS_BUTTON_B, NAN, -1, INFINITY};
  EXPECT_TRUE(rules_see("128 0 -127 0"));
  input.struct_size = 0;
  EXPECT_TRUE(rules_see("0 0 0 0"));
  EXPECT_NE(seamless_update_input(client, nullptr), SEAMLESS_STATUS_CLOSED);
}

TEST_F(CApiThings, DescribesTheLevelsBodies) {
  EXPECT_EQ(body.class_id, SEAMLESS_CLASS_PLAYER);
  EXPECT_EQ(body.motion, SEAMLESS_MOTION_CONTROLLED);
  EXPECT_EQ(body.object, SEAMLESS_NO_OBJECT);
  ASSERT_TRUE(play_until([&] { return seamless_get_body(client, first_crate + 1, &body); }));
  const auto wedge = get<seamless_class>(seamless_class_at, body.class_id);
  EXPECT_EQ(body.shape, SEAMLESS_SHAPE_POLYGON);
  EXPECT_EQ(wedge.point_count, 3);
  EXPECT_EQ(wedge.y[2], 1);

  const auto ball = get<seamless_body>(seamless_get_body, first_crate);
  EXPECT_EQ(ball.shape, SEAMLESS_SHAPE_CIRCLE);
  EXPECT_EQ(ball.motion, SEAMLESS_MOTION_FREE);
  EXPECT_EQ(ball.object, 1);
  EXPECT_STREQ(get<seamless_class>(seamless_class_at, ball.class_id).name, "ball");
}

TEST_F(CApiThings, DescribesTheRulesThingsAndTheirFields) {
  spawn_drone();
  EXPECT_EQ(body.owner, me);
  EXPECT_EQ(body.object, 2);
  EXPECT_EQ(body.motion, SEAMLESS_MOTION_TIMED);
  EXPECT_NEAR(body.spin, 2, 0.02);
  const auto drone = get<seamless_class>(seamless_class_at, body.class_id);
  EXPECT_STREQ(drone.name, "drone");
  EXPECT_TRUE(drone.sensor);
  EXPECT_EQ(drone.field_count, 4);
  const auto fuel = get<seamless_field>(seamless_field_at, body.class_id, 1);
  EXPECT_STREQ(fuel.name, "fuel");
  EXPECT_EQ(std::tuple(fuel.type, fuel.seen_by),
            std::tuple(SEAMLESS_VALUE_NUMBER, SEAMLESS_SEEN_BY_OWNER));
  EXPECT_EQ(std::tuple(fuel.min, fuel.max, fuel.precision, fuel.initial),
            std::tuple(0, 2, 0.25, 1));

  EXPECT_EQ(field(drone_id, "armed").type, SEAMLESS_VALUE_FLAG);
  EXPECT_EQ(field(drone_id, "fuel").number, 0.75);
  EXPECT_STREQ(field(drone_id, "motto").text, long_motto);
  EXPECT_EQ(field(device(2).id, "dents").integer, -3);
  const seamless_value pet = field(me, "pet");
  EXPECT_EQ(std::tuple(pet.type, pet.body, pet.generation),
            std::tuple(SEAMLESS_VALUE_THING, drone_id, body.generation));
  EXPECT_FALSE(seamless_get_field(client, drone_id, "plan", &value));
}

TEST_F(CApiThings, FollowsAKeyASwitchAndAGate) {
  EXPECT_TRUE(device(0).active && !device(1).active && device(2).active);
  EXPECT_EQ(device(2).changed_at, -1);
  EXPECT_EQ(std::tuple(device(2).x, device(2).height, device(2).shape_count),
            std::tuple(20.5F, 4, 2));
  const auto top = get<seamless_shape>(seamless_device_shape_at, 2, 1);
  EXPECT_EQ(std::tuple(top.role, top.object, top.y[0]), std::tuple(SEAMLESS_ROLE_GATE, 0, 3));
  EXPECT_EQ(get<seamless_device>(seamless_device_target_at, 1, 0).index, 2);
  EXPECT_STREQ(device(1).kind, "key");
  EXPECT_EQ(device(3).acceleration_y, 30);
  EXPECT_EQ(seamless_carried(client, me, "key"), 0);

  input.stick_x = 1;
  ASSERT_TRUE(play_until([&] { return has_heard(SEAMLESS_NOTICE_EVENT, SEAMLESS_EVENT_PICKUP); }));
  EXPECT_EQ(notice.subject, 0);
  EXPECT_FALSE(device(0).active);
  EXPECT_EQ(seamless_carried(client, me, "key"), 1);
  ASSERT_TRUE(play_until([&] { return seamless_own_body(client, &body) && body.x > 22; }));
  EXPECT_TRUE(device(1).active && !device(2).active);
  EXPECT_EQ(device(1).by, me);
  EXPECT_NEAR(device(2).changes_at - device(2).changed_at, 600 * 60, 60);
}

TEST_F(CApiThings, TakesBackAPickupThatWasGoneAlready) {
  // The answer to "hide" takes a round trip, which is longer than the way to the key.
  seamless_destroy(std::exchange(client, join(1000)));
  ASSERT_TRUE(play_until([&] {
    return seamless_own_body(client, &body) && (body.flags & SEAMLESS_BODY_GROUNDED) != 0;
  }));
  ASSERT_TRUE(seamless_send(client, "hide", 4));
  input.buttons = SEAMLESS_BUTTON_RIGHT;
  ASSERT_TRUE(
      play_until([&] { return has_heard(SEAMLESS_NOTICE_TAKEN_BACK, SEAMLESS_EVENT_PICKUP); }));
  EXPECT_EQ(notice.subject, 0);
  EXPECT_EQ(seamless_carried(client, body.id, "key"), 0);
}

TEST_F(CApiThings, GivesAnEventsLabelAndPlace) {
  ASSERT_TRUE(seamless_send(client, "ring", 4));
  ASSERT_TRUE(play_until([&] { return has_heard(SEAMLESS_NOTICE_EVENT, SEAMLESS_EVENT_EMITTED); }));
  EXPECT_STREQ(notice.label, "bell");
  EXPECT_EQ(std::tuple(notice.x, notice.y, notice.body, notice.subject), std::tuple(5, 6, me, 77));
}

TEST_F(CApiThings, MovesSpinnersHazardsAndJoints) {
  ASSERT_TRUE(
      play_until([&] { return seamless_get_body(client, first_crate, &body) && body.x > 9; }));
  const auto tether = get<seamless_joint>(seamless_joint_at, 0);
  EXPECT_TRUE(tether.in_view);
  EXPECT_EQ(std::tuple(tether.role, tether.second, tether.second_y, tether.length),
            std::tuple(SEAMLESS_ROLE_TETHER, SEAMLESS_NO_BODY, 16, 5));
  EXPECT_NEAR(tether.first_x, body.x + std::cos(body.angle) / 2, 1e-3);
  EXPECT_NEAR(tether.first_y, body.y + std::sin(body.angle) / 2, 1e-3);

  const double tick = get<seamless_state>(seamless_get_state).tick;
  const auto sail = get<seamless_shape>(seamless_shape_at, 3);
  const double cosine = std::cos(tick / 60);
  const double sine = std::sin(tick / 60);
  EXPECT_EQ(std::tuple(sail.id, sail.object, sail.spin), std::tuple(sim::first_platform, 2, 1));
  EXPECT_NEAR(std::sin(sail.angle), sine, 1e-3);
  EXPECT_NEAR(sail.x[0], 26 - 2 * cosine + 0.5 * sine, 1e-3);
  EXPECT_NEAR(sail.x[0], 24 * cosine - 14 * sine + sail.offset_x, 1e-3);
  EXPECT_NEAR(sail.y[0], 24 * sine + 14 * cosine + sail.offset_y, 1e-3);
  const auto saw = get<seamless_shape>(seamless_shape_at, 4);
  EXPECT_EQ(std::tuple(saw.role, saw.moving), std::tuple(SEAMLESS_ROLE_HAZARD, 1));
  EXPECT_NEAR(saw.x[0], 34 - std::abs(std::fmod(tick / 30, 8) - 4), 1e-3);
}

TEST_F(CApiThings, GivesObjectsAndTheirProperties) {
  const auto gate = get<seamless_object>(seamless_object_at, device(2).object);
  EXPECT_THAT((std::array<std::string, 4>{gate.id, gate.class_name, gate.name, gate.layer}),
              testing::ElementsAre("31", "gate", "North", "Things"));
  EXPECT_EQ(std::tuple(gate.x, gate.height, gate.property_count), std::tuple(20.5F, 4, 6));
  EXPECT_STREQ(get<seamless_value>(seamless_property_at, 0, 1).name, "toll");
  EXPECT_EQ(property("heavy").type, SEAMLESS_VALUE_FLAG);
  EXPECT_EQ(property("heavy").number, 1);
  EXPECT_EQ(property("toll").integer, std::int64_t{1} << 60);
  EXPECT_EQ(property("volume").number, 0.5);
  EXPECT_STREQ(property("sign").text, "Keep out");
  EXPECT_EQ(property("friend").object, 1);
  EXPECT_EQ(property("exit").y, 4);
  EXPECT_FALSE(seamless_get_property(client, 0, "code", &value));
  EXPECT_EQ(get<seamless_object>(seamless_object_at, 2).shape, SEAMLESS_OBJECT_POLYLINE);
  EXPECT_EQ(get<seamless_point>(seamless_object_point_at, 2, 1).x, 3);
}

TEST_F(CApiThings, CutsTilesOutOfTheirImages) {
  EXPECT_EQ(get<seamless_state>(seamless_get_state).pixels_per_metre, 8);
  const auto layer = get<seamless_tile_layer>(seamless_tile_layer_at, 0);
  EXPECT_STREQ(layer.name, "Back");
  EXPECT_EQ(std::tuple(layer.tile_count, layer.visible, layer.opacity), std::tuple(1, 1, 0.5F));
  const auto tile = get<seamless_tile>(seamless_tile_at, 0, 0);
  EXPECT_STREQ(get<seamless_tileset>(seamless_tileset_at, tile.tileset).image, "art/walls.png");
  EXPECT_EQ(
      std::tuple(tile.index, tile.source_x, tile.source_y, tile.source_width, tile.source_height),
      std::tuple(5, 21, 19, 8, 16));
  EXPECT_EQ(tile.flips, SEAMLESS_FLIP_X | SEAMLESS_FLIP_DIAGONAL);
  EXPECT_EQ(std::tuple(tile.x, tile.y, tile.width, tile.height), std::tuple(3, 3.5F, 2, 1));
  const auto ball = get<seamless_tile>(seamless_get_object_tile, 1);
  EXPECT_EQ(std::tuple(ball.tileset, ball.source_x, ball.flips, ball.x, ball.angle),
            std::tuple(0, 8, SEAMLESS_FLIP_Y, 7, 0.5F));
}

TEST_F(CApiThings, AnswersWithoutAllocating) {
  const std::size_t at_first = allocation_count();
  spawn_drone();
  const std::size_t before = allocation_count();
  ASSERT_GT(before, at_first);
  const int answers = count_answers(client, 0, 0, drone_id, "motto", "sign");
  seamless_carried(client, me, "key");
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(answers, 18);
}

TEST_F(CApiThings, RefusesWhatNamesNothing) {
  spawn_drone();
  constexpr std::size_t huge = std::numeric_limits<std::size_t>::max() - 2;
  EXPECT_EQ(count_answers(client, huge, 0, drone_id + 0x10000, "motto", "sign"), 0);
  EXPECT_EQ(count_answers(client, 0, huge, drone_id, nullptr, nullptr), 18 - 8);
  EXPECT_EQ(count_answers(client, 0, 7, drone_id, "", "unknown"), 18 - 8);
  EXPECT_EQ(count_answers(client, 0, 0, drone_id, "motto", "sign", false), 0);
  EXPECT_EQ(count_answers(nullptr, 0, 0, drone_id, "motto", "sign"), 0);
  EXPECT_EQ(seamless_carried(client, me, nullptr), 0);
  EXPECT_EQ(seamless_carried(client, SEAMLESS_NO_BODY, "key"), 0);
  EXPECT_EQ(seamless_carried(nullptr, me, "key"), 0);

  seamless_reconnect(client, nullptr);
  EXPECT_EQ(count_answers(client, 0, 0, drone_id, "motto", "sign"), 0);
}

TEST_F(CApiThings, ServesAGameOfTheFirstRelease) {
  ASSERT_TRUE(play_until([&] { return seamless_get_body(client, first_crate, &body); }));
  const auto drawn_by = [&](auto draw) {
    std::string text(4096, '\0');
    FILE* out = fmemopen(text.data(), text.size(), "w");
    draw(client, out);
    std::fclose(out);
    return text.substr(0, text.find('\0'));
  };
  std::string old = drawn_by(draw_with_released_header);
  EXPECT_THAT(old, HasSubstr("level yard at 60 Hz\nshape 0, moving 0, from 0.000 0.000\n"));
  EXPECT_THAT(old, HasSubstr("shape 6, moving 1"));
  EXPECT_THAT(old, testing::Not(HasSubstr("from 20.000 1.000"))) << "the gate is no terrain";
  EXPECT_THAT(old, HasSubstr("body 64, 1.0 by 1.0, tag 7\n"));
  EXPECT_THAT(old, HasSubstr("intact intact intact intact\n"));
  const std::string stage = "stage yard, 4 bytes\n";
  ASSERT_THAT(old, HasSubstr(stage));
  EXPECT_EQ(drawn_by(draw_with_current_header), old.erase(old.find(stage), stage.size()));
}

}  // namespace
}  // namespace seamless::client
