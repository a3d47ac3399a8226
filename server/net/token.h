#pragma once

#include <chrono>
#include <string>

#include "camdirector/v1/common.pb.h"

namespace camdirector {

// Access tokens. `Gate` verifies them, the `token` and `demo` commands sign them, and `watch` reads
// the role in its own.

inline constexpr std::string_view kEverySession = "*";

/// What a token allows.
struct Grant {
  v1::Role role = v1::ROLE_UNSPECIFIED;
  std::string session;  // a name, or `kEverySession`
  std::string subject;  // who holds it; may be empty
};

/// Signs and checks JSON Web Tokens with HS256. Its error messages never quote a token.
class TokenKey {
 public:
  using Time = std::chrono::system_clock::time_point;

  /// Throws `std::runtime_error` if the secret is under 32 bytes. With an `audience`, it signs
  /// that as the `aud` claim, and takes only tokens that have it.
  explicit TokenKey(std::string secret, std::string audience = "");

  std::string Sign(const Grant& grant, Time expiry) const;

  /// Throws `Refusal`.
  Grant Verify(std::string_view token, Time now) const;

 private:
  std::string Signature(std::string_view signed_part) const;

  std::string secret_;
  std::string audience_;
};

/// The role with a name such as "publisher", or `ROLE_UNSPECIFIED` if no role has that name.
v1::Role RoleNamed(std::string_view name);

/// What a token says its role is, unchecked: for a client to know what to ask for.
v1::Role ClaimedRole(std::string_view token);

}  // namespace camdirector
