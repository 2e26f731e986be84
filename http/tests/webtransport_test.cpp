#include <gtest/gtest.h>

#include "quic/http3.hpp"
#include "quic_bench.hpp"

namespace seamless::http {
namespace {

using protocol::Bytes;

TEST(WebTransport, OpensInThreeRoundTripsAndPassesTheRequestOn) {
  QuicBench bench;
  auto& peer = bench.connect();
  EXPECT_FALSE(peer.client->pipe().send(Bytes{1}));
  bench.run(150ms);
  EXPECT_EQ(peer.client->status(), 200);
  ASSERT_EQ(bench.requests.size(), 1);
  const Request& request = bench.requests[0];
  EXPECT_EQ(request.method, "CONNECT");
  EXPECT_EQ(request.path, split_path("/v1/socket"));
  EXPECT_EQ(request.header("origin"), "https://page.test");
  EXPECT_EQ(request.header("host"), "game.test:7779");
  EXPECT_EQ(request.remote, peer.address);
}

TEST(WebTransport, CarriesItsLargestDatagramBothWaysOverTheSmallestPath) {
  QuicBench bench;
  auto& peer = bench.connect();
  bench.run(500ms);
  const Bytes largest(protocol::webtransport_datagram_bytes, 0xAB);
  for (int count = 0; count < 50; ++count, bench.run(33ms)) {
    ASSERT_TRUE(peer.client->pipe().send(largest));
    ASSERT_TRUE(bench.sessions.front().pipe->send(largest));
  }
  EXPECT_EQ(peer.inbox.datagrams, std::vector(50, largest));
  EXPECT_EQ(bench.sessions.front().datagrams, std::vector(50, largest));
}

TEST(WebTransport, AcknowledgementsRideWithTheServersDatagrams) {
  QuicBench bench;
  auto& peer = bench.connect();
  bench.run(500ms);
  bench.packets_down = 0;
  for (int count = 0; count < 300; ++count) {
    ASSERT_TRUE(peer.client->pipe().send(Bytes(60)));
    bench.run(13ms);
    ASSERT_TRUE(bench.sessions.front().pipe->send(Bytes(100)));
    bench.run(20ms);
  }
  EXPECT_LE(bench.packets_down, 303);
}

TEST(WebTransport, KeepsSendingThroughHeavyLoss) {
  QuicBench bench;
  bench.delay = 75ms;
  auto& peer = bench.connect();
  bench.run(1s);
  bench.loss_percent = 20;
  int refused = 0;
  for (int count = 0; count < 1800; ++count, bench.run(33ms)) {
    refused += peer.client->pipe().send(Bytes(60)) ? 0 : 1;
    refused += bench.sessions.front().pipe->send(Bytes(400)) ? 0 : 1;
  }
  EXPECT_LT(refused, 18);
  EXPECT_GT(peer.inbox.datagrams.size(), 1800 * 3 / 4);
}

TEST(WebTransport, HoldsBackOnAPathThatDeliversNothing) {
  QuicBench bench;
  bench.connect();
  bench.run(500ms);
  bench.loss_percent = 100;
  int taken = 0;
  for (int count = 0; count < 150; ++count, bench.run(33ms)) {
    taken += bench.sessions.front().pipe->send(Bytes(1000)) ? 1 : 0;
  }
  EXPECT_LT(taken, 40);
}

TEST(WebTransport, SpendsNoMemoryOnAnAddressThatIsNotProven) {
  QuicBench bench;
  bench.connect();
  const QuicBench::Packet first = bench.in_flight.front();
  for (std::uint16_t port = 100; port < 1100; ++port) {
    bench.listener.receive({{first.path.remote.ip, port}, bench.server}, first.bytes);
  }
  EXPECT_EQ(bench.listener.connections(), 0);
  EXPECT_EQ(bench.packets_down, 128);
  EXPECT_LT(bench.in_flight.back().bytes.size(), first.bytes.size() / 4);
}

TEST(WebTransport, ATokenIsGoodOnlyFromItsOwnAddress) {
  QuicBench bench;
  bench.connect();
  bench.run(50ms);
  const QuicBench::Packet with_token = bench.in_flight.back();
  EXPECT_FALSE(bench.listener.receive(
      {protocol::parse_address("127.0.0.2:1").value(), bench.server}, with_token.bytes));
  EXPECT_EQ(bench.listener.connections(), 0);
  EXPECT_TRUE(bench.listener.receive(with_token.path, with_token.bytes));
  EXPECT_EQ(bench.listener.connections(), 1);
}

TEST(WebTransport, AClientOverTheBudgetGetsInOnItsNextTry) {
  QuicBench bench;
  bench.is_admitting = false;
  auto& peer = bench.connect();
  bench.run(200ms);
  EXPECT_EQ(bench.listener.connections(), 0);
  bench.is_admitting = true;
  bench.run(2s);
  EXPECT_EQ(peer.client->status(), 200);
}

TEST(WebTransport, ARefusalReachesTheClient) {
  QuicBench bench;
  bench.status = 429;
  auto& peer = bench.connect();
  bench.run(500ms);
  EXPECT_EQ(peer.client->status(), 429);
  EXPECT_TRUE(peer.client->is_closed());
  EXPECT_EQ(bench.listener.connections(), 0);
}

TEST(WebTransport, AClientRefusesAnotherCertificate) {
  QuicBench bench;
  auto& peer = bench.connect(CertificateHash{1});
  bench.run(500ms);
  EXPECT_TRUE(peer.client->is_closed());
  EXPECT_TRUE(bench.requests.empty());
}

TEST(WebTransport, EitherEndCanClose) {
  QuicBench bench;
  auto& leaving = bench.connect();
  bench.run(500ms);
  auto& kicked = bench.connect();
  bench.run(500ms);
  leaving.client.reset();
  bench.sessions.back().pipe->close();
  bench.run(100ms);
  EXPECT_EQ(bench.sessions.front().pipe, nullptr);
  EXPECT_TRUE(kicked.client->is_closed());
  EXPECT_EQ(bench.listener.connections(), 0);
}

TEST(WebTransport, ForgetsClientsThatVanish) {
  QuicBench bench;
  bench.connect();
  bench.run(500ms);
  bench.connect();
  bench.run(80ms);
  bench.loss_percent = 100;
  EXPECT_EQ(bench.listener.connections(), 2);
  bench.run(6s);
  EXPECT_EQ(bench.listener.connections(), 1);
  bench.run(11s);
  EXPECT_EQ(bench.listener.connections(), 0);
}

TEST(Http3, ReadsHeadersOnlyOnceTheyAreWhole) {
  // A frame of a made-up type, and then the example of RFC 9204, B.1.
  const Bytes stream{0x40, 0x21, 2,   9,   9,   1,   15,  0,   0,   0x51, 0x0b,
                     '/',  'i',  'n', 'd', 'e', 'x', '.', 'h', 't', 'm',  'l'};
  for (std::size_t size = 0; size < stream.size(); ++size) {
    EXPECT_FALSE(read_headers(std::span(stream).first(size)));
  }
  EXPECT_EQ(read_headers(stream), (Headers{{":path", "/index.html"}}));
}

TEST(Http3, HeadersThatExpandPastTheLimitCountAsNone) {
  const std::vector<std::pair<std::string, std::string>> fields(
      1000, {"content-security-policy", "script-src 'none'; object-src 'none'; base-uri 'none'"});
  const Bytes frame = headers_frame(fields);
  EXPECT_LT(frame.size(), max_http3_header_bytes);
  EXPECT_EQ(read_headers(frame), Headers());
}

}  // namespace
}  // namespace seamless::http
