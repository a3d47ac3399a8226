#include "support/random_show.h"

#include <fmt/format.h>
#include <google/protobuf/text_format.h>

#include "session/game_data_cursor.h"
#include "session/keyframe.h"
#include "session/session.h"
#include "support/saved_log.h"

namespace camdirector {
namespace {

class RandomShow {
 public:
  explicit RandomShow(const Choose& choose) : choose_(choose) {
    Apply(JoinEntry(kPublisher, v1::ROLE_PUBLISHER, Axes::kUnity));
    Apply(JoinEntry(kOperator, v1::ROLE_OPERATOR, Axes::kUnity));
    for (int id = 1; id <= kEntities; ++id) SpawnOrDespawn(id);
  }

  RandomShowCounts Run(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
      if (choose_(6) == 0) ActAsTheGame();
      Stream();
      for (int ticks = 0; ticks < 3 && StepIsReady(); ++ticks) Step();
      if (session_.upcoming().paused || choose_(40) == 0) Command();
      if (!StepIsReady() && choose_(2) == 0) Apply(TickEntry(std::nullopt));
    }
    RestoreKeyframe();
    counts_.hand_overs = log_.restored_from_keyframes;
    return counts_;
  }

 private:
  static constexpr SenderId kPublisher = 1;
  static constexpr SenderId kOperator = 2;
  static constexpr int kEntities = 4;

  template <typename Item>
  Item OneOf(std::initializer_list<Item> items) {
    return items.begin()[choose_(static_cast<int>(items.size()))];
  }
  std::string AnyCamera() { return OneOf({"a", "b", "c", "each", "each-1", "each-3", ""}); }
  std::string AnyOutput() { return OneOf({"program", "program", "preview", "second"}); }
  std::string AnyTargets() {
    return OneOf({"ids: 1", "ids: 2", "ids: 3 ids: 4", "tags: 'hero'", "names: 'nobody'"});
  }

  std::string Camera(const std::string& name) {
    const std::string targets = AnyTargets();
    const std::string rig = OneOf(
        {"follow {}", "chase {}", "shoulder {}", "orbit {}", "fly {}", "group {}", "duel {}",
         "group {} lens { orthographic: true }", "tripod { position: [0, 4, -9] }",
         "trackside { positions: [0, 4, -9, 9, 4, 9] }", "group {} framing { foresight: 1 }"});
    const int slots = name == "each" ? 1 + choose_(3) : 0;
    const int priority = choose_(3);
    return fmt::format("name: '{}' targets {{ {} }} {} {} {}", name, targets, rig,
                       slots > 0 ? fmt::format("slots: {}", slots) : "",
                       priority > 0 ? fmt::format("priority: {}", priority) : "");
  }

  std::string Output(const std::string& name, const std::vector<std::string>& cameras) {
    std::string some;
    for (const std::string& camera : cameras)
      some += choose_(4) > 0 || some.empty() ? fmt::format("cameras: '{}' ", camera) : "";
    const std::string& one = cameras[choose_(static_cast<int>(cameras.size()))];
    const double min_shot = OneOf({0.5, 0.75, 2.25});
    const bool free_places = choose_(5) == 0;
    const std::string chooser =
        choose_(5) == 0
            ? fmt::format("sequence {{ camera: '{}' hold: 0.3 }} sequence {{ camera: '{}' }}", one,
                          cameras.front())
            : fmt::format(
                  "director {{ {} min_shot: {} max_shot: {} free_places: {} resume_after: 0.5 }}",
                  some, min_shot, std::max(min_shot, 1.0), free_places);
    return fmt::format(
        "outputs {{ name: '{}' {} replays {{ kind: 'goal' before: 0.5 after: 0.2 camera: '{}' }} "
        "}} ",
        name, chooser, choose_(2) == 0 ? one : "");
  }

  std::string Config() {
    std::vector<std::string> cameras;
    for (const char* name : {"a", "b", "c", "each"}) {
      if (choose_(3) > 0) cameras.emplace_back(name);
    }
    if (cameras.empty()) cameras.emplace_back("a");
    std::string text = fmt::format("tick_rate: {} delay: {} ", rate_, OneOf({1, 1, 2, 4}));
    text += fmt::format("replay_window: {} ", OneOf({1, 10}));
    for (const std::string& name : cameras) text += "cameras { " + Camera(name) + " } ";
    text += Output("program", cameras);
    if (choose_(3) == 0) text += Output("second", cameras);
    return text + OneOf({"", "blends { duration: 0.4 }", "blends { duration: 2 }"});
  }

  template <typename Parsed>
  static Parsed Parse(const std::string& text) {
    Parsed parsed;
    if (!google::protobuf::TextFormat::ParseFromString(text, &parsed)) throw std::logic_error(text);
    return parsed;
  }

  /// A command may well name what is not there now, and is then refused.
  bool Send(SenderId sender, const std::string& text) {
    try {
      v1::LogEntry entry = MessageEntry(sender, Parse<v1::ClientMessage>(text));
      entry.set_for_newest_epoch(sender == kPublisher &&
                                 session_.IsForNewestEpoch(sender, entry.message()));
      Apply(entry);
      return true;
    } catch (const Refusal&) {
      return false;
    }
  }

  void SpawnOrDespawn(int id) {
    Send(kPublisher, session_.intake().entities().OwnerOf(id)
                         ? fmt::format("despawn {{ id: {} }}", id)
                         : fmt::format("spawn {{ id: {0} name: 'hero{0}' tags: 'hero' }}", id));
  }

  void ActAsTheGame() {
    const int id = 1 + choose_(kEntities);
    const int action = choose_(12);
    if (action < 4) {
      SpawnOrDespawn(id);
    } else if (action < 8) {
      Send(kPublisher, fmt::format("event {{ kind: '{}' subject: {} object: 1 importance: 1 }}",
                                   action == 4 ? "goal" : "kill", id));
    } else if (action == 8) {
      Send(kPublisher, "pause {}");
    } else if (action == 9) {
      Send(kPublisher, "start_epoch {}");
      if (choose_(2) == 0) Send(kPublisher, "set_config { config { " + Config() + " } }");
      time_ = Micros(choose_(5'000'000));
    } else if (action == 10) {
      Send(kPublisher,
           fmt::format("shift_origin {{ time_us: {} offset {{ x: 50 }} }}", time_.count() + 1));
    } else {
      Send(kPublisher, fmt::format("at_time_us: {} {}", time_.count(), Edit()));
    }
  }

  void Stream() {
    if (session_.timeline().newest().paused()) {
      if (choose_(4) > 0) return;
      time_ += Micros(OneOf({0, 0, 1'500'000}));
      Send(kPublisher, fmt::format("resume {{ time_us: {} }}", time_.count()));
    }
    time_ += Micros(OneOf({2, 2, 3}) * 1'000'000 / rate_);
    Send(kPublisher, fmt::format("game_data {{ time_us: {} data: '{}' key: {} }}", time_.count(),
                                 data_sent_, data_sent_ % 7 == 0));
    ++data_sent_;
    std::string text = fmt::format("snapshot {{ time_us: {} ", time_.count());
    for (const auto& [id, member] : session_.intake().entities().members()) {
      const double turn = InSeconds(time_) + 2.0 * static_cast<double>(id);
      text += fmt::format("ids: {} positions: [{}, 0, {}] ", id, 8 * std::cos(turn),
                          5 * std::sin(turn));
      if (choose_(100) == 99) text += fmt::format("teleported: {} ", id);
    }
    if (!Send(kPublisher, text + "}")) throw std::logic_error("refused: " + text);
  }

  /// One that a publisher may send too.
  std::string Edit() {
    const int edit = choose_(6);
    if (edit < 2) return "set_config { config { " + Config() + " } }";
    const std::string camera = AnyCamera();
    if (edit == 2) return "put_camera { camera { " + Camera(camera) + " } }";
    if (edit == 3) return fmt::format("remove_camera {{ camera: '{}' }}", camera);
    if (edit == 4) return fmt::format("snap {{ camera: '{}' }}", camera);
    return fmt::format("retarget {{ camera: '{}' targets {{ {} }} }}", camera, AnyTargets());
  }

  void Command() {
    const int action = choose_(8);
    if (action == 0) {
      const bool present = session_.intake().HasOperator();
      Apply(present ? LeaveEntry(kOperator, false)
                    : JoinEntry(kOperator, v1::ROLE_OPERATOR, Axes::kUnity));
    } else if (action == 1) {
      if (const auto shorter = session_.ShorterReplayWindow()) Apply(*shorter);
    } else if (action < 4) {
      counts_.accepted += Send(kPublisher, Edit()) ? 1 : 0;
    } else {
      const std::string form = OneOf(
          {"take {{ output: '{0}' camera: '{1}' }}",
           "take {{ output: '{0}' camera: '{1}' duration: 1 }}", "hold {{ output: '{0}' }}",
           "release {{ output: '{0}' }}", "release {{}}",
           "restrict {{ output: '{0}' only {{ {2} }} }}", "set_director {{ output: '{0}' }}",
           "replay {{ output: '{0}' camera: '{1}' back: 0.6 }}", "replay {{ back: 0.3 speed: 0 }}",
           "cue {{ output: '{0}' back: 0.4 }}", "cue {{ camera: '{1}' back: 0.4 }}", "take {{}}",
           "play_cue {{ output: '{0}' }}",
           "patch_director {{ output: '{0}' values {{ focus {{ {2} }} }} }}",
           "patch_camera {{ camera: '{1}' values {{ lens {{ fov: 40 }} }} }}",
           "stop_replay {{ output: '{0}' }}", "steer {{ camera: '{1}' look_x: 1 move_z: 1 }}"});
      const std::array words{AnyOutput(), AnyCamera(), AnyTargets()};
      counts_.accepted +=
          Send(kOperator, fmt::format(fmt::runtime(form), words[0], words[1], words[2])) ? 1 : 0;
    }
  }

  bool StepIsReady() const {
    const auto step = session_.upcoming().step;
    return step && step->ready;
  }

  /// The tick of a planned cut is one in hundreds, so it gets more than its share of commands.
  void Step() {
    const auto plan = session_.cameras().output("program").plan();
    const bool cuts = plan && plan->shots.size() > 1 &&
                      plan->shots[1].start <= session_.upcoming().step->time + Micros(2);
    if (cuts && choose_(2) == 0) {
      counts_.edits_on_a_cut += Send(kPublisher, Edit()) ? 1 : 0;
    } else if (choose_(cuts ? 2 : 25) == 1) {
      Command();
    }
    if (StepIsReady()) Apply(TickEntry(session_.upcoming().step));
  }

  /// Only the first session frees its history, so the second shows that this changes no pose.
  void Apply(const v1::LogEntry& entry) {
    std::optional<TickOutput> tick;
    try {
      tick = session_.Apply(entry);
    } catch (const Refusal& refusal) {
      if (entry.has_message()) throw;
      throw std::logic_error(entry.ShortDebugString() + " was refused: " + refusal.what());
    }
    const std::optional<TickOutput> again = again_.Apply(entry);
    log_.Add(entry);
    const std::optional<TickOutput> handed_over = heir_ ? heir_->Apply(entry) : tick;
    if (!tick) return;
    if (const std::string what = DifferenceOf(*tick, handed_over.value()); !what.empty())
      throw std::logic_error(fmt::format("a hand-over changes {} on tick {}", what, tick->tick));
    if (choose_(12) == 1) log_.Save();
    if (choose_(30) == 1) heir_ = log_.Restore();
    Check(*tick, again.value());
    CheckGameData(*tick);
    session_.ForgetBefore(*tick);
    ++counts_.ticks;
    counts_.replay_ticks += tick->replays.empty() ? 0 : 1;
    counts_.blend_ticks += tick->Find("program")->blend_share < 1 ? 1 : 0;
  }

  static void Check(const TickOutput& tick, const TickOutput& again) {
    for (size_t i = 0; i < tick.feeds->names.size(); ++i) {
      const Picture& picture = tick.pictures.at(i);
      const Pose& pose = picture.shot.pose;
      const Pose& other = again.pictures.at(i).shot.pose;
      const bool sound =
          std::isfinite(glm::length(pose.position) + picture.shot.lens.fov) &&
          std::abs(glm::length(pose.rotation) - 1) < 1e-6 &&
          std::max(picture.camera, picture.blend_from) < std::ssize(tick.feeds->families);
      if (sound && pose.position == other.position && pose.rotation == other.rotation) continue;
      throw std::logic_error(fmt::format("{} is {} on tick {}", tick.feeds->names[i],
                                         sound ? "not the same from the log" : "unsound",
                                         tick.tick));
    }
  }

  /// A watcher of `program` never has a delta without the one before it, nor data of a later time.
  void CheckGameData(const TickOutput& tick) {
    const GameDataCursor::Range due = game_data_.Follow(tick, "program").shown;
    const ReplayClock* replay = tick.ReplayOn("program");
    for (uint64_t number = due.from; number < due.to; ++number) {
      const GameDatum& datum = (*due.log)[number];
      const bool follows =
          std::exchange(data_seen_, std::stoi(datum.data)) + 1 == std::stoi(datum.data);
      if (!(due.RestartsAt(number) ? datum.key : follows) ||
          datum.time > (replay != nullptr ? replay->time : tick.time))
        throw std::logic_error(fmt::format("game data is unsound on tick {}", tick.tick));
      game_data_.Advance(number + 1);
    }
  }

  void RestoreKeyframe() const {
    const std::optional<v1::Keyframe> keyframe = KeyframeOf(session_);
    if (!keyframe) return;
    Session restored(keyframe->config(), 1, {}, {keyframe->epoch()});
    for (const v1::LogEntry& entry : EntriesOf(*keyframe, {})) {
      try {
        restored.Apply(entry);
      } catch (const Refusal&) {
        // An operator's choice may name what only the config on air has.
        if (entry.message().has_snapshot()) throw;
      }
    }
    restored.Apply(TickEntry(restored.upcoming().step));
  }

  const Choose& choose_;
  int rate_ = OneOf({30, 7, 10, 24, 60});
  Session session_{Parse<v1::SessionConfig>(Config()), 1, {}};
  Session again_{*session_.config(), 1, {}};
  SavedLog log_{session_};
  std::unique_ptr<Session> heir_;  // restored at a chosen tick, and given every entry since
  Micros time_{0};
  int data_sent_ = 0;
  int data_seen_ = 0;
  GameDataCursor game_data_;
  RandomShowCounts counts_;
};

}  // namespace

RandomShowCounts RunRandomShow(const Choose& choose, int turns) {
  return RandomShow(choose).Run(turns);
}

}  // namespace camdirector
