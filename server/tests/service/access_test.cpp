#include "admin/access.hpp"

#include <gtest/gtest.h>

namespace seamless::server::admin {
namespace {

int status(const Access& access, const std::map<std::string, std::string>& headers,
           Audience audience = Audience::operators) {
  const auto denial = access.deny({.headers = headers}, audience);
  return denial ? denial->status : 200;
}

TEST(Access, WithNoTokenTheHostMustBeLoopbackByName) {
  const Access local{.on_loopback = true};
  for (const char* host : {"localhost", "LocalHost:1", "127.0.0.1:7778", "[::1]", "[::1]:7778"}) {
    EXPECT_EQ(status(local, {{"host", host}}), 200) << host;
  }
  for (const char* host : {"rebound.example:7778", "127.0.0.1.example", "localhost.example"}) {
    EXPECT_EQ(status(local, {{"host", host}}), 403) << host;
    EXPECT_EQ(status(local, {{"host", host}}, Audience::monitors), 403) << host;
  }
}

TEST(Access, OtherOriginsAndFormsAreRefused) {
  const Access local{.on_loopback = true};
  EXPECT_EQ(status(local, {{"host", "localhost:1"}, {"origin", "http://localhost:1"}}), 200);
  EXPECT_EQ(status(local, {{"host", "localhost:1"}, {"origin", "http://localhost:2"}}), 403);
  EXPECT_EQ(status(local, {{"origin", "null"}}), 403);
  EXPECT_EQ(status(local, {{"sec-fetch-site", "same-site"}}), 403);
  EXPECT_EQ(status(local, {{"sec-fetch-site", "cross-site"}}, Audience::browsers), 200);
  EXPECT_EQ(status(local, {{"content-type", "text/plain"}}), 415);
  EXPECT_EQ(status(local, {{"content-type", "application/json; charset=utf-8"}}), 200);
}

TEST(Access, AProxyNeedsTheTokenForAllButHealthAndMetrics) {
  const Access local{.on_loopback = true};
  const Access guarded{.on_loopback = true, .token = "secret"};
  for (const char* name :
       {"forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip"}) {
    EXPECT_EQ(status(local, {{name, ""}}), 403) << name;
    EXPECT_EQ(status(local, {{name, ""}}, Audience::browsers), 403) << name;
    EXPECT_EQ(status(local, {{name, ""}}, Audience::monitors), 200) << name;
    EXPECT_EQ(status(guarded, {{name, ""}, {"authorization", "Bearer secret"}}), 200) << name;
  }
  EXPECT_TRUE(local.deny({.is_http_1_0 = true}, Audience::operators));
  EXPECT_FALSE(local.deny({.is_http_1_0 = true}, Audience::monitors));
}

TEST(Access, OnlyTheWholeTokenAdmits) {
  const Access guarded{.token = "secret"};
  EXPECT_EQ(status(guarded, {{"authorization", "bearer secret"}, {"host", "any.example"}}), 200);
  for (const char* offered : {"", "secret", "Bearer ", "Bearer secre", "Bearer Secret"}) {
    EXPECT_EQ(status(guarded, {{"authorization", offered}}), 401) << offered;
  }
  EXPECT_EQ(status(guarded, {}, Audience::monitors), 200);
  EXPECT_EQ(status(guarded, {}, Audience::browsers), 200);
  EXPECT_EQ(status(Access{}, {{"authorization", "Bearer "}}), 403);
}

}  // namespace
}  // namespace seamless::server::admin
