#include "formats/iso_time.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <regex>

namespace camdirector {

std::optional<IsoTime> ParseIsoTime(std::string_view text) {
  using google::protobuf::util::TimeUtil;
  // Protobuf reads one form only, that of RFC 3339, so the parts are put into that.
  static const std::regex kParts(
      R"((?:(\d{4})-?(\d\d)-?(\d\d)[Tt ])?(\d\d?):?(\d\d):?(\d\d)(?:[.,](\d+))? ?(?:([Zz]|UTC)|([+-]\d\d)(?::?(\d\d))?)?)");
  constexpr size_t kLongest = 64;
  std::match_results<std::string_view::const_iterator> parts;
  if (text.size() > kLongest || !std::regex_match(text.begin(), text.end(), parts, kParts))
    return std::nullopt;
  const auto part = [&](int i, const char* otherwise = "") {
    return parts[i].matched ? parts[i].str() : otherwise;
  };
  const std::string zone = parts[9].matched ? part(9) + ":" + part(10, "00") : "Z";
  google::protobuf::Timestamp stamp;
  if (!TimeUtil::FromString(
          fmt::format("{}-{}-{}T{:0>2}:{}:{}.{}{}", part(1, "1970"), part(2, "01"), part(3, "01"),
                      part(4), part(5), part(6), part(7, "0"), zone),
          &stamp))
    return std::nullopt;
  return IsoTime{std::chrono::seconds(stamp.seconds()) +
                     std::chrono::round<Micros>(std::chrono::nanoseconds(stamp.nanos())),
                 parts[8].matched || parts[9].matched};
}

}  // namespace camdirector
