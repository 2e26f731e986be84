#include <cstddef>
#include <set>

#include <gtest/gtest.h>

#include <seamless/client/seamless.h>

#include "api/live_server.hpp"

namespace seamless::client {
namespace {

seamless_state state_of(const seamless_client* client) {
  seamless_state state = SEAMLESS_INIT(seamless_state);
  EXPECT_TRUE(seamless_get_state(client, &state));
  return state;
}

class CApi : public testing::Test {
 protected:
  void SetUp() override {
    const std::string address = server.address();
    // As a later release's header would have it.
    struct {
      seamless_options known;
      double unknown;
    } options{{.struct_size = sizeof options, .server = address.c_str(), .name = "Kit"}, 1};
    client = seamless_connect(&options.known);
    ASSERT_TRUE(eventually([&] { return seamless_update(client, 0) == SEAMLESS_STATUS_PLAYING; }));
  }
  ~CApi() override { seamless_destroy(client); }

  seamless_notice answer_to(std::string_view message, std::uint32_t kind) {
    EXPECT_TRUE(seamless_send(client, message.data(), message.size()));
    seamless_notice notice = SEAMLESS_INIT(seamless_notice);
    EXPECT_TRUE(eventually([&] {
      seamless_update(client, 0);
      while (seamless_next_notice(client, &notice)) {
        if (notice.kind == kind) return true;
      }
      return false;
    }));
    return notice;
  }

  LiveServer server;
  seamless_client* client = nullptr;
};

TEST_F(CApi, GivesTheLevelAndWhoIsInIt) {
  EXPECT_STREQ(state_of(client).level, "yard");
  EXPECT_EQ(state_of(client).level_width, 40);

  std::set<std::uint32_t> roles;
  seamless_shape shape = SEAMLESS_INIT(seamless_shape);
  for (std::size_t i = 0; seamless_shape_at(client, i, &shape); ++i) roles.insert(shape.role);
  EXPECT_EQ(roles.size(), 7);
  EXPECT_TRUE(shape.moving);
  EXPECT_FLOAT_EQ(shape.x[0],
                  11 + obstacle_course().platforms[0].offset_at(state_of(client).tick, 60).x);

  seamless_player player = SEAMLESS_INIT(seamless_player);
  ASSERT_TRUE(eventually([&] {
    seamless_update(client, 0);
    return seamless_player_at(client, 0, &player);
  }));
  EXPECT_STREQ(player.name, "Kit");
  EXPECT_EQ(player.id, state_of(client).player);
  EXPECT_FALSE(seamless_player_at(client, 1, &player));
}

TEST_F(CApi, CarriesMessagesStateEventsAndResults) {
  const std::string bytes("a\0b", 3);
  const seamless_notice echo = answer_to(bytes, SEAMLESS_NOTICE_MESSAGE);
  EXPECT_EQ(std::string(echo.text, echo.text_size), bytes);
  std::size_t size = 0;
  EXPECT_STREQ(seamless_published(client, "last", &size), "a");
  EXPECT_EQ(size, 3);
  EXPECT_EQ(seamless_published(client, "other", &size), nullptr);
  EXPECT_FALSE(seamless_send(client, std::string(20000, 'x').data(), 20000));

  EXPECT_EQ(answer_to("respawn", SEAMLESS_NOTICE_EVENT).event, SEAMLESS_EVENT_RESPAWN);

  EXPECT_STREQ(answer_to("end", SEAMLESS_NOTICE_RESULT).text, "All over");
  seamless_player winner = SEAMLESS_INIT(seamless_player);
  ASSERT_TRUE(seamless_standing_at(client, 0, &winner));
  EXPECT_EQ(winner.score, 2.5);
  EXPECT_STREQ(winner.note, "asked");
}

TEST_F(CApi, WritesOnlyWhatBothSidesKnow) {
  ASSERT_TRUE(eventually([&] {
    seamless_body any = SEAMLESS_INIT(seamless_body);
    seamless_update(client, 0);
    return seamless_own_body(client, &any);
  }));
  seamless_body older{.struct_size = offsetof(seamless_body, velocity_x), .velocity_x = 99};
  ASSERT_TRUE(seamless_body_at(client, 0, &older));
  EXPECT_EQ(older.x, 10);
  EXPECT_EQ(older.velocity_x, 99);

  struct {
    seamless_body known;
    double unknown;
  } newer{{.struct_size = sizeof newer}, 99};
  ASSERT_TRUE(seamless_own_body(client, &newer.known));
  EXPECT_FLOAT_EQ(newer.known.height, 1.4F);
  EXPECT_EQ(newer.unknown, 99);

  seamless_body unsized{};
  EXPECT_FALSE(seamless_own_body(client, &unsized));
  EXPECT_FALSE(seamless_own_body(client, nullptr));
}

TEST(CApiMisuse, GivesAClosedClientThatSaysWhy) {
  const seamless_options unsized{};
  const seamless_options bad{.struct_size = sizeof bad, .server = "127.0.0.1:port"};
  for (seamless_client* client : std::array<seamless_client*, 3>{seamless_connect(&unsized),
                                                                 seamless_connect(&bad), nullptr}) {
    EXPECT_EQ(seamless_update(client, 0), SEAMLESS_STATUS_CLOSED);
    EXPECT_STREQ(state_of(client).error_code, client != nullptr ? "bad_option" : "internal_error");
    seamless_notice notice = SEAMLESS_INIT(seamless_notice);
    seamless_shape shape = SEAMLESS_INIT(seamless_shape);
    EXPECT_FALSE(seamless_next_notice(client, &notice));
    EXPECT_FALSE(seamless_shape_at(client, 0, &shape));
    EXPECT_FALSE(seamless_send(client, nullptr, 5));
    EXPECT_EQ(seamless_published(client, nullptr, nullptr), nullptr);
    seamless_watch(client, 1);
    seamless_reconnect(client, nullptr);
    seamless_destroy(client);
  }
}

}  // namespace
}  // namespace seamless::client
