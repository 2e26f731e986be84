#include <gtest/gtest.h>

#include "web/admission.hpp"
#include "web/backlog.hpp"
#include "web/certificates.hpp"

namespace seamless::server::web {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;

http::Request from(const std::string& ip, http::Headers headers = {}) {
  return {.headers = std::move(headers), .remote = protocol::parse_address(ip + ":5000").value()};
}

std::string client_behind(const Proxies& proxies, const std::string& peer,
                          const std::string& hops) {
  return to_string(proxies.client_of(from(peer, {{"x-forwarded-for", hops}})));
}

TEST(Proxies, OnlyATrustedProxysWordCounts) {
  Proxies proxies;
  EXPECT_EQ(client_behind(proxies, "127.0.0.1", "192.0.2.1"), "127.0.0.1:5000");
  proxies.add("10.16.0.0/12");
  proxies.add("::1");
  EXPECT_EQ(client_behind(proxies, "10.31.0.9", "192.0.2.1"), "192.0.2.1:5000");
  EXPECT_EQ(client_behind(proxies, "10.32.0.9", "192.0.2.1"), "10.32.0.9:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", "198.51.100.7, 192.0.2.1,10.16.0.1"), "192.0.2.1:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", "2001:db8::1"), "[2001:db8::1]:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", "[2001:db8::1]:443"), "[2001:db8::1]:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", "192.0.2.1:443"), "192.0.2.1:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", "192.0.2.1, unknown"), "[::1]:5000");
  EXPECT_EQ(client_behind(proxies, "[::1]", ""), "[::1]:5000");
  for (const char* bad : {"proxy.example.com", "10.0.0.0/33", "10.0.0.1:80", ""}) {
    EXPECT_THROW(proxies.add(bad), std::invalid_argument) << bad;
  }
}

TEST(Proxies, CannotVouchForWebTransport) {
  Proxies proxies;
  proxies.add("10.0.0.1");
  http::Request request = from("10.0.0.1", {{"x-forwarded-for", "192.0.2.1"}});
  request.method = "CONNECT";
  EXPECT_EQ(proxies.client_of(request), request.remote);
}

TEST(AllowedOrigins, MatchWholeOriginsAndTheServersOwn) {
  AllowedOrigins origins;
  const auto allow = [&](const std::string& origin) {
    return origins.allow(from("192.0.2.1", {{"origin", origin}, {"host", "game.test:7779"}}));
  };
  EXPECT_TRUE(allow("null"));
  origins.add("https://Studio.test:443/");
  origins.add("https://*.itch.test");
  for (const char* good : {"https://studio.test", "https://a.b.itch.test", "https://game.test"}) {
    EXPECT_TRUE(allow(good)) << good;
  }
  for (const char* bad : {"null", "", "http://studio.test", "https://studio.test:8443",
                          "https://studio.test.evil.test", "https://www.studio.test",
                          "https://witch.test", "https://itch.test", "http://localhost"}) {
    EXPECT_FALSE(allow(bad)) << bad;
  }
  EXPECT_TRUE(origins.allow(from("192.0.2.1")));
  for (const char* bad : {"studio.test", "https://studio.test/game", "*"}) {
    EXPECT_THROW(origins.add(bad), std::invalid_argument) << bad;
  }
}

TEST(Admission, CountsConnectionsByTheClientsNetworkAndInAll) {
  Options options{.connections_per_address = 2};
  options.proxies.add("10.0.0.1");
  Admission admission(options, 5);
  std::vector<Admission::Permit> permits;
  const auto refusal = [&](const http::Request& request) -> std::optional<Refusal> {
    const auto verdict = admission.admit(request, protocol::Time(1h));
    if (const auto* why = std::get_if<Refusal>(&verdict)) return *why;
    permits.push_back(std::get<Admission::Permit>(verdict));
    return std::nullopt;
  };
  EXPECT_FALSE(refusal(from("[2001:db8::1]")));
  EXPECT_FALSE(refusal(from("10.0.0.1", {{"x-forwarded-for", "2001:db8::2"}})));
  EXPECT_EQ(refusal(from("[2001:db8::3]", {{"x-forwarded-for", "192.0.2.1"}})), Refusal::address);
  for (int count = 0; count < 3; ++count) EXPECT_FALSE(refusal(from("127.0.0.1")));
  EXPECT_EQ(refusal(from("192.0.2.1")), Refusal::full);
  permits.erase(permits.begin());
  EXPECT_FALSE(refusal(from("[2001:db8::3]")));
}

TEST(Admission, OneAddressCannotUseUpTheHandshakes) {
  const Options options{.handshakes_per_s = 100, .connections_per_address_s = 2};
  Admission admission(options, 100);
  const auto greeted = [&](const std::string& ip) {
    int count = 0;
    for (int tries = 0; tries < 1000; ++tries) {
      count += admission.greet(from(ip).remote, true, protocol::Time(1h)) ? 0 : 1;
    }
    return count;
  };
  EXPECT_EQ(greeted("192.0.2.1"), 8);
  EXPECT_EQ(greeted("192.0.2.2"), 8);
  EXPECT_EQ(greeted("127.0.0.1"), 25 - 16);
}

TEST(Backlog, HoldsOnlyTheNewestSnapshotAndNeverGrows) {
  constexpr std::uint8_t segment = protocol::payload_kinds[2];
  Backlog backlog;
  int dropped = 0;
  for (std::uint8_t number = 0; number < 100; ++number) {
    dropped += backlog.add(Bytes{number < 50 ? protocol::snapshot_kind : segment, number}) ? 0 : 1;
  }
  std::vector<Bytes> sent;
  backlog.drain(
      [&](const Bytes& datagram) { return sent.size() < 2 && (sent.push_back(datagram), true); });
  EXPECT_EQ(sent, (std::vector<Bytes>{{protocol::snapshot_kind, 49}, {segment, 85}}));
  backlog.drain([&](const Bytes& datagram) { return sent.push_back(datagram), true; });
  EXPECT_EQ(sent.size(), Backlog::capacity);
  EXPECT_EQ(dropped, 100 - Backlog::capacity);
  EXPECT_TRUE(backlog.empty());
}

TEST(Certificates, HashesThatWereHandedOutStayGoodForAWholeTurn) {
  Certificates certificates;
  Certificates::Date now = Certificates::Date::clock::now();
  const auto first = certificates.at(now);
  EXPECT_NE(first[0]->hash(), first[1]->hash());
  EXPECT_EQ(certificates.at(now + Certificates::turn - 1s), first);
  const auto second = certificates.at(now + Certificates::turn);
  EXPECT_EQ(second[0], first[1]);
  EXPECT_EQ(certificates.at(now + 2 * Certificates::turn - 1s), second);

  // After a long sleep, or a clock that is set back, neither would be within its dates.
  const auto after_sleep = certificates.at(now + 10 * Certificates::turn);
  EXPECT_NE(after_sleep[0], second[1]);
  EXPECT_NE(certificates.at(now)[0], after_sleep[0]);
}

}  // namespace
}  // namespace seamless::server::web
