#include <cstdlib>
#include <map>

#include <gtest/gtest.h>

#include "core/gate/join.hpp"
#include "scripted_mode.hpp"
#include "testbed.hpp"

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

/// Fills snapshots with bodies and with fields, and echoes messages.
sim::Mode busy_mode() {
  const auto on_tick = [](sim::Room& room) {
    for (int index = 0; index < 400 && room.tick() == 1; ++index) {
      const auto [row, column] = std::div(index, 20);
      room.spawn_thing({"mote", {3 + 1.2F * column, 5 + 1.2F * row}});
    }
    for (sim::BodyId id = 64; id < 464 && room.tick() % 30 == 0; ++id) {
      room.set_field(id, "age", static_cast<std::int64_t>(room.tick()));
    }
  };
  sim::Mode mode = scripted_mode(
      {on_tick, [](sim::Room& room, auto sender, auto message) { room.send(sender, message); }});
  mode.classes = {{.name = "mote", .fields = {{"age"}}, .motion = sim::Motion::fixed}};
  return mode;
}

TEST(DatagramSize, IsEachSessionsOwnInBothDirections) {
  Testbed bed({.mode = busy_mode()}, flat());
  std::map<Address, std::size_t> largest_down;
  std::map<Address, std::size_t> largest_up;
  const auto measure_into = [](std::map<Address, std::size_t>& largest) {
    return [&largest](const Address& client, ByteView datagram) {
      largest[client] = std::max(largest[client], datagram.size());
    };
  };
  bed.on_server_send = measure_into(largest_down);
  bed.on_client_send = measure_into(largest_up);

  for (const std::uint16_t size : {1000, 1101, 1200}) {
    TestClient& client = bed.join({{.datagram_bytes = size}}, {.delay = 10ms, .loss = 0.05});
    const std::string message(sim::max_message_bytes, 'm');
    ASSERT_TRUE(client.connection.send_message(message));
    bed.run_for(3s);
    EXPECT_EQ(client.received<sim::GameMessage>().at(0).data, message);
    EXPECT_GT(client.snapshot->frame.entities.size(), 400);
    EXPECT_EQ(client.connection.fields().size(), 400);
    EXPECT_EQ(client.connection.stats().decode_errors, 0);
    for (const std::size_t largest :
         {largest_down[client.link.address()], largest_up[client.link.address()]}) {
      EXPECT_LE(largest, size);
      EXPECT_GT(largest, size - 30);
    }
  }
}

TEST(DatagramSize, BelowTheLeastIsRefusedByEitherEnd) {
  Testbed bed({}, flat());
  const Join join{.datagram_bytes = least_datagram_limit - 1};
  EXPECT_EQ(bed.join({join}).connection.close_reason(), Reason::bad_request);
  EXPECT_EQ(std::get<Leave>(server::join_room(bed.server().directory(), {join}, bed.now())).reason,
            Reason::bad_request);
}

}  // namespace
}  // namespace seamless::testbed
