// The public client over a transport and a clock that are not the system's.

#include <stdexcept>

#include <gtest/gtest.h>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/environment.hpp>

#include "testbed.hpp"

namespace seamless::client {
namespace {

class VirtualTransport : public Transport {
 public:
  explicit VirtualTransport(testbed::Link& link) : link_(link) {}

  bool open(protocol::Time /*now*/) override {
    if (link_.faults.blackout) throw std::runtime_error("No network.");
    return true;
  }
  void send(protocol::ByteView datagram) override { link_.send(datagram); }
  bool receive(protocol::Time /*now*/, protocol::Datagram& datagram) override {
    const auto bytes = link_.receive();
    if (!bytes) return false;
    datagram.size = bytes->size();
    std::ranges::copy(*bytes, datagram.data.begin());
    return true;
  }

 private:
  testbed::Link& link_;
};

TEST(Environment, CarriesAWholeClientOnAVirtualClock) {
  testbed::Testbed bed({}, testbed::flat());
  testbed::Link& link = bed.add_link({.blackout = true});
  Client client =
      connect_through({[&](const std::string&) { return std::make_unique<VirtualTransport>(link); },
                       [&] { return bed.now(); }},
                      {.added_round_trip_ms = 200});
  EXPECT_EQ(client.update(0), Status::closed);
  EXPECT_EQ(client.error().code, "unreachable");
  EXPECT_EQ(client.error().text, "No network.");

  link.faults.blackout = false;
  client.reconnect();
  link.on_frame = [&] { client.update(sim::button::right); };
  bed.run_for(std::chrono::seconds(8));
  ASSERT_EQ(client.status(), Status::playing);
  EXPECT_GT(client.confirmed_body().value().position.x, 50);
  EXPECT_NEAR(client.link().round_trip_ms, 230, 40);

  client.leave();
  bed.run_for(std::chrono::seconds(1));
  EXPECT_EQ(bed.server().directory().client_count(), 0U);
}

TEST(Environment, KeepsBothEndsWithinItsTransportsLargestDatagram) {
  class NarrowTransport final : public VirtualTransport {
   public:
    NarrowTransport(testbed::Link& link, std::size_t& largest)
        : VirtualTransport(link), largest_(largest) {}
    std::uint16_t largest_datagram() const override { return 1024; }
    void send(protocol::ByteView datagram) override {
      largest_ = std::max(largest_, datagram.size());
      VirtualTransport::send(datagram);
    }
    bool receive(protocol::Time now, protocol::Datagram& datagram) override {
      if (!VirtualTransport::receive(now, datagram)) return false;
      largest_ = std::max(largest_, datagram.size);
      return true;
    }

   private:
    std::size_t& largest_;
  };

  testbed::Testbed bed({}, testbed::flat());
  testbed::Link& link = bed.add_link({});
  std::size_t largest = 0;
  Client client = connect_through(
      {[&](const std::string&) { return std::make_unique<NarrowTransport>(link, largest); },
       [&] { return bed.now(); }},
      {});
  link.on_frame = [&] { client.update(0); };
  bed.run_for(std::chrono::seconds(1));
  ASSERT_TRUE(client.send(std::string(16'000, 'x')));
  bed.run_for(std::chrono::seconds(1));
  EXPECT_GT(largest, 900U);
  EXPECT_LE(largest, 1024U);
}

}  // namespace
}  // namespace seamless::client
