#include "support/direction.h"

namespace camdirector {
namespace {

using namespace std::chrono_literals;

const std::string kCued =
    "replay_window = 6\n" + OneCamera("slots = 2\nfirst_person.offset = [0, 0, 0]");

/// Each hero is at x = 10 t, and at z = its id. Hero 2 comes at 2 s.
Poses Arriving(double t) {
  Poses poses{{1, At(10 * t, 0, 1)}};
  if (t >= 2) poses[2] = At(10 * t, 0, 2);
  return poses;
}

class CueTest : public testing::Test {
 protected:
  CueTest() {
    stage.Operate("take { output: 'preview' camera: 'main-1' }");
    stage.Play(4, Arriving);
  }

  void Order(const std::string& command, double seconds = 1.0 / 60) {
    if (!command.empty()) stage.Operate(command);
    stage.Play(seconds, Arriving);
  }
  std::string RefusalOf(const std::string& command) {
    return ErrorOf([&] { stage.Operate(command); });
  }
  const v1::SessionInfo& desk() const { return *stage.ticks.back().desk; }
  const ReplayClock* ReplayOn(const std::string& output) const {
    return stage.ticks.back().ReplayOn(output);
  }
  Vec3 PlaceOn(const std::string& output) const { return stage.last(output).shot.pose.position; }

  Stage stage{kCued, 2};
};

TEST_F(CueTest, WhatIsOnPreviewAirsOnceByPlayOrByCut) {
  for (const std::string command : {"play_cue {}", "take {}"}) {
    Order("cue { from_us: 2500000 to_us: 3000000 subject_name: 'hero2' speed: 0.5 }", 0.1);
    EXPECT_THAT(PlaceOn("preview"), IsNear(Vec3(25, 0, 2), 1e-6));
    EXPECT_EQ(desk().cue().subject(), 2U);
    Order(command);
    EXPECT_THAT(PlaceOn("program"), IsNear(Vec3(25, 0, 2), 1e-6));
    EXPECT_EQ(ReplayOn("program")->to, 3s);
    EXPECT_EQ(ReplayOn("program")->speed, 0.5);
    EXPECT_EQ(ReplayOn("preview"), nullptr);
    EXPECT_FALSE(desk().has_cue());
    EXPECT_THAT(RefusalOf("play_cue {}"), HasSubstr("nothing is cued"));
  }
}

TEST_F(CueTest, OutlastsACheckAndTheReplayWindow) {
  Order("cue { from_us: 1000000 to_us: 1500000 }");
  Order("play_cue { output: 'preview' }", 0.3);
  EXPECT_EQ(ReplayOn("preview")->speed, 1);
  for (int second = 0; second < 12; ++second) {
    Order("", 1);
    stage.session.NoteAired(stage.ticks.back());
    stage.session.Forget();
  }
  EXPECT_EQ(ReplayOn("preview")->speed, 0);
  Order("play_cue {}");
  EXPECT_THAT(PlaceOn("program"), IsNear(Vec3(10, 0, 1), 1e-6));
}

TEST_F(CueTest, ASlotTakenOnPreviewChangesWhomItShowsAndItsNumber) {
  Order("cue { from_us: 2500000 subject: 1 }");
  const uint32_t seen = desk().cue_number();
  Order("play_cue { output: 'preview' }");
  Order("take { output: 'preview' camera: 'main-2' }");
  EXPECT_THAT(RefusalOf(fmt::format("play_cue {{ number: {} }}", seen)), HasSubstr("changed"));
  Order(fmt::format("play_cue {{ number: {} }}", desk().cue_number()));
  EXPECT_THAT(PlaceOn("program"), IsNear(Vec3(25, 0, 2), 1e-6));
}

TEST_F(CueTest, StartsWhereItsSubjectAppears) {
  Order("cue { from_us: 1000000 to_us: 3000000 subject: 2 }");
  EXPECT_EQ(desk().cue().from_us(), 2'000'000);
  EXPECT_THAT(PlaceOn("preview"), IsNear(Vec3(20, 0, 2), 1e-6));
}

TEST_F(CueTest, OneThatIsRefusedLeavesTheLast) {
  Order("cue { from_us: 1000000 }");
  EXPECT_THAT(RefusalOf("cue { back: 1 subject_name: 'zed' }"), HasSubstr("nobody named \"zed\""));
  EXPECT_THAT(RefusalOf("cue { back: 1 speed: 0 }"), HasSubstr("0.1 to 2"));
  EXPECT_THAT(RefusalOf("cue { back: 1 output: 'none' }"), HasSubstr("no output"));
  EXPECT_THAT(RefusalOf("play_cue { speed: nan }"), HasSubstr("0.1 to 2"));
  Order("");
  EXPECT_EQ(desk().cue().from_us(), 1'000'000);
}

TEST_F(CueTest, EndsWithAStopOnPreviewOrItsEpoch) {
  Order("cue { back: 1 }");
  Order("stop_replay { output: 'preview' }");
  EXPECT_FALSE(desk().has_cue());
  Order("cue { back: 1 }");
  stage.Send("start_epoch {}");
  Order("", 0.2);
  EXPECT_FALSE(desk().has_cue());
  EXPECT_EQ(ReplayOn("preview"), nullptr);
}

TEST(DirectedCue, AirsFromThePlaceOnPreviewThoughProgramHasBeenTaken) {
  Stage stage(Directed(), 4);
  stage.Play(10, TwoFights);
  stage.Operate("cue { from_us: 2000000 to_us: 6000000 subject: 3 speed: 0.5 }");
  stage.Operate("take { camera: 'main-1' }");
  stage.Play(1, TwoFights);
  const Vec3 previewed = stage.last("preview").shot.pose.position;
  stage.Operate("play_cue {}");
  stage.Play(0.05, TwoFights);
  EXPECT_EQ(stage.last("program").shot.pose.position, previewed);
}

}  // namespace
}  // namespace camdirector
