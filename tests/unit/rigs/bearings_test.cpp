#include <glm/ext/quaternion_trigonometric.hpp>
#include <numbers>
#include <random>

#include "support/properties.h"
#include "support/scenery.h"

namespace camdirector {
namespace {

using PosePath = std::function<Pose(double seconds)>;

Quat About(const Vec3& axis, double radians) {
  return glm::angleAxis(radians, glm::normalize(axis));
}

/// A second of level road, and then round and round a vertical loop of 12 m at 24 m/s.
Pose Looping(double t) {
  const double angle = 2 * std::max(0.0, t - 1);
  return {{0, 12 - 12 * std::cos(angle), 12 * std::sin(angle) + 24 * std::min(0.0, t - 1)},
          About(kRight, -angle)};
}

/// Over the top of a planet of 30 m, and on round it.
Pose OnPlanet(double t) {
  const Quat turned = About(kRight, t * 0.6);
  return {turned * kUp * 30.0, turned};
}

/// The angle on screen from the picture's up to a direction, in degrees.
double Tilt(const Shot& shot, const Vec3& direction) {
  const Vec3 seen = glm::conjugate(shot.pose.rotation) * direction;
  return std::abs(glm::degrees(std::atan2(seen.x, seen.y)));
}

double NumberIn(std::mt19937& random, double low, double high) {
  return std::uniform_real_distribution(low, high)(random);
}

Vec3 AnyDirection(std::mt19937& random) {
  return RotationOf({NumberIn(random, 0, 360), NumberIn(random, -90, 90)}) * kForward;
}

/// Flies forward while it rolls, pitches and yaws, at rates that change.
std::vector<Pose> AnyFlight(std::mt19937& random, int ticks) {
  std::vector<Pose> poses{
      {AnyDirection(random) * 5.0, About(AnyDirection(random), NumberIn(random, 0, 6))}};
  const Vec3 first = AnyDirection(random) * 2.0;
  const Vec3 last = AnyDirection(random) * 2.0;
  const double speed = NumberIn(random, 2, 30);
  for (int i = 1; i < ticks; ++i) {
    const Vec3 spin = first + (last - first) * (1.0 * i / ticks);
    const Pose& before = poses.back();
    poses.push_back({before.position + before.rotation * kForward * (speed / 60),
                     glm::normalize(before.rotation * About(spin, glm::length(spin) / 60))});
  }
  return poses;
}

v1::ClientMessage Turned(v1::ClientMessage level, const Quat& turn) {
  auto& numbers = *level.mutable_set_level()->mutable_vertices();
  for (int i = 0; i < numbers.size(); i += 3) {
    const Vec3 vertex = turn * Vec3(numbers[i], numbers[i + 1], numbers[i + 2]);
    for (int axis = 0; axis < 3; ++axis) numbers[i + axis] = vertex[axis];
  }
  return level;
}

/// Films a flight, with a wingman, in a match that is turned as a whole. `{0}` in the keys is a
/// place.
std::vector<Picture> Film(const std::string& keys, const std::vector<Pose>& flight,
                          const Quat& turn, const v1::ClientMessage* level = nullptr) {
  const Vec3 place = turn * Vec3(70, 20, -50);
  std::string camera = "up = 'subject'\n" + keys;
  if (const size_t at = camera.find("{0}"); at != std::string::npos)
    camera.replace(at, 3, fmt::format("[{}, {}, {}]", place.x, place.y, place.z));
  Stage stage("delay = 0.3\n" + OneCamera(camera), 2);
  stage.Send("spawn { id: 1 tags: 'hero' height: 2 origin_share: 0.5 }");
  if (level != nullptr) stage.Send(Turned(*level, turn));
  stage.Play(static_cast<double>(flight.size()) / 60, [&](double t) {
    const Pose& pose = flight[std::lround(t * 60)];
    return std::map<EntityId, Pose>{
        {1, {turn * pose.position, turn * pose.rotation}},
        {2, {turn * (pose.position + pose.rotation * Vec3(6, 0, 2)), turn * pose.rotation}}};
  });
  return stage.Pictures();
}

void AssertSamePictures(const std::vector<Picture>& plain, const std::vector<Picture>& turned,
                        const Quat& turn, double metres, double degrees) {
  RC_ASSERT(plain.size() > 20U);
  for (size_t i = 0; i < plain.size(); ++i) {
    RC_ASSERT(glm::distance(turn * plain[i].shot.pose.position, turned[i].shot.pose.position) <
              metres);
    RC_ASSERT(DegreesBetween(turn * plain[i].shot.pose.rotation, turned[i].shot.pose.rotation) <
              degrees);
    RC_ASSERT(std::abs(plain[i].shot.lens.fov - turned[i].shot.lens.fov) < degrees);
    RC_ASSERT(plain[i].cut == turned[i].cut);
  }
}

TEST(SubjectsUp, GivesTheSamePictureWhenTheWholeMatchIsTurned) {
  const std::vector<std::string> rigs{
      "chase = {}",
      "chase.target_lag = 0.2",
      "follow = {}",
      "follow.use_heading = true",
      "orbit.recentre_after = 0",
      "shoulder = {}",
      "first_person.aim_half_life = 0.1",
      "group = {}",
      "duel = {}",
      "tripod.position = {0}",
      "heading = 'travel'\nchase = {}",
      "orbit = {}\nframing = { foresight = 0.3, offset = [0, 1, 0] }",
      "group = {}\nframing.foresight = 0.3",
      "chase = {}\nframing = { screen = [0.3, -0.2], lead = 0.3, dead_zone = [0.1, 0.1], half_life "
      "= 0.2, subject_size = 0.3 }",
      "shoulder = {}\nshake.amplitude = 1\nlens.roll = 10"};
  EXPECT_TRUE(HoldsWhenSeeded([&] {
    std::mt19937 random(*rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()));
    const std::string& keys = rigs[random() % rigs.size()];
    RC_LOG() << keys;
    const std::vector<Pose> flight = AnyFlight(random, 60);
    const Quat turn = About(AnyDirection(random), NumberIn(random, 0, 6));
    AssertSamePictures(Film(keys, flight, kIdentity), Film(keys, flight, turn), turn, 1e-3, 0.01);
  }));
}

TEST(SubjectsUp, WallsHoldTheCameraInTheSamePlaceWhenTheWholeMatchIsTurned) {
  const v1::ClientMessage level =
      LevelOf({{{-20, -5, -3}, {20, 30, -2}}, {{-20, 2.5, -2}, {20, 3, 30}}});
  std::vector<Pose> walk;
  for (int i = 0; i < 60; ++i) walk.push_back(At(0.02 * i, 1, 0.03 * i));
  const std::vector<Picture> plain = Film("orbit.distance = 8", walk, kIdentity, &level);
  ASSERT_GT(plain.back().shot.pose.position.z, -2);
  EXPECT_TRUE(HoldsWhenSeeded([&] {
    std::mt19937 random(*rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()));
    const Quat turn = About(AnyDirection(random), NumberIn(random, 0, 6));
    AssertSamePictures(plain, Film("orbit.distance = 8", walk, turn, &level), turn, 0.01, 0.1);
  }));
}

/// Plays a path, with or without its rotations.
void Drive(Stage& stage, double seconds, const PosePath& path, bool rotations) {
  for (int i = 0; i < seconds * 60; ++i) {
    const double time = InSeconds(TimeOfStep(i, 60));
    v1::ClientMessage message = SnapshotMessage(time, {{1, path(time)}});
    if (!rotations) message.mutable_snapshot()->clear_rotations();
    stage.Send(message);
  }
}

TEST(SubjectsUp, EveryArmKeepsItsSubjectUprightRoundALoopAndAPlanetWithOrWithoutRotations) {
  for (const char* rig : {"chase = {}", "follow = { distance = 5, height = 2, min_height = 0 }",
                          "orbit = {}", "shoulder = {}", "orbit = {}\nframing.foresight = 2"}) {
    for (const PosePath& path : {PosePath(Looping), PosePath(OnPlanet)}) {
      for (const bool rotations : {true, false}) {
        SCOPED_TRACE(
            fmt::format("{}, from height {}, rotations {}", rig, path(0).position.y, rotations));
        Stage stage("delay = 2\n" + OneCamera(std::string("up = 'subject'\n") + rig));
        Drive(stage, 8, path, rotations);
        EXPECT_EQ(stage.Cuts(), 0);
        EXPECT_LT(stage.LargestTurn() * 60, 180);
        for (const TickOutput& tick : stage.ticks) {
          const Pose subject = path(InSeconds(tick.time));
          const Shot& shot = tick.Find("main")->shot;
          const Vec3 up = subject.rotation * kUp;
          ASSERT_LT(Tilt(shot, up), 2) << InSeconds(tick.time);
          ASSERT_LT(ShareHolding(shot, subject.position + up * 0.9), 1) << InSeconds(tick.time);
          ASSERT_GT(glm::dot(shot.pose.position - subject.position, up), -0.5)
              << InSeconds(tick.time);
        }
      }
    }
  }
}

TEST(SubjectsUp, ASubjectThatFlipsInOneTickTurnsTheCameraSmoothly) {
  Stage stage(OneCamera("up = 'subject'\nchase = {}"));
  stage.Play(3, Moving([](double t) {
               return Pose{{0, 0, t}, About(kForward, t < 1 ? 0 : std::numbers::pi)};
             }));
  EXPECT_LT(stage.LargestTurn(), 20);
  EXPECT_LT(Tilt(stage.last().shot, -kUp), 0.1);
}

TEST(SubjectsUp, ABlendToAndFromALoopingCameraHasNoJump) {
  for (int start = 10; start < 42; start += 3) {
    for (const bool back : {false, true}) {
      Stage stage(OneCamera("up = 'subject'\nchase = {}") +
                  "\n[[cameras]]\nname = 'side'\nfollow = { yaw = 80, distance = 30 "
                  "}\n[[blends]]\nduration = 1");
      if (back) stage.Operate("take { camera: 'side' }");
      stage.Play(start / 10.0, Moving(Looping));
      const size_t first = stage.ticks.size();
      stage.Operate(back ? "take { camera: 'main' }" : "take { camera: 'side' }");
      stage.Play(1.2, Moving(Looping));
      const std::vector<Picture> pictures = stage.Pictures("program");
      ASSERT_LT(pictures[first + 30].blend_share, 1);
      for (size_t i = first; i < pictures.size(); ++i) {
        ASSERT_LT(
            DegreesBetween(pictures[i - 1].shot.pose.rotation, pictures[i].shot.pose.rotation), 9)
            << start << " " << back;
        ASSERT_LT(ShareHolding(pictures[i].shot, Looping(InSeconds(stage.ticks[i].time)).position),
                  1);
      }
    }
  }
}

TEST(SubjectsUp, AConfiningBoxStaysAlongTheWorldsAxes) {
  Stage stage(OneCamera(
      "up = 'subject'\nchase = {}\nconfine = { min = [-99, -99, -99], max = [99, 15, 99] }"));
  stage.Play(4, Moving(Looping));
  double highest = 0;
  for (const Picture& picture : stage.Pictures())
    highest = std::max(highest, picture.shot.pose.position.y);
  EXPECT_NEAR(highest, 15, 1e-6);
}

TEST(TravelHeading, GivesTheSamePictureHoweverTheSubjectTumbles) {
  const auto place = [](double t) { return Vec3(20 * std::sin(t / 2), 0.5, 20 * t); };
  for (const std::string& rig : kSingleTargetRigs) {
    for (const char* up : {"world", "subject"}) {
      const std::string config =
          OneCamera(fmt::format("heading = 'travel'\nup = '{}'\n{}", up, rig));
      Stage steady(config);
      Stage tumbling(config);
      steady.Play(2, Moving([&](double t) { return Pose{place(t)}; }));
      tumbling.Play(2,
                    Moving([&](double t) { return Pose{place(t), About({1, 0.3, 0.5}, 9 * t)}; }));
      EXPECT_THAT(tumbling.pose().position, IsNear(steady.pose().position, 1e-9)) << rig;
      EXPECT_LT(DegreesBetween(tumbling.pose().rotation, steady.pose().rotation), 1e-6) << rig;
    }
  }
}

TEST(TravelHeading, FollowsTheWayThatTheSubjectMovesAndGoesRoundTheSideWhenItTurnsBack) {
  for (const char* up : {"world", "subject"}) {
    Stage stage(OneCamera(fmt::format("heading = 'travel'\nup = '{}'\nchase = {{}}", up)));
    const auto there_and_back = Moving([](double t) { return At(6 * std::min(t, 6 - t), 0, 0); });
    stage.Play(3, there_and_back);
    EXPECT_NEAR(YawOf(stage.pose()), 90, 0.1);
    stage.Play(3, there_and_back);
    EXPECT_NEAR(YawOf(stage.pose()), -90, 0.1);
    for (const Picture& picture : stage.Pictures())
      ASSERT_NEAR(picture.shot.pose.position.y, 2, 1e-6);
  }
}

TEST(YawLimits, HoldEverySteeredRigAgainstSticksTurnsAndHeadings) {
  for (const char* rig : {"follow = {", "orbit = {", "fly = {",
                          "tripod = { position = [0, 0, 0], look_at = [0, 0, -9], "}) {
    SCOPED_TRACE(rig);
    Stage stage(OneCamera(std::string(rig) + "min_yaw = 150, max_yaw = 230 }"));
    const auto after = [&](const std::string& steering, int times) {
      for (int i = 0; i < 20; ++i) {
        if (i < times) stage.Operate("steer { camera: 'main' " + steering + " }");
        stage.Hold(0.2, At(0, 0, 9));
        EXPECT_LE(std::abs(ShortTurn(190, YawOf(stage.pose()))), 40 + 1e-6);
      }
      return 190 + ShortTurn(190, YawOf(stage.pose()));
    };
    EXPECT_NEAR(after("look_x: 1", 20), 230, 0.1);
    EXPECT_NEAR(after("turn_yaw: -10", 1), 220, 0.1) << "steering against a limit must not pile up";
    EXPECT_NEAR(after("turn_yaw: -350", 1), 150, 0.1);
    EXPECT_NEAR(after("yaw: -160", 1), 200, 0.1);
    EXPECT_NEAR(after("yaw: -60", 1), 230, 0.1);
    EXPECT_FALSE(stage.last().shot.turn_range);
  }
  EXPECT_THAT(ErrorOf([] { Stage(OneCamera("orbit.min_yaw = 0")); }),
              HasSubstr("both min_yaw and max_yaw"));
  EXPECT_THAT(ErrorOf([] { Stage(OneCamera("fly = { min_yaw = 9, max_yaw = 0 }")); }),
              HasSubstr("is above max_yaw"));
}

}  // namespace
}  // namespace camdirector
