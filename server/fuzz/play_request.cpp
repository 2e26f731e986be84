// What a player or a backend can send to the lobby: a body, and a token with any claims. Nothing
// but an ApiError may come of it.
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>

#include <jwt.h>

#include "lobby/requests.hpp"
#include "lobby/tokens.hpp"
#include "temporary_folder.hpp"

namespace seamless::server::lobby {
namespace {

constexpr std::string_view secret = "the secret of the studio's accounts";

TokenCheck token_check() {
  const testbed::TemporaryFolder folder;
  std::ofstream(folder.path / "secret") << secret;
  return TokenCheck(
      {.jwt_keys = {folder.path / "secret"}, .jwt_issuer = "studio", .jwt_audience = "game"});
}

/// Empty unless the claims are JSON.
std::string signed_token(const std::string& claims) {
  jwt_t* made = nullptr;
  jwt_new(&made);
  const std::unique_ptr<jwt_t, decltype(&jwt_free)> jwt(made, jwt_free);
  if (jwt_add_grants_json(made, claims.c_str()) != 0) return {};
  jwt_set_alg(made, JWT_ALG_HS256, reinterpret_cast<const unsigned char*>(secret.data()),
              secret.size());
  const std::unique_ptr<char, decltype(&std::free)> token(jwt_encode_str(made), std::free);
  return token ? token.get() : "";
}

bool is_accepted(const auto& read) {
  try {
    read();
    return true;
  } catch (const ApiError& error) {
    if (error.response().status / 100 != 4) std::abort();
    return false;
  }
}

/// A fleet's lobby passes a request on to a server, which must take it the same way.
void pass_on(const PlayRequest& request) {
  const std::string passed = to_text(trusted_request(request));
  std::string again;
  is_accepted([&] { again = to_text(trusted_request(read_trusted_request(passed))); });
  if (again != passed) std::abort();
}

void read_as_everything(const std::string& text) {
  static const TokenCheck tokens = token_check();
  constexpr std::int64_t now_s = 1000;
  is_accepted([&] { pass_on(read_request(text)); });
  is_accepted([&] { pass_on(read_trusted_request(text)); });
  if (is_accepted([&] { tokens.check(text, now_s); })) std::abort();
  is_accepted([&] { pass_on({.player = tokens.check(signed_token(text), now_s).player}); });
}

}  // namespace
}  // namespace seamless::server::lobby

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  seamless::server::lobby::read_as_everything({data, data + size});
  return 0;
}
