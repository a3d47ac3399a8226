#include "net/gate.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/asio/ip/address.hpp>

#include "session/message_kinds.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

/// `authority` is HOST or HOST:PORT. Names are not looked up, since DNS is what a page can rebind.
bool IsLoopback(std::string_view authority) {
  const size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos &&
      authority.find_first_not_of("0123456789", colon + 1) == std::string_view::npos) {
    authority = authority.substr(0, colon);
  }
  if (authority.starts_with('[') && authority.ends_with(']')) {
    authority = authority.substr(1, authority.size() - 2);
  }
  boost::system::error_code not_an_address;
  const auto address = boost::asio::ip::make_address(std::string(authority), not_an_address);
  return not_an_address ? boost::iequals(authority, "localhost") : address.is_loopback();
}

/// An origin as it is copied from an address bar, in the form of the Origin header.
std::string AsBrowsersWriteIt(const std::string& given) {
  std::string origin = boost::to_lower_copy(boost::trim_copy(given), std::locale::classic());
  if (origin == "*") return origin;
  if (origin.ends_with('/')) origin.pop_back();
  const size_t host = origin.find("://");
  if (host == std::string::npos || origin.find_first_of("/*?# ", host + 3) != std::string::npos) {
    throw std::runtime_error(fmt::format(
        "--allow-origin {} is not an origin; write SCHEME://HOST[:PORT] with no path, such as "
        "https://panel.example.com",
        Quoted(given)));
  }
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443")))
    origin.resize(origin.rfind(':'));
  return origin;
}

bool IsLoopbackOrigin(std::string_view origin) {
  return (origin.starts_with("http://") || origin.starts_with("https://")) &&
         IsLoopback(origin.substr(origin.find("//") + 2));
}

}  // namespace

void CheckCovers(const Grant& grant, std::string_view session) {
  if (grant.session == kEverySession || grant.session == session) return;
  throw Refusal(v1::CODE_FORBIDDEN, "the token is for another session");
}

Gate::Gate(const std::optional<std::string>& secret, bool insecure, const std::string& audience,
           const std::vector<std::string>& origins)
    : insecure_(insecure) {
  if (secret) key_.emplace(*secret, audience);
  if (!secret && !audience.empty())
    throw std::runtime_error("--audience is for tokens, so it needs CAMDIRECTOR_SECRET");
  for (const std::string& origin : origins) origins_.push_back(AsBrowsersWriteIt(origin));
  if (loopback_only() && SharesWith("*")) {
    throw std::runtime_error(
        "--allow-origin '*' would let any web page run this server; name the origins, or set "
        "CAMDIRECTOR_SECRET");
  }
}

bool Gate::SharesWith(std::string_view origin) const {
  return !origin.empty() && std::ranges::any_of(origins_, [&](const std::string& allowed) {
    return allowed == "*" || allowed == origin;
  });
}

void Gate::Admit(v1::Hello& hello) const {
  const std::string token = std::exchange(*hello.mutable_token(), "");
  if (!key_) return;
  const Grant grant = key_->Verify(token, std::chrono::system_clock::now());
  if (grant.role != hello.role()) {
    throw Refusal(v1::CODE_FORBIDDEN, "the token is for the role {}, not {}", EnumName(grant.role),
                  EnumName(hello.role()));
  }
  CheckCovers(grant, hello.session());
  // The prefixes keep a chosen name from passing for someone's `sub`.
  if (!grant.subject.empty()) {
    hello.set_name("sub:" + grant.subject);
  } else if (!hello.name().empty()) {
    hello.set_name("name:" + hello.name());
  }
}

void Gate::CheckWebRequest(std::string_view host, std::string_view origin) const {
  if (!loopback_only()) return;
  const bool foreign_host = !host.empty() && !IsLoopback(host);
  if (!foreign_host && (origin.empty() || IsLoopbackOrigin(origin) || SharesWith(origin))) return;
  throw Refusal(v1::CODE_FORBIDDEN,
                "the {} header names another machine; set CAMDIRECTOR_SECRET, or on a test network "
                "use --insecure{}",
                foreign_host ? "Host" : "Origin",
                foreign_host ? "" : "; for one web page, --allow-origin is enough");
}

Grant Gate::GrantOf(std::string_view authorization) const {
  if (!key_) return {v1::ROLE_OPERATOR, std::string(kEverySession)};
  constexpr std::string_view kScheme = "Bearer ";
  const bool bearer = boost::istarts_with(authorization, kScheme);
  return key_->Verify(bearer ? authorization.substr(kScheme.size()) : "",
                      std::chrono::system_clock::now());
}

void Gate::CheckMayMonitor(std::string_view authorization) const {
  const Grant grant = GrantOf(authorization);
  const bool runs_the_show = grant.role == v1::ROLE_OPERATOR || grant.role == v1::ROLE_PUBLISHER;
  if (runs_the_show && grant.session == kEverySession) return;
  throw Refusal(v1::CODE_FORBIDDEN, "this needs an operator's or publisher's token for session *");
}

}  // namespace camdirector
