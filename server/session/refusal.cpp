#include "session/refusal.h"

#include <fmt/format.h>

#include <algorithm>

namespace camdirector {

std::string Quoted(std::string_view text, size_t most_bytes) {
  return fmt::format("{:?}{}", text.substr(0, most_bytes), text.size() > most_bytes ? "..." : "");
}

void CheckName(std::string_view what, std::string_view name) {
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  };
  if (name.empty() || name.size() > 64 || !std::ranges::all_of(name, allowed)) {
    throw Refusal(v1::CODE_INVALID,
                  "{} is not a {} name; use 1 to 64 letters, digits, \"_\" and \"-\"", Quoted(name),
                  what);
  }
}

}  // namespace camdirector
