#include <gtest/gtest.h>

#include <seamless/http/url.hpp>

namespace seamless::http {
namespace {

TEST(Url, ReadsWhatPeopleType) {
  const Url url = parse_url("HTTPS://Play.Example.com/game/").value();
  EXPECT_EQ(url.origin(), "https://play.example.com");
  EXPECT_EQ(url.port, 443);
  EXPECT_EQ((url / "v1/connect").path, "/game/v1/connect");
  EXPECT_EQ((parse_url("localhost:7779").value() / "v1").path, "/v1");
  EXPECT_EQ(parse_url("localhost:7779")->origin(), "http://localhost:7779");
  EXPECT_EQ(parse_url("[::1]:8080/x")->bare_host(), "::1");
  EXPECT_EQ(parse_url("http://[::1]")->port, 80);
  EXPECT_EQ(parse_url("example.com/?next=https://elsewhere.com")->host, "example.com");
}

TEST(Url, RefusesWhatCouldBeMisread) {
  for (const char* text : {"", "ftp://example.com", "http://", "example.com:", "example.com:65536",
                           "example.com:80x", "user@example.com", "::1", "[example]:80",
                           "example.com/a b", "example.com/a\r\nHost: other"}) {
    EXPECT_FALSE(parse_url(text)) << text;
  }
}

}  // namespace
}  // namespace seamless::http
