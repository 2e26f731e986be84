#include "lobby/tokens.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <jwt.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/protocol/ticket.hpp>

#include "service/json_body.hpp"

namespace seamless::server::lobby {
namespace {

/// The accounts' clock may differ from this one.
constexpr double leeway_s = 30;

[[noreturn]] void refuse_token(const std::string& why) {
  throw ApiError(401, "Your sign-in is not valid here: " + why + '.', "token_invalid");
}

bool names(const Json& claim, const std::string& wanted) {
  return claim.is_array() ? std::ranges::count(claim, Json(wanted)) > 0 : claim == wanted;
}

Identity identity_in(Json& claims) {
  Identity identity;
  sim::Player& player = identity.player;
  if (claims["sub"].is_string()) player.account = claims["sub"];
  if (claims["sub"].is_number_integer()) player.account = claims["sub"].dump();
  if (player.account.empty() || !protocol::is_valid_name(player.account)) {
    refuse_token("its sub must be plain text of at most 64 bytes");
  }
  // The accounts may allow a name that a room does not. The player then plays under one of its own.
  if (claims["name"].is_string() && protocol::is_valid_name(claims["name"].get<std::string>())) {
    player.name = claims["name"];
  }
  if (!claims["rating"].is_null() && !claims["rating"].is_number())
    refuse_token("its rating is no number");
  if (claims["rating"].is_number()) identity.rating = claims["rating"];
  if (!claims["data"].is_null() && !claims["data"].is_object())
    refuse_token("its data is no object");
  try {
    if (claims["data"].is_object()) player.data = read_data(claims["data"]);
  } catch (const ApiError& error) {
    refuse_token(error.what());
  }
  return identity;
}

}  // namespace

TokenCheck::TokenCheck(const Options& options)
    : issuer_(options.jwt_issuer), audience_(options.jwt_audience) {
  constexpr std::size_t min_secret_bytes = 32;
  for (const std::filesystem::path& file : options.jwt_keys) {
    const std::string text = cli::read_secret_file(file);
    const bool is_public = text.find("-----BEGIN PUBLIC KEY-----") != std::string::npos;
    // Taken for a secret, a public key in another form would let anyone sign.
    if (!is_public && (text.find("-----") != std::string::npos || text.starts_with('{') ||
                       text.starts_with("ssh-") || !protocol::is_valid_name(text, text.size()))) {
      throw std::runtime_error(
          file.string() +
          " must hold a secret on one line, or a PEM file that says BEGIN PUBLIC KEY: 'openssl "
          "pkey -pubout' and 'openssl x509 -pubkey' make one");
    }
    if (text.size() < min_secret_bytes) {
      throw std::runtime_error(file.string() +
                               ": a secret must be 32 bytes or more; try openssl rand -hex 32");
    }
    keys_.push_back({text, is_public});
  }
}

std::string TokenCheck::verified_claims(const std::string& token) const {
  for (const Key& key : keys_) {
    jwt_t* decoded = nullptr;
    if (jwt_decode(&decoded, token.c_str(), reinterpret_cast<const unsigned char*>(key.text.data()),
                   static_cast<int>(key.text.size())) != 0) {
      continue;
    }
    const std::unique_ptr<jwt_t, decltype(&jwt_free)> jwt(decoded, jwt_free);
    // The token names its own algorithm, and could name one that takes a public key for a secret.
    const jwt_alg_t algorithm = jwt_get_alg(jwt.get());
    const bool uses_secret = algorithm >= JWT_ALG_HS256 && algorithm <= JWT_ALG_HS512;
    if (algorithm == JWT_ALG_NONE || uses_secret == key.is_public) continue;
    const std::unique_ptr<char, decltype(&std::free)> claims(
        jwt_get_grants_json(jwt.get(), nullptr), std::free);
    if (claims) return claims.get();
  }
  return {};
}

Identity TokenCheck::check(const std::string& token, std::int64_t unix_s) const {
  Json claims = Json::parse(verified_claims(token), nullptr, false);
  if (!claims.is_object()) refuse_token("the server has no key that has signed it");
  const auto now = static_cast<double>(unix_s);
  if (!claims["exp"].is_number()) refuse_token("it has no exp");
  if (claims["exp"] < now - leeway_s) {
    throw ApiError(401, "Your sign-in has expired. Sign in again.", "token_expired");
  }
  if (claims["nbf"].is_number() && claims["nbf"] > now + leeway_s)
    refuse_token("its time has not come");
  if (!issuer_.empty() && claims["iss"] != issuer_) refuse_token("it has another issuer");
  if (!audience_.empty() && !names(claims["aud"], audience_))
    refuse_token("it is for another audience");
  return identity_in(claims);
}

}  // namespace seamless::server::lobby
