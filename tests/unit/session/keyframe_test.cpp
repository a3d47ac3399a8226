#include "session/keyframe.h"

#include "support/stage.h"

namespace camdirector {
namespace {

/// A new session at the stage's keyframe. A refused entry throws.
std::unique_ptr<Session> Restored(const Stage& stage) {
  const v1::Keyframe keyframe = KeyframeOf(stage.session).value_or(v1::Keyframe());
  auto session =
      std::make_unique<Session>(keyframe.config(), 0, Limits(), Numbering{keyframe.epoch()});
  for (const v1::LogEntry& entry : EntriesOf(keyframe, {})) session->Apply(entry);
  return session;
}

TickOutput TickAt(Session& session, double seconds) {
  const Step step{.epoch = session.timeline().newest().number, .number = std::lround(seconds * 60)};
  return session.Apply(TickEntry(step)).value_or(TickOutput());
}

TEST(Keyframe, KeepsOneEpochWhoeverIsAwayOrLags) {
  Stage stage(OneCamera("follow = {}"));
  stage.Join(3, "role: ROLE_PUBLISHER");
  stage.Send("spawn { id: 9 }", 3);
  stage.Hold(1, At(0, 0, 0));
  stage.Send(SnapshotMessage(1, {{9, At(5, 0, 0)}}), 3);
  for (const double more : {3, 20}) {
    stage.Hold(more, At(1, 0, 0));
    stage.Log(LeaveEntry(Stage::kGame, true));
    const auto session = Restored(stage);
    EXPECT_EQ(session->timeline().newest().number, 1);
    EXPECT_TRUE(session->sender(Stage::kGame).away);
    const TickOutput tick = TickAt(*session, Seconds(stage.ticks.back().time).count());
    EXPECT_EQ(WorldView(*tick.world, tick.time, tick.time).actors().size(), 2);
  }
}

TEST(Keyframe, KeepsAPauseATakeAndTheSlotOfOneWhoIsDead) {
  Stage stage("[[cameras]]\nname = 'main'\nslots = 3\nfollow = {}", 3);
  stage.Play(1, [](double) { return std::map<EntityId, Pose>{{1, {}}, {2, {}}, {3, {}}}; });
  stage.Send("despawn { id: 1 }");
  stage.Operate("take { camera: 'main-3' }");
  stage.Play(1, [](double) { return std::map<EntityId, Pose>{{2, {}}, {3, {}}}; });
  stage.Send("pause {}");
  const auto session = Restored(stage);
  EXPECT_TRUE(session->timeline().newest().paused());
  const TickOutput tick = TickAt(*session, Seconds(stage.ticks.back().time).count());
  EXPECT_TRUE(tick.Find("main-1")->target_lost);
  EXPECT_EQ(tick.Find("main-2")->subject, 2);
  EXPECT_EQ(tick.Find("program")->subject, 3);
}

}  // namespace
}  // namespace camdirector
