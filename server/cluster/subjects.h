#pragma once

#include <string>

#include "host/ticks/tick_sink.h"

namespace camdirector {

// Every subject, stream and bucket that the cluster layer names on NATS, for its calls to `Bus` and
// `Store`. Publishing checks no subject, so a session's name must have passed `CheckName`.

inline constexpr const char* kLeaseBucket = "camdirector-leases";
inline constexpr const char* kLevelStream = "camdirector-levels";
inline constexpr std::string_view kLogStreamPrefix = "camdirector-log-";
inline constexpr const char* kOfferSubject = "camdirector.offer";

inline std::string LogStream(const std::string& session) {
  return std::string(kLogStreamPrefix) + session;
}
inline std::string LogSubject(const std::string& session) { return "camdirector.log." + session; }
inline std::string LevelSubject(const std::string& session, const std::string& id) {
  return "camdirector.level." + session + "." + id;
}
inline std::string NewsSubject(const std::string& session) { return "camdirector.news." + session; }
inline std::string UpSubject(const std::string& session) { return "camdirector.up." + session; }
inline std::string DownSubject(uint64_t room) { return "camdirector.down." + std::to_string(room); }
inline std::string SegmentsSubject(const std::string& series) {
  return "camdirector.segments." + series;
}
inline std::string AirSubject(const std::string& session, Tier tier) {
  return "camdirector.air." + session + (tier == Tier::kCrew ? ".crew" : ".spectators");
}

}  // namespace camdirector
