#pragma once

// Each subcommand takes its parsed flags, and returns the exit status or throws.

#include <optional>
#include <string>
#include <vector>

#include "net/server.h"
#include "world/entity.h"

namespace camdirector {

/// Where a config comes from.
struct ConfigFlags {
  std::string file;
  std::string preset;
  std::string axes;
  std::string level;
  std::vector<std::string> overrides;  // KEY=VALUE

  bool given() const { return !file.empty() || !preset.empty() || !overrides.empty(); }
};

struct ClientFlags {
  std::string server = "127.0.0.1:7710";
  std::string session;
  std::string token;
  std::string ca_file;
};

struct ServeFlags {
  ConfigFlags config;
  ServerOptions server;
  std::string log_level = "info";
  std::string log_format = "text";
  double drain_seconds = 5;
};

/// The part of a match that is wanted.
struct SpanFlags {
  std::optional<double> from;  // s of game time
  std::optional<double> to;    // s of game time
  std::optional<uint32_t> epoch;

  bool given() const { return from || to || epoch; }
};

struct TableFlags {
  std::vector<std::string> columns;  // OURS=THEIRS
  std::vector<std::string> tags;     // NAME=TAG
  std::optional<double> rate;        // Hz
  std::optional<double> unit;        // m
  double bridge_gaps = 0;            // s
};

struct MatchFlags {
  std::string trace;  // or a recording
  std::string events;
  TableFlags table;
  ConfigFlags config;
  SpanFlags span;
};

struct PublishFlags {
  MatchFlags match;
  ClientFlags client;
  std::string speed = "1";  // a factor, or "max"
  std::string name;
};

struct WatchFlags {
  ClientFlags client;
  std::string feed;
  std::string axes;
  std::string role;
  std::optional<double> timeout;  // s
};

struct RenderFlags {
  MatchFlags match;
  std::string feed;
  std::string inputs;
  std::string format = "csv";
};

struct InspectFlags {
  std::string recording;
  std::string trace;   // a file to write, or empty
  std::string events;  // the same
  std::string config;  // the same
  SpanFlags span;
};

struct CheckFlags {
  ConfigFlags config;
  bool print = false;
};

struct ScoreFlags {
  MatchFlags match;
  std::string feed = "program";
  std::vector<std::string> also;  // feeds that are shown beside it
  std::string subject;
  std::optional<double> subject_height;  // m
  bool shots = false;
  bool json = false;
};

struct HighlightsFlags {
  MatchFlags match;
  std::optional<int> count;
  std::optional<double> seconds;
  bool list = false;
  ClientFlags client;  // with no session, the reel is printed
};

struct DemoFlags {
  ServerOptions server;
  std::optional<double> seconds;
};

struct TokenFlags {
  std::string role;
  std::string session;
  std::string ttl = "12h";
  std::string subject;
  std::string audience;
};

int Token(const TokenFlags& flags);
int Serve(const ServeFlags& flags);
int Publish(const PublishFlags& flags);
int Watch(const WatchFlags& flags);
int Render(const RenderFlags& flags);
int Inspect(const InspectFlags& flags);
int Score(const ScoreFlags& flags);
int Highlights(const HighlightsFlags& flags);
int PrintPreset(const std::string& name);
int Check(const CheckFlags& flags);
int Demo(const DemoFlags& flags);

}  // namespace camdirector
