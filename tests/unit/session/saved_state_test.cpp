#include "session/saved_state.h"

#include <gmock/gmock.h>

#include "math/state_archive.h"
#include "support/saved_log.h"
#include "support/stage.h"

namespace camdirector {
namespace {

/// Every rig and stage, among the wall of `BusyShow`.
std::string EveryCamera() {
  std::vector<std::string> tables = TargetRigs();
  tables.insert(
      tables.end(),
      {"fly = {}", "tripod = { position = [0, 4, -9], look_at = [0, 0, 0] }",
       "path = { relative = true, loop = true, keys = [{ time = 0, position = [0, 3, 0], look_at = "
       "[9, 0, 9] }, "
       "{ time = 3, position = [5, 3, 0], look_at = [0, 0, 9] }] }",
       "chase = {}\nup = 'subject'\nheading = 'travel'",
       "shoulder = {}\nshake = { amplitude = 1, impulses = [{ amplitude = 2, half_life = 2 }] }",
       "follow = {}\nframing = { foresight = 1, subject_size = 0.3 }",
       "tripod.position = [3, 4, -9]\nframing = { foresight = 1, subject_size = 0.3 }",
       "group = {}\nframing.foresight = 1\nwalls.mode = 'escort'",
       "group = {}\nconfine = { min = [-9, 0, -9], max = [9, 9, 9], keep = 'camera' }"});
  std::string toml;
  for (size_t i = 0; i < tables.size(); ++i)
    toml += fmt::format("[[cameras]]\nname = 'c{}'\ntargets.tags = ['hero']\n{}\n", i, tables[i]);
  return toml;
}

const std::string kDirectors = R"(
  [[outputs]]
  name = "program"
  director.eyes_share = 0.3
  replays = [{ kind = "kill", before = 0.5, after = 0.2, speed = 0.5 }]
  [[outputs]]
  name = "inset"
  director.complements = "program"
)";

/// Three players who kill, die, teleport and are tracked badly, while an operator steers.
class BusyShow {
 public:
  explicit BusyShow(const std::string& toml)
      : stage("tick_rate = 20\ndelay = 3\nreplay_window = 1\n" + toml, 3) {
    stage.Send("set_level { vertices: [-30, -1, 7, 30, -1, 7, 0, 30, 7] triangles: [0, 1, 2] }");
  }

  /// Plays for 0.4 s, and returns the entries of the log that that added.
  std::span<const v1::LogEntry> Play() {
    const size_t first = logged_;
    const int turn = turn_++;
    if (turn % 7 == 3) stage.Send("event { kind: 'kill' subject: 2 object: 1 importance: 1 }");
    if (turn % 11 == 5) stage.Send("despawn { id: 1 }");
    if (turn % 11 == 6) stage.Send("spawn { id: 1 name: 'hero1' tags: 'hero' }");
    for (const v1::CameraConfig& camera : stage.session.config()->cameras()) {
      if (turn % 5 == 0)
        stage.Operate(fmt::format(
            "steer {{ camera: '{}' look_x: 0.4 look_y: 0.1 move_z: 1 zoom: 0.3 }}", camera.name()));
    }
    stage.Play(0.4, [&](double time) {
      const double noise = static_cast<double>(random_() % 100) / 500;
      const double jump = random_() % 90 == 0 ? 40 : 0;
      std::map<EntityId, Pose> poses{
          {2, At(6 * std::cos(time) + 25 * std::floor(time / 4.1), 0, 6 * std::sin(time))},
          {3, At(3 + jump, 0, 2 + noise)}};
      if (turn % 11 != 5) poses[1] = At(5 * std::sin(time / 2), 0, 4 * std::cos(time));
      return poses;
    });
    for (; logged_ < stage.log.size(); ++logged_) log.Add(stage.log[logged_]);
    return std::span(stage.log).subspan(first);
  }

  Stage stage;
  SavedLog log{stage.session};

 private:
  std::mt19937 random_{5};
  int turn_ = 0;
  size_t logged_ = 0;
};

void ExpectHandOversToChangeNothing(const std::string& toml) {
  BusyShow show(toml);
  std::mt19937 random(1);
  std::unique_ptr<Session> heir;
  for (int turn = 0; turn < 45; ++turn) {
    for (const v1::LogEntry& entry : show.Play()) {
      const std::optional<TickOutput> tick = heir ? heir->Apply(entry) : std::nullopt;
      if (tick) {
        ASSERT_EQ(DifferenceOf(show.stage.ticks.at(tick->tick), *tick), "") << tick->tick;
      }
    }
    if (random() % 3 == 0) heir = show.log.Restore();
    show.log.Save();
  }
  EXPECT_GE(show.log.restored_from_keyframes, 5);
}

TEST(SavedState, EveryRigAndStageGoesOnToTheBit) { ExpectHandOversToChangeNothing(EveryCamera()); }

TEST(SavedState, DirectorsGoOnToTheBitInTheMidstOfARoundOrAReplay) {
  ExpectHandOversToChangeNothing(kDirectors + OneCamera("follow = {}"));
}

TEST(SavedState, ThatOfAnotherVersionIsRefused) {
  BusyShow show(OneCamera("follow = {}"));
  for (int turn = 0; turn < 9; ++turn) show.Play();
  show.log.Save();
  const auto age = [](v1::LogEntry& entry) { entry.mutable_saved_show()->set_version(1); };
  EXPECT_THAT(ErrorOf([&] { show.log.Restore(age); }), testing::HasSubstr("another version"));
}

/// `render` reads these two from any file. It is the sanitisers that would fail this.
TEST(SavedState, ChangedBytesOfTheGameOrTheCamerasAreRefusedOrDoNoHarm) {
  BusyShow show(EveryCamera());
  for (int turn = 0; turn < 17; ++turn) {
    show.Play();
    show.log.Save();
  }
  show.Play();
  std::mt19937 random(1);
  int refused = 0;
  constexpr int kTries = 60;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    try {
      show.log.Restore([&](v1::LogEntry& entry) {
        if (entry.has_saved_show()) entry.mutable_saved_show()->clear_outputs();
        if (entry.has_saved_show() == (attempt % 2 == 0)) return;
        std::string& bytes = entry.has_saved_show() ? *entry.mutable_saved_show()->mutable_cameras()
                                                    : *entry.mutable_saved_game()->mutable_state();
        for (size_t i = 0; i <= bytes.size() / 1000; ++i)
          bytes[random() % bytes.size()] = static_cast<char>(random());
      });
    } catch (const BadState&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 5);
  EXPECT_LT(refused, kTries - 5);
}

}  // namespace
}  // namespace camdirector
