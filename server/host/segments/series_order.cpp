#include "host/segments/series_order.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <locale>
#include <system_error>

namespace camdirector {

std::string SeriesOrder::Name() const {
  return fmt::format("{}.{}.{:d}{:d}{:d}{:d}{}", session, subscribe.feed(), subscribe.entities(),
                     subscribe.events(), subscribe.level(), subscribe.game_data(),
                     static_cast<int>(axes));
}

std::string NewSegmentPath(const std::string& series) {
  std::array<uint64_t, 2> secret{};
  if (getentropy(secret.data(), sizeof(secret)) != 0)
    throw std::system_error(errno, std::generic_category(), "getentropy");
  return fmt::format("{}{}/{:016x}{:016x}", kSegmentFolder, series, secret[0], secret[1]);
}

std::string SeriesOfPath(std::string_view path) {
  constexpr size_t kLongestPath = 200;
  if (!path.starts_with(kSegmentFolder) || path.size() > kLongestPath) return "";
  path.remove_prefix(kSegmentFolder.size());
  const std::string_view series = path.substr(0, path.find('/'));
  const auto is_allowed = [](char c) {
    return std::isalnum(c, std::locale::classic()) || c == '_' || c == '-' || c == '.';
  };
  // In a cluster the name becomes part of a subject, in which no part may be empty.
  const bool is_name = series.size() + 1 < path.size() && std::ranges::all_of(series, is_allowed) &&
                       fmt::format(".{}.", series).find("..") == std::string::npos;
  return is_name ? std::string(series) : "";
}

}  // namespace camdirector
