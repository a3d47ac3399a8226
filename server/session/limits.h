#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace camdirector {

// The limits that protect a server from its clients, and the flags that set them. The command line
// fills them in, and the session, host and net layers enforce them.

/// Everything that a client can use up. Each is set well above real use.
struct Limits {
  size_t message_bytes = 4 << 20;
  size_t message_rate = 20'000;
  size_t hello_seconds = 10;
  size_t silence_seconds = 30;
  size_t idle_seconds = 3600;
  size_t connections = 10'000;
  size_t sessions = 1000;
  size_t entities = 4096;
  size_t peer_entities = 256;
  size_t peer_event_rate = 200;
  size_t cameras = 256;
  size_t private_cameras = 8;
  size_t subscriptions = 256;
  size_t text_bytes = 256;
  size_t tags = 64;
  size_t level_triangles = 2'000'000;
  size_t level_overlap = 4000;
  size_t game_data_bytes = 1 << 20;
  size_t game_data_span = 4 << 20;
  size_t group_work = 60;
  size_t watcher_work_percent = 50;
  size_t session_history_mb = 1024;
  size_t history_mb = 8192;
  size_t segment_series = 256;
  size_t segment_mb = 1024;
  double min_public_delay = 0;  // s
};

// Anyone can send a hello, and any watcher's message is parsed on a thread that sessions share, so
// these get less than --max-message-bytes and --max-message-rate allow a game.
inline constexpr size_t kMostConfigBytes = 256 << 10;
inline constexpr size_t kMostHelloBytes = 320 << 10;
inline constexpr size_t kMostWatcherBytes = 32 << 10;
inline constexpr size_t kWatcherRateDivisor = 20;

/// So that one session's spectators cannot take all of --max-segment-series.
inline constexpr size_t kMostSeriesInASession = 64;

struct LimitFlag {
  std::string_view flag;
  size_t Limits::* value;
  std::string_view help;
};

inline constexpr std::array kLimitFlags{
    LimitFlag{"--max-message-bytes", &Limits::message_bytes, "Size of one message"},
    LimitFlag{"--max-message-rate", &Limits::message_rate,
              "Messages a second from a connection; each KiB counts as one more"},
    LimitFlag{"--max-hello-seconds", &Limits::hello_seconds, "Time to say hello"},
    LimitFlag{"--max-silence-seconds", &Limits::silence_seconds, "Time with no sign of life"},
    LimitFlag{"--max-idle-seconds", &Limits::idle_seconds,
              "Time for which a session's game may send nothing but pings"},
    LimitFlag{"--max-connections", &Limits::connections, "Connections that have said hello"},
    LimitFlag{"--max-sessions", &Limits::sessions, "Sessions that run or are playing out"},
    LimitFlag{"--max-entities", &Limits::entities, "Entities alive in a session"},
    LimitFlag{"--max-peer-entities", &Limits::peer_entities, "Entities alive of one peer"},
    LimitFlag{
        "--max-peer-event-rate", &Limits::peer_event_rate,
        "Events of one peer in a second of game time; all peers together get five times that"},
    LimitFlag{"--max-cameras", &Limits::cameras, "Configured cameras in a session"},
    LimitFlag{"--max-private-cameras", &Limits::private_cameras, "Private cameras of a connection"},
    LimitFlag{"--max-subscriptions", &Limits::subscriptions, "Feeds of a connection"},
    LimitFlag{"--max-text-bytes", &Limits::text_bytes,
              "Length of a name, tag, label or event kind"},
    LimitFlag{"--max-tags", &Limits::tags, "Tags of an entity, and items of a camera's targets"},
    LimitFlag{"--max-level-triangles", &Limits::level_triangles, "Triangles in a level"},
    LimitFlag{"--max-level-overlap", &Limits::level_overlap,
              "Triangles of a level that lie over one another"},
    LimitFlag{"--max-game-data-bytes", &Limits::game_data_bytes, "Game data in one message"},
    LimitFlag{"--max-game-data-span", &Limits::game_data_span,
              "Bytes of game data from a key on, for a watcher to start from"},
    LimitFlag{"--max-group-work", &Limits::group_work,
              "Millions of members that a session's groups frame in a second"},
    LimitFlag{"--max-watcher-work-percent", &Limits::watcher_work_percent,
              "Share of a session's time for private cameras and spectators' streams"},
    LimitFlag{"--max-session-history-mb", &Limits::session_history_mb,
              "Megabytes of history in a session"},
    LimitFlag{"--max-history-mb", &Limits::history_mb, "Megabytes of history in all sessions"},
    LimitFlag{"--max-segment-series", &Limits::segment_series,
              "Feeds that are cut into segments, with each choice of options counted"},
    LimitFlag{"--max-segment-mb", &Limits::segment_mb, "Megabytes of segments that are kept"},
};

/// Limits that refuse nothing, for offline work, where the files are the user's own.
Limits NoLimits();

std::string_view FlagOf(size_t Limits::* limit);

/// Refuses an `amount` above a limit, naming `what` was counted and the flag to raise. The limits
/// on connections, sessions and series refuse as busy, since space may come free.
void CheckLimit(const Limits& limits, size_t Limits::* limit, size_t amount, std::string_view what);

}  // namespace camdirector
