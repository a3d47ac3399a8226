#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "camdirector/v1/common.pb.h"

namespace camdirector {

// The exception with which this layer and those above reject bad input, and helpers for its text. A
// client gets a `Refusal` as an error message, or as the reason for a close.

/// An input that cannot be used, and has had no effect. The message says why and what to do.
class Refusal : public std::exception {
 public:
  template <typename... Args>
  Refusal(v1::Code code, fmt::format_string<Args...> format, Args&&... args)
      : message_(fmt::format(format, std::forward<Args>(args)...)), code_(code) {}

  const char* what() const noexcept override { return message_.c_str(); }
  v1::Code code() const { return code_; }

 private:
  // Copies go to other threads. A `runtime_error`'s would share text in a way that TSan cannot see.
  std::string message_;
  v1::Code code_;
};

/// Someone's text for a message or a log: in quotes, escaped, and cut short if long.
std::string Quoted(std::string_view text, size_t most_bytes = 80);

/// Refuses a name of a session or feed that does not match [A-Za-z0-9_-]{1,64}.
void CheckName(std::string_view what, std::string_view name);

}  // namespace camdirector
