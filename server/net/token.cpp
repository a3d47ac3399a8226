// cpp-jwt's own decode reads the header before it checks the signature, asserts on an unknown
// algorithm, compares in variable time and takes a token with no expiry. So only its signing and
// its base64 are used for checking.
#include "net/token.h"

#include <openssl/crypto.h>

#include <algorithm>
#include <jwt/jwt.hpp>

#include "session/message_kinds.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

using Json = nlohmann::json;

constexpr size_t kLeastSecretBytes = 32;
constexpr size_t kMostTokenBytes = 8192;

/// Seconds by which `nbf` may be in the future, since a backend's clock may be ahead of this one.
constexpr double kStartLeeway = 60;

Refusal Unauthorized(std::string_view cause) { return {v1::CODE_UNAUTHORIZED, "{}", cause}; }

bool IsShapedLikeAToken(std::string_view token) {
  return token.size() <= kMostTokenBytes && std::ranges::count(token, '.') == 2 &&
         std::ranges::all_of(token, [](unsigned char c) {
           return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
         });
}

/// Part 0 is the header, and part 1 the claims. Anything but an object comes back as an empty one.
Json PartOf(std::string_view token, int index) {
  if (index == 1) token.remove_prefix(token.find('.') + 1);
  token = token.substr(0, token.find('.'));
  Json part = Json::parse(jwt::base64_uri_decode(token.data(), token.size()), nullptr, false);
  return part.is_object() ? std::move(part) : Json::object();
}

std::string TextOf(const Json& part, const char* key) {
  const auto found = part.find(key);
  if (found == part.end()) return "";
  // Some backends write a numeric user id as `sub`.
  return found->is_string() ? found->get<std::string>() : found->is_number() ? found->dump() : "";
}

void CheckTimes(const Json& claims, TokenKey::Time time) {
  const double now = std::chrono::duration<double>(time.time_since_epoch()).count();
  const Json expiry = claims.value("exp", Json());
  if (!expiry.is_number()) throw Unauthorized("the token needs an exp claim, in Unix seconds");
  if (expiry.get<double>() <= now) throw Unauthorized("the token has expired; get a new one");
  const Json start = claims.value("nbf", Json(0));
  if (!start.is_number() || start.get<double>() > now + kStartLeeway) {
    throw Unauthorized("the token is not valid yet, by its nbf claim; check both clocks");
  }
}

/// The claim is one audience, or a list of them.
void CheckAudience(const Json& claims, const std::string& audience) {
  const Json named = claims.value("aud", Json());
  if (named == audience || (named.is_array() && std::ranges::count(named, Json(audience)) > 0))
    return;
  throw Unauthorized("the token needs an aud claim that names this server's --audience");
}

}  // namespace

TokenKey::TokenKey(std::string secret, std::string audience)
    : secret_(std::move(secret)), audience_(std::move(audience)) {
  if (secret_.size() >= kLeastSecretBytes) return;
  throw std::runtime_error(
      fmt::format("CAMDIRECTOR_SECRET has {} bytes, and needs {} or more; make one with: openssl "
                  "rand -hex 32",
                  secret_.size(), kLeastSecretBytes));
}

std::string TokenKey::Sign(const Grant& grant, Time expiry) const {
  jwt::jwt_object token{jwt::params::algorithm("HS256"), jwt::params::secret(secret_)};
  token.add_claim("role", EnumName(grant.role));
  token.add_claim("session", grant.session);
  if (!grant.subject.empty()) token.add_claim("sub", grant.subject);
  if (!audience_.empty()) token.add_claim("aud", audience_);
  token.add_claim("exp", expiry);
  return token.signature();
}

std::string TokenKey::Signature(std::string_view signed_part) const {
  const auto [digest, error] = jwt::HMACSign<jwt::algo::HS256>::sign(
      secret_, jwt::string_view(signed_part.data(), signed_part.size()));
  if (error) throw Unauthorized("the server cannot check signatures");
  std::string text = jwt::base64_encode(digest.data(), digest.size());
  text.resize(jwt::base64_uri_encode(text.data(), text.size()));
  return text;
}

Grant TokenKey::Verify(std::string_view token, Time now) const {
  if (token.empty()) throw Unauthorized("this server needs a token; see camdirector token --help");
  if (!IsShapedLikeAToken(token)) throw Unauthorized("the token is not a JSON Web Token");
  const size_t dot = token.rfind('.');
  const std::string expected = Signature(token.substr(0, dot));
  const std::string_view given = token.substr(dot + 1);
  if (given.size() != expected.size() ||
      CRYPTO_memcmp(given.data(), expected.data(), expected.size()) != 0 ||
      TextOf(PartOf(token, 0), "alg") != "HS256") {
    throw Unauthorized("the token is not signed with HS256 and this server's secret");
  }

  const Json claims = PartOf(token, 1);
  CheckTimes(claims, now);
  if (!audience_.empty()) CheckAudience(claims, audience_);
  Grant grant{RoleNamed(TextOf(claims, "role")), TextOf(claims, "session"), TextOf(claims, "sub")};
  if (grant.role == v1::ROLE_UNSPECIFIED) {
    throw Unauthorized(
        "the token needs a role claim: publisher, peer, operator, crew or spectator");
  }
  if (grant.session.empty()) throw Unauthorized("the token needs a session claim: a name, or *");
  return grant;
}

v1::Role RoleNamed(std::string_view name) {
  for (int number = v1::Role_MIN; number <= v1::Role_MAX; ++number) {
    const auto role = static_cast<v1::Role>(number);
    if (EnumName(role) == name) return role;
  }
  return v1::ROLE_UNSPECIFIED;
}

v1::Role ClaimedRole(std::string_view token) {
  return RoleNamed(IsShapedLikeAToken(token) ? TextOf(PartOf(token, 1), "role") : "");
}

}  // namespace camdirector
