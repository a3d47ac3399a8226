#include "session/refusal.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace camdirector {

std::string Quoted(std::string_view text, size_t most_bytes) {
  // fmt lets some bytes that are not UTF-8 through, and no message may hold those.
  const std::string_view shown = text.substr(0, most_bytes);
  return fmt::format("{:?}{}", boost::locale::conv::utf_to_utf<char>(shown.begin(), shown.end()),
                     text.size() > most_bytes ? "..." : "");
}

void CheckName(std::string_view what, std::string_view name) {
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  };
  if (name.empty() || name.size() > 64 || !std::ranges::all_of(name, allowed)) {
    throw Refusal(v1::CODE_INVALID,
                  "{} is not a valid {} name; use 1 to 64 letters, digits, \"_\" and \"-\"",
                  Quoted(name), what);
  }
}

}  // namespace camdirector
