#include <cmath>

#include <gtest/gtest.h>

#include <seamless/client/client.hpp>

#include "api/live_server.hpp"

namespace seamless::client {
namespace {

bool reaches(Client& client, Status status) {
  return eventually([&] { return client.update(0) == status; });
}

Notice wait_for(Client& client, Notice::Kind kind) {
  std::optional<Notice> notice;
  EXPECT_TRUE(eventually([&] {
    client.update(0);
    do notice = client.next_notice();
    while (notice && notice->kind != kind);
    return notice.has_value();
  }));
  return notice.value_or(Notice{});
}

TEST(Client, SeesAnotherPlayerComeMoveAndGo) {
  LiveServer server;
  Client watcher({.server = server.address(), .name = "Watcher", .room = "den"});
  ASSERT_TRUE(reaches(watcher, Status::playing));
  EXPECT_EQ(watcher.level()->name, "yard");
  EXPECT_EQ(watcher.room(), "den");
  EXPECT_EQ(watcher.mode(), "scripted");
  {
    Client runner({.server = server.address(), .name = "Runner", .room = "den"});
    EXPECT_TRUE(eventually([&] {
      runner.update(sim::button::right);
      watcher.update(0);
      const sim::Body* body = watcher.find_body(runner.player());
      return body != nullptr && body->position.x > 32 && watcher.players().size() == 2;
    }));
  }
  EXPECT_EQ(wait_for(watcher, Notice::Kind::left).player.name, "Runner");
  EXPECT_EQ(watcher.players().size(), 1);
}

TEST(Client, TakesItsSeatBackOnReconnecting) {
  LiveServer server;
  Client client({.server = server.address(), .room = "den"});
  ASSERT_TRUE(eventually([&] {
    client.update(sim::button::right);
    return client.confirmed_body() && client.confirmed_body()->position.x > 12;
  }));
  client.reconnect();
  EXPECT_EQ(client.status(), Status::connecting);
  ASSERT_TRUE(reaches(client, Status::playing));
  EXPECT_GT(client.confirmed_body()->position.x, 12);
  EXPECT_EQ(server->room("den")->players.size(), 1);
}

TEST(Client, MeasuresTheLinkThatItWasAskedToWorsen) {
  LiveServer server;
  Client client({.server = server.address(), .added_round_trip_ms = 150, .added_loss_percent = 20});
  EXPECT_TRUE(eventually([&] {
    client.update(0);
    const LinkStats link = client.link();
    return link.round_trip_ms > 145 && link.loss_percent > 5 && link.down_bytes_per_s > 500 &&
           link.up_bytes_per_s > 500 && link.interpolation_delay_ms > 33 && link.inputs > 30;
  }));
}

TEST(Client, SaysWhyItClosedAndWhetherToTryAgain) {
  LiveServer server;
  const auto error_of = [&](const Options& options) {
    Client client(options);
    EXPECT_TRUE(reaches(client, Status::closed));
    EXPECT_FALSE(client.error().text.empty());
    EXPECT_FALSE(client.send("anything"));
    return client.error().code + (client.error().temporary ? ", temporary" : "");
  };
  const std::string address = server.address();
  EXPECT_EQ(error_of({.server = address, .level = "nowhere"}), "unknown_level");
  EXPECT_EQ(error_of({.server = address, .ticket = "junk"}), "bad_option");
  EXPECT_EQ(error_of({.server = address, .name = "two\nlines"}), "bad_option");
  EXPECT_EQ(error_of({.server = address, .added_jitter_ms = NAN}), "bad_option");
  EXPECT_EQ(error_of({.server = "127.0.0.1:port"}), "bad_option");
  EXPECT_EQ(error_of({.server = address, .connect_timeout_s = 0.1, .added_loss_percent = 100}),
            "unreachable, temporary");

  Client first({.server = address, .room = "den"});
  Client second({.server = address, .room = "den"});
  ASSERT_TRUE(reaches(first, Status::playing) && reaches(second, Status::playing));
  EXPECT_EQ(error_of({.server = address, .room = "den"}), "room_full, temporary");
  server->kick("den", first.player());
  ASSERT_TRUE(reaches(first, Status::closed));
  EXPECT_EQ(first.error().code, "kicked");
}

TEST(Client, IsWarnedOfADrain) {
  LiveServer server;
  Client client({.server = server.address()});
  ASSERT_TRUE(reaches(client, Status::playing));
  server->drain(std::chrono::seconds(90));
  EXPECT_NEAR(wait_for(client, Notice::Kind::draining).seconds, 90, 30);
}

}  // namespace
}  // namespace seamless::client
