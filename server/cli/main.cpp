#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <thread>

#include "cli/commands.h"
#include "formats/presets.h"

namespace camdirector {
namespace {

constexpr int kUsageError = 2;

void AddAxesFlag(CLI::App& command, std::string& axes, const std::string& help) {
  command.add_option("--axes", axes, help)
      ->transform(CLI::IsMember({"unity", "godot", "unreal", "source", "gltf", "blender"},
                                CLI::ignore_case));
}

void AddOverrideFlags(CLI::App& command, ConfigFlags& flags) {
  AddAxesFlag(command, flags.axes, "Axes and unit of world positions, over the config's");
  command.add_option("--level", flags.level, "Walls, as OBJ or glTF, over the config's")
      ->type_name("FILE");
  command.add_option("--set", flags.overrides, "Override a key: delay=3, cameras.main.lens.fov=40")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

CLI::Validator IsPreset() {
  std::vector<std::string> names;
  for (const Preset& preset : Presets()) names.emplace_back(preset.name);
  return CLI::IsMember(names, CLI::ignore_case);
}

void AddConfigFlags(CLI::App& command, ConfigFlags& flags) {
  auto* file =
      command.add_option("--config", flags.file, "Session config in TOML")->type_name("FILE");
  command.add_option("--preset", flags.preset, "A built-in config")
      ->transform(IsPreset())
      ->excludes(file);
  AddOverrideFlags(command, flags);
}

/// CLI::Range lets NaN through.
CLI::Validator Within(double least, double most) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? "" : fmt::format("{} is not a number from {} to {}", text, least, most);
          },
          ""};
}

void AddTableFlags(CLI::App& command, TableFlags& flags) {
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->group("Tables");
  };
  add("--columns", flags.columns, "OURS=THEIRS,...",
      "The file's names: time=Frame,entity=Team+Shirt,x=posX")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--rate", flags.rate, "HZ", "Times count frames at this rate; 1000 for milliseconds")
      ->check(Within(1e-3, 1e9));
  add("--unit", flags.unit, "METRES", "Length of the trace's unit; 0.01 for centimetres")
      ->check(Within(1e-6, 1e6));
  add("--tags", flags.tags, "NAME=TAG,...",
      "Tags by an entity's name; the first match counts: ball=ball,*=player")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--bridge-gaps", flags.bridge_gaps, "SECONDS",
      "An entity stays present through gaps in its rows up to this long")
      ->check(Within(0, 86400));
}

void AddMatchFlags(CLI::App& command, MatchFlags& flags) {
  command.add_option("trace", flags.trace, "CSV of time,entity,x,y,z, or a recording")->required();
  command.add_option("--events", flags.events, "CSV of time,kind,subject,object,importance")
      ->type_name("FILE");
  AddConfigFlags(command, flags.config);
  AddTableFlags(command, flags.table);
}

void AddSpanFlags(CLI::App& command, SpanFlags& flags) {
  const CLI::Validator time = CLI::Range(-4e9, 4e9).description("");
  command.add_option("--from", flags.from, "First game time, in seconds")->check(time);
  command.add_option("--to", flags.to, "Last game time, in seconds")->check(time);
  command.add_option("--epoch", flags.epoch, "Of a recording; with --from or --to, 1 by default")
      ->check(CLI::Range(1, INT32_MAX).description(""));
}

void AddRenderFlags(CLI::App& command, RenderFlags& flags) {
  AddMatchFlags(command, flags.match);
  AddSpanFlags(command, flags.match.span);
  command.add_option("--feed", flags.feed, "A camera, or an output such as program")->required();
  command.add_option("--inputs", flags.inputs, "CSV of time,camera,look_x,look_y,...")
      ->type_name("FILE");
  command.add_option("--format", flags.format, "gltf is an animation, with the entities and level")
      ->transform(CLI::IsMember({"csv", "gltf"}, CLI::ignore_case))
      ->capture_default_str();
}

void AddInspectFlags(CLI::App& command, InspectFlags& flags) {
  command.add_option("recording", flags.recording, "A file from serve --record")->required();
  command.add_option("--trace", flags.trace, "Write its entities here, as CSV")->type_name("FILE");
  command.add_option("--events", flags.events, "Write its events here, as CSV")->type_name("FILE");
  command.add_option("--config", flags.config, "Write its first config here, as TOML")
      ->type_name("FILE");
  AddSpanFlags(command, flags.span);
}

void AddScoreFlags(CLI::App& command, ScoreFlags& flags) {
  AddMatchFlags(command, flags.match);
  AddSpanFlags(command, flags.match.span);
  command.add_option("--feed", flags.feed, "A camera or an output")->capture_default_str();
  command.add_option("--also", flags.also, "A feed shown beside it; an event counts by the better")
      ->type_name("FEED")
      ->allow_extra_args(false);
  command
      .add_option("--subject", flags.subject,
                  "An entity to judge; by default, each frame's own subject")
      ->type_name("NAME");
  command
      .add_option("--subject-height", flags.subject_height,
                  "Of any entity that has none, in metres; by default, as the director has it")
      ->check(CLI::Range(0.01, 1e3).description(""));
  auto* shots =
      command.add_flag("--shots", flags.shots, "Also list the shots, with the director's reasons");
  command.add_flag("--json", flags.json, "Print only the figures, as JSON")->excludes(shots);
}

void AddClientFlags(CLI::App& command, ClientFlags& flags) {
  command.add_option("--session", flags.session, "Name of the session")->required();
  command.add_option("--server", flags.server, "The server's --listen address")
      ->type_name("[tls://]HOST:PORT")
      ->capture_default_str();
  command.add_option("--token", flags.token, "Access token")->envname("CAMDIRECTOR_TOKEN");
  command
      .add_option("--ca", flags.ca_file, "Certificates to trust, in PEM; by default, the system's")
      ->type_name("FILE")
      ->envname("CAMDIRECTOR_CA");
}

void AddHighlightsFlags(CLI::App& command, HighlightsFlags& flags) {
  AddMatchFlags(command, flags.match);
  command.add_option("--count", flags.count, "The most clips; 10 if --seconds is left out too")
      ->check(CLI::Range(1, 100'000).description(""));
  command.add_option("--seconds", flags.seconds, "The longest that the reel may be")
      ->check(Within(1, 86400));
  auto* list = command.add_flag("--list", flags.list,
                                "Print the clips and their reasons, in place of the poses");
  AddClientFlags(command, flags.client);
  CLI::Option* session = command.get_option("--session");
  session->required(false)
      ->description("Play the reel into this session, in place of printing it")
      ->excludes(list);
  command.get_option("--server")->needs(session);
}

void AddListenFlags(CLI::App& command, ServerOptions& options) {
  command.add_option("--listen", options.listen, "Protobuf over TCP; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_option("--http", options.http, "WebSocket and HTTP; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_option("--record", options.record, "Record each session into this folder")
      ->type_name("DIR");
  command.add_flag("--insecure", options.insecure,
                   "With no CAMDIRECTOR_SECRET, let other machines and web pages in too");
}

/// Makes each flag also CAMDIRECTOR_<FLAG> in the environment.
void ReadFromEnvironment(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    std::string name = option->get_lnames().front();
    std::ranges::transform(name, name.begin(),
                           [](char c) { return c == '-' ? '_' : std::toupper(c); });
    option->envname("CAMDIRECTOR_" + name);
  }
}

void AddClusterFlags(CLI::App& command, ClusterOptions& options) {
  auto* nats = command.add_option("--nats", options.urls, "Join the cluster on these NATS servers")
                   ->type_name("URL[,URL]")
                   ->group("Cluster");
  const auto add_file = [&](const char* flag, std::string& file, const char* help) {
    return command.add_option(flag, file, help)
        ->check(CLI::Validator(CLI::ExistingFile).description(""))
        ->type_name("FILE")
        ->needs(nats)
        ->group("Cluster");
  };
  add_file("--nats-creds", options.credentials, "A NATS credentials file");
  add_file("--nats-ca", options.ca, "Certificates to trust for NATS, in PEM");
  auto* cert = add_file("--nats-cert", options.cert, "This node's certificate for NATS, in PEM");
  cert->needs(add_file("--nats-key", options.key, "Its key, in PEM")->needs(cert));
  command.add_option("--nats-replicas", options.replicas, "Copies of the leases and logs")
      ->check(CLI::IsMember({1, 3, 5}))
      ->needs(nats)
      ->capture_default_str()
      ->group("Cluster");
}

void AddServeFlags(CLI::App& command, ServeFlags& flags) {
  AddConfigFlags(command, flags.config);
  AddListenFlags(command, flags.server);
  flags.server.threads = std::max(1U, std::thread::hardware_concurrency());
  command.add_option("--threads", flags.server.threads, "Threads for sessions and connections")
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  command.add_option("--log-level", flags.log_level, "Least severity to log")
      ->check(CLI::IsMember({"debug", "info", "warn", "error"}))
      ->capture_default_str();
  command.add_option("--log-format", flags.log_format, "json writes one object a line")
      ->check(CLI::IsMember({"text", "json"}))
      ->capture_default_str();
  command.add_option("--drain-seconds", flags.drain_seconds, "Time for sessions to end on SIGTERM")
      ->check(CLI::Range(0.0, 1e6).description(""))
      ->capture_default_str();
  auto* cert = command
                   .add_option("--tls-cert", flags.server.tls_cert,
                               "Certificate chain in PEM; turns TLS on for both ports")
                   ->type_name("FILE");
  command.add_option("--tls-key", flags.server.tls_key, "Its key, in PEM")
      ->type_name("FILE")
      ->needs(cert);
  cert->needs("--tls-key");
  command
      .add_option("--audience", flags.server.audience, "Take only tokens whose aud claim has this")
      ->type_name("NAME");
  command
      .add_option("--allow-origin", flags.server.origins, "Let web pages from there call the API")
      ->type_name("ORIGIN[,ORIGIN]")
      ->delimiter(',');
  AddClusterFlags(command, flags.server.cluster);
  command
      .add_option("--min-public-delay", flags.server.host.limits.min_public_delay,
                  "Least public_delay of any session, in seconds")
      ->check(CLI::Range(0.0, 900.0))
      ->group("Limits");
  for (const LimitFlag& limit : kLimitFlags) {
    command
        .add_option(std::string(limit.flag), flags.server.host.limits.*limit.value,
                    std::string(limit.help))
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->capture_default_str()
        ->group("Limits");
  }
  ReadFromEnvironment(command);
}

int Main(int argc, char** argv) {
  CLI::App app("Directs a game's spectator and broadcast cameras.", "camdirector");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "camdirector " CAMDIRECTOR_VERSION);
  int status = 0;
  const auto add = [&](const char* name, const char* help, auto run, auto& flags) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&status, &flags, run] {
      status = run(flags);
    });
  };
  const CLI::Validator seconds = CLI::Range(0.001, 1e9).description("");

  DemoFlags demo_flags;
  CLI::App& demo = add("demo", "Serve a simulated race, to see in the console", Demo, demo_flags);
  AddListenFlags(demo, demo_flags.server);
  ReadFromEnvironment(demo);
  demo.add_option("--seconds", demo_flags.seconds, "Stop after this long")->check(seconds);

  ServeFlags serve_flags;
  AddServeFlags(add("serve", "Run the server", Serve, serve_flags), serve_flags);

  PublishFlags publish_flags;
  CLI::App& publish =
      add("publish", "Play a trace or a recording into a session", Publish, publish_flags);
  AddMatchFlags(publish, publish_flags.match);
  AddClientFlags(publish, publish_flags.client);
  publish.add_option("--speed", publish_flags.speed, "Game seconds a real second, or max: unpaced")
      ->type_name("X|max")
      ->capture_default_str();
  publish.add_option("--name", publish_flags.name, "The publisher's name; by default, the trace's");

  WatchFlags watch_flags;
  CLI::App& watch = add("watch", "Print a feed's poses until its session ends", Watch, watch_flags);
  AddClientFlags(watch, watch_flags.client);
  watch.get_option("--server")
      ->description("The server's --listen address, or http[s]://HOST[:PORT] to read segments");
  watch.add_option("--feed", watch_flags.feed, "A camera, or an output such as program")
      ->required();
  AddAxesFlag(watch, watch_flags.axes, "Axes and unit of the poses; by default, the session's");
  watch.add_option("--role", watch_flags.role, "By default, the token's role, or spectator")
      ->check(CLI::IsMember({"spectator", "crew", "operator"}));
  watch.add_option("--timeout", watch_flags.timeout, "Fail after this many seconds with no pose")
      ->check(seconds);

  RenderFlags render_flags;
  AddRenderFlags(
      add("render", "Print a feed's poses for a trace or a recording", Render, render_flags),
      render_flags);

  InspectFlags inspect_flags;
  AddInspectFlags(add("inspect", "Say what a recording holds", Inspect, inspect_flags),
                  inspect_flags);

  ScoreFlags score_flags;
  AddScoreFlags(add("score", "Report on a feed against its match", Score, score_flags),
                score_flags);

  HighlightsFlags highlights_flags;
  AddHighlightsFlags(add("highlights", "Film the best moments of a trace or a recording",
                         Highlights, highlights_flags),
                     highlights_flags);

  std::string preset_name;
  add("preset", "List the built-in configs, or print one", PrintPreset, preset_name)
      .add_option("name", preset_name, "The one to print")
      ->transform(IsPreset());

  CheckFlags check_flags;
  CLI::App& check = add("check", "Check a config", Check, check_flags);
  check.add_option("config", check_flags.config.file, "Session config in TOML")->required();
  AddOverrideFlags(check, check_flags.config);
  check.add_flag("--print", check_flags.print, "Print it as TOML, with the overrides in it");

  TokenFlags token_flags;
  CLI::App& token =
      add("token", "Print a token signed with CAMDIRECTOR_SECRET", Token, token_flags);
  token.add_option("--role", token_flags.role, "What its holder may do")
      ->required()
      ->check(CLI::IsMember({"publisher", "peer", "operator", "crew", "spectator"}));
  token.add_option("--session", token_flags.session, "A session's name, or '*' for all")
      ->required();
  token.add_option("--ttl", token_flags.ttl, "Lifetime: 90s, 30m, 12h, 7d")->capture_default_str();
  token.add_option("--audience", token_flags.audience, "The server's --audience, if it has one")
      ->envname("CAMDIRECTOR_AUDIENCE");
  token.add_option("--sub", token_flags.subject, "Who holds it; a sender is known by this");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  if (!app.get_subcommands().empty()) return status;
  fmt::print(stderr, "{}", app.help());
  return kUsageError;
}

}  // namespace
}  // namespace camdirector

int main(int argc, char** argv) {
  try {
    return camdirector::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
