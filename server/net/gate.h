#pragma once

#include <optional>
#include <vector>

#include "camdirector/v1/client.pb.h"
#include "net/token.h"

namespace camdirector {

/// Refuses a grant for another session.
void CheckCovers(const Grant& grant, std::string_view session);

/// Decides who gets in, for `Connection` and the HTTP routes. With a secret, only holders of tokens
/// do. Without, anyone on this machine does, but no web page from elsewhere. Checks throw
/// `Refusal`.
class Gate {
 public:
  /// `insecure` lets a server with no secret be reached from anywhere. Tokens must name `audience`,
  /// unless it is empty. Web pages from `origins` may call the API. Throws `std::runtime_error`.
  Gate(const std::optional<std::string>& secret, bool insecure, const std::string& audience = "",
       const std::vector<std::string>& origins = {});

  /// Whether a web page with this Origin header may read the server's answers.
  bool SharesWith(std::string_view origin) const;

  bool loopback_only() const { return !key_ && !insecure_; }

  /// Checks the token and takes it out, and gives the sender the name that it is known by.
  void Admit(v1::Hello& hello) const;

  /// On a server for this machine only, refuses a request whose Host or Origin header names another
  /// machine, unless that origin is allowed. An absent header is passed as empty.
  void CheckWebRequest(std::string_view host, std::string_view origin) const;

  /// What an Authorization header allows. With no secret, anyone is an operator of every session.
  Grant GrantOf(std::string_view authorization) const;

  /// Metrics show matches as they happen, so they are for those who run every session.
  void CheckMayMonitor(std::string_view authorization) const;

 private:
  std::optional<TokenKey> key_;
  bool insecure_;
  std::vector<std::string> origins_;
};

}  // namespace camdirector
