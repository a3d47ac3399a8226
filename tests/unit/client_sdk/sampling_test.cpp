#include "session/encode.h"
#include "src/entity_track.h"
#include "src/pose_track.h"
#include "src/tick_clock.h"
#include "support/stage.h"

namespace camdirector::client {
namespace {

using namespace std::chrono_literals;
using Method = Sampled::Method;
using Poses = std::map<EntityId, camdirector::Pose>;

PoseTrack TrackOf(const Stage& stage, size_t first = 0, PoseTrack track = {}, uint64_t lag = 0) {
  for (size_t i = first; i < stage.ticks.size(); ++i) {
    v1::Frame frame;
    const TickOutput& tick = stage.ticks[i];
    EncodeFrame(tick, "main", *tick.Find("main"), camdirector::Axes::kUnity, frame);
    track.Add(frame, Axes::kUnity, lag);
  }
  return track;
}

Poses Driving(double t) { return {{1, At(10 * t, 0, 0)}}; }

/// Pixels from the centre of a frame 1920 wide.
std::pair<double, double> PixelOf(const Pose& pose, const Vec3& point) {
  const Directions camera = DirectionsOf(pose);
  const Vec3 offset = point - pose.position;
  const double scale = 960 / std::tan(HorizontalFov(pose.lens) * kRadiansPerDegree / 2) /
                       Dot(offset, camera.forward);
  return {Dot(offset, camera.right) * scale, Dot(offset, camera.up) * scale};
}

TEST(Sampling, SaysWhetherItInterpolatedExtrapolatedOrHeld) {
  Stage stage(OneCamera("follow = {}"));
  stage.Play(61.0 / 60, Driving);
  PoseTrack track = TrackOf(stage);
  for (const auto& [time, method, x] :
       {std::tuple(505ms, Method::kInterpolated, 5.05),
        std::tuple(1040ms, Method::kExtrapolated, 10.4), std::tuple(3000ms, Method::kHeld, 11.0),
        std::tuple(-50ms, Method::kHeld, 0.0)}) {
    const Sampled sample = track.AtTime(time);
    EXPECT_EQ(sample.method, method);
    EXPECT_NEAR(sample.pose.position.x, x, 1e-6);
    EXPECT_EQ(sample.margin, 1s - time);
  }
}

TEST(Sampling, NoPoseAt144HzLiesBetweenTwoShotsAndTheCutIsReportedOnce) {
  Stage stage(OneCamera("follow = {}"));
  stage.Play(0.5, Driving);
  stage.Play(0.5, [](double t) { return Driving(t + 100); });
  PoseTrack track = TrackOf(stage);
  int cuts = 0;
  for (int draw = 0; draw < 140; ++draw) {
    const GameTime time = TimeOfStep(draw, 144);
    const Sampled sample = track.AtTime(time);
    cuts += sample.cut ? 1 : 0;
    ASSERT_NEAR(sample.pose.position.x, Seconds(time).count() * 10 + (time >= 500ms ? 1000 : 0),
                1e-3);
  }
  EXPECT_EQ(cuts, 1);
}

TEST(Sampling, WithTheAnchorAClock50MsOffLeavesTheSubjectWithinAPixel) {
  const auto car = [](double t) { return At(60 * t, 0, 3 * std::sin(t)); };
  Stage stage(OneCamera("follow = { distance = 8, min_height = 1, height = 1 }"));
  for (int i = 0; i <= 60; ++i) stage.Send(SnapshotMessage(i * 0.05, {{1, car(i * 0.05)}}));
  PoseTrack track = TrackOf(stage);
  double worst_without = 0;
  for (int draw = 144; draw < 288; ++draw) {
    const glm::dvec3 drawn = car(draw / 144.0).position;
    Sampled sample = track.AtTime(TimeOfStep(draw, 144) + 50ms);
    worst_without = std::max(worst_without, -PixelOf(sample.pose, {drawn.x, 0, drawn.z}).first);
    Reanchor(sample, {drawn.x, 0, drawn.z});
    const auto [x, y] = PixelOf(sample.pose, {drawn.x, 0, drawn.z});
    ASSERT_LT(std::hypot(x, y), 1);
  }
  EXPECT_GT(worst_without, 300);
}

TEST(Sampling, FollowsAnOriginShiftBetweenTwoTicks) {
  Stage stage(OneCamera("follow = {}"));
  stage.Play(0.5, Driving);
  stage.Send("shift_origin { time_us: 490000 offset { x: -20 } }");
  stage.Play(0.5, [](double t) { return Driving(t - 2); });
  PoseTrack track = TrackOf(stage);
  EXPECT_NEAR(track.AtTime(489ms).pose.position.x, 4.89, 1e-6);
  EXPECT_NEAR(track.AtTime(491ms).pose.position.x, 4.91 - 20, 1e-6);
}

TEST(Sampling, StaysInTheOldEpochUntilTheClientsClockJumpsToo) {
  Stage stage(OneCamera("follow = {}"));
  for (const double time : {50.0, 51.0, 0.0, 0.1}) stage.Send(SnapshotMessage(time, Driving(time)));
  PoseTrack track = TrackOf(stage);
  EXPECT_EQ(track.AtTime(50'950ms).epoch, 1U);
  EXPECT_EQ(track.AtTime(50ms).epoch, 2U);
}

TEST(Sampling, AMouseTurnShowsAtOnceAndOnlyOnce) {
  Stage stage(OneCamera("orbit = {}"));
  stage.Hold(0.5, At(0, 0, 0));
  PoseTrack track = TrackOf(stage);
  track.AddTurn(7, 40, 80);
  const Vec3 predicted = track.AtTime(400ms).pose.position;
  stage.Operate("steer { camera: 'main' turn_yaw: 40 turn_pitch: 80 number: 7 }");
  stage.Hold(0.5, At(0, 0, 0));
  EXPECT_THAT(predicted, IsNear(stage.pose().position, 1e-6));
  track = TrackOf(stage, 30, track);
  for (const GameTime time : {400ms, 490ms, 600ms}) {
    EXPECT_THAT(track.AtTime(time).pose.position, IsNear(predicted, 1e-6));
  }
}

TEST(Sampling, ATurnOutlastsItsEchoForAsLongAsPlayLags) {
  Stage stage(OneCamera("orbit = {}"));
  stage.Hold(0.5, At(0, 0, 0));
  PoseTrack track = TrackOf(stage);
  track.AddTurn(7, 40, 0);
  stage.Operate("steer { camera: 'main' turn_yaw: 40 number: 7 }");
  stage.Hold(3, At(0, 0, 0));
  track = TrackOf(stage, 30, track, Cadence{60, 30}.lag());
  EXPECT_THAT(track.AtTime(400ms).pose.position, IsNear(stage.pose().position, 1e-6));
}

TEST(Sampling, AdvancesByTickWhileTheGameIsPaused) {
  Stage stage(OneCamera("fly = {}"));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Send("pause {}");
  stage.Operate("steer { camera: 'main' move_y: 1 }");
  stage.Idle(12);
  PoseTrack track = TrackOf(stage);
  EXPECT_TRUE(track.StandsStillAt(100ms));
  EXPECT_FALSE(track.StandsStillAt(50ms));
  EXPECT_EQ(track.still_since(), 5U);
  EXPECT_NEAR(track.AtTick(8.5, 60).pose.position.y, 3.5 / 6, 1e-9);
}

TEST(Sampling, TheOwnClockRunsSmoothlyJustBehindJitteryFrames) {
  TickClock clock;
  double last = 0;
  for (int tick = 0; tick < 600; ++tick) {
    const auto sent = TickClock::Time(1000s + TimeOfStep(tick, 60));
    clock.Observe(tick, 60, sent + (tick % 7) * 2ms);
    const double read = clock.Read(sent + 16ms);
    if (tick > 60) {
      ASSERT_NEAR(read - last, 1, 0.051);
      ASSERT_NEAR(read, tick - 1.5, 1.0);
    }
    last = read;
  }
}

TEST(Sampling, KeepsEntitiesForAsLongAsPlayLags) {
  EntityTrack track;
  v1::EntityChanges changes;
  changes.add_described()->set_id(5);
  track.Add(changes);
  for (int tick = 0; tick < 1000; ++tick) {
    v1::EntityFrame frame;
    frame.set_tick(tick);
    frame.add_ids(5);
    frame.add_stretches(0);
    for (const int part : {tick, 0, 0}) frame.add_positions(part);
    for (const float part : {0.F, 0.F, 0.F, 1.F}) frame.add_rotations(part);
    track.Add(frame, Cadence{240, 48}.lag());
  }
  EXPECT_EQ(track.At({.exact_tick = 600.5}).at(0).position.x, 600.5);
}

TEST(Sampling, LeavesOutAnEntityFrameWhosePoseWasLost) {
  EntityTrack track;
  v1::EntityChanges changes;
  changes.add_described()->set_id(5);
  track.Add(changes);
  for (const auto& [tick, x, last_pose] : {std::tuple(0, 0, 0), {1, 50, 0}, {4, 8, 0}, {5, 9, 4}}) {
    v1::EntityFrame frame;
    frame.set_tick(tick);
    frame.add_ids(5);
    frame.add_stretches(0);
    for (const int part : {x, 0, 0}) frame.add_positions(part);
    for (const float part : {0.F, 0.F, 0.F, 1.F}) frame.add_rotations(part);
    track.DropLastUnlessAt(last_pose);
    track.Add(frame);
  }
  EXPECT_EQ(track.At({.exact_tick = 1}).at(0).position.x, 2);
}

TEST(Sampling, InterpolatesEntitiesButNotAcrossATeleport) {
  EntityTrack track;
  v1::EntityChanges changes;
  changes.add_described()->set_id(5);
  track.Add(changes);
  for (const auto& [tick, x, stretch] : {std::tuple(0, 0, 0), {1, 4, 0}, {2, 900, 1}}) {
    v1::EntityFrame frame;
    frame.set_tick(tick);
    frame.add_ids(5);
    frame.add_stretches(stretch);
    for (const int part : {x, 0, 0}) frame.add_positions(part);
    for (const float part : {0.F, 0.F, 0.F, 1.F}) frame.add_rotations(part);
    track.Add(frame);
  }
  EXPECT_EQ(track.At({.exact_tick = 0.25}).at(0).position.x, 1);
  EXPECT_EQ(track.At({.exact_tick = 1.5}).at(0).position.x, 4);
  EXPECT_EQ(track.At({.exact_tick = 2.5}).at(0).position.x, 900);
}

}  // namespace
}  // namespace camdirector::client
