#include "support/scenery.h"

namespace camdirector {
namespace {

std::string Seeing(const std::string& rig, double foresight) {
  return fmt::format("delay = 5\n{}\nframing.safe_area = 0.6\nframing.foresight = {}",
                     OneCamera(rig), foresight);
}

const std::string kFarTripod = "tripod.position = [0, 15, -50]\nlens.fov = 16";

/// At rest, then 40 m to the right at 20 m/s from 3 s on, then at rest.
Pose Pass(double t) { return At(20 * std::clamp(t - 3, 0.0, 2.0), 0, 0); }

double Roughness(const std::vector<Picture>& pictures, const std::function<Vec3(const Shot&)>& of) {
  double sum = 0;
  for (size_t i = 2; i < pictures.size(); ++i) {
    const Vec3 bend =
        of(pictures[i].shot) - 2.0 * of(pictures[i - 1].shot) + of(pictures[i - 2].shot);
    sum += glm::dot(bend, bend);
  }
  return std::sqrt(sum);
}

Vec3 PlaceOf(const Shot& shot) { return shot.pose.position; }
Vec3 AimOf(const Shot& shot) { return shot.pose.rotation * kForward; }

std::vector<Picture> Film(const std::string& config, const Stage::Script& script, int heroes = 1,
                          const std::vector<Solid>& walls = {}) {
  Stage stage(config, heroes);
  stage.Send(LevelOf(walls));
  stage.Play(8, script);
  stage.Send("end {}");
  EXPECT_EQ(stage.ticks.size(), 480U);
  return stage.Pictures();
}

TEST(Foresight, ATripodStartsItsPanBeforeThePassAndIsFarCalmer) {
  const auto planned = Film(Seeing(kFarTripod, 3), Moving(Pass));
  EXPECT_GT(YawOf(planned[180].shot.pose) - YawOf(planned[165].shot.pose), 1);
  EXPECT_LT(Roughness(planned, AimOf),
            Roughness(Film(Seeing(kFarTripod, 0), Moving(Pass)), AimOf) / 3);
  for (size_t i = 0; i < planned.size(); ++i) {
    ASSERT_LE(ShareHolding(planned[i].shot, Pass(static_cast<double>(i) / 60).position), 0.6);
  }
}

TEST(Foresight, AFollowCameraEasesIntoASuddenStartAndStop) {
  const auto planned = Film(Seeing("follow = {}", 3), Moving(Pass));
  EXPECT_LT(Roughness(planned, PlaceOf),
            Roughness(Film(Seeing("follow = {}", 0), Moving(Pass)), PlaceOf) / 4);
  EXPECT_EQ(std::ranges::count_if(planned, &Picture::out_of_frame), 0);
}

TEST(Foresight, AGroupWidensBeforeItSplits) {
  const auto splitting = [](double t) {
    return std::map<EntityId, Pose>{{1, Pass(t)}, {2, {-Pass(t).position}}};
  };
  const auto planned = Film(Seeing("group = {}", 3), splitting, 2);
  EXPECT_GT(planned[180].shot.lens.ortho_size, 1.5 * planned[30].shot.lens.ortho_size);
  EXPECT_LT(Roughness(planned, PlaceOf),
            Roughness(Film(Seeing("group = {}", 0), splitting, 2), PlaceOf) / 3);
  EXPECT_EQ(std::ranges::count_if(planned, &Picture::out_of_frame), 0);
}

TEST(Foresight, AZoomStartsBeforeItsSubjectRunsOff) {
  const auto planned =
      Film(Seeing("tripod.position = [-10, 0, 0]\nframing.subject_size = 0.2", 3), Moving(Pass));
  EXPECT_LT(planned[180].shot.lens.fov, planned[150].shot.lens.fov * 0.9);
  EXPECT_NEAR(OnScreen(planned.back().shot, {40, 1.8, 0}).y / 2, 0.2, 0.07);
}

TEST(Foresight, ACameraEasesInBeforeAWallThatWouldPushItIn) {
  const auto largest_pull = [](double foresight) {
    const auto pictures =
        Film(Seeing("follow = { height = 2, min_height = 0 }", foresight),
             Moving([](double t) { return At(4 * t, 0, 0); }), 1, {{{16, -1, -5}, {24, 9, -4}}});
    double largest = 0;
    for (size_t i = 1; i < pictures.size(); ++i)
      largest = std::max(largest,
                         pictures[i].shot.pose.position.z - pictures[i - 1].shot.pose.position.z);
    return largest;
  };
  EXPECT_GT(largest_pull(0), 5);
  EXPECT_LT(largest_pull(3), 0.4);
}

TEST(Foresight, ATeleportAheadIsACutWithNoWhipTowardsIt) {
  for (const std::string& rig :
       {kFarTripod, std::string("follow = {}"), std::string("group = {}")}) {
    const auto planned =
        Film(Seeing(rig, 3), Moving([](double t) { return At(t < 4 ? 0 : 90, 0, 0); }));
    for (size_t i = 1; i < planned.size(); ++i) {
      ASSERT_EQ(planned[i].cut, i == 240);
      if (planned[i].cut) continue;
      ASSERT_THAT(PlaceOf(planned[i].shot) + AimOf(planned[i].shot),
                  IsNear(PlaceOf(planned[i - 1].shot) + AimOf(planned[i - 1].shot), 1e-4));
    }
  }
}

TEST(Foresight, NothingDependsOnDataFurtherAheadThanItsOwn) {
  const std::string longer = "\n[[cameras]]\nname = 'other'\nfollow = {}\nframing.foresight = 5";
  const auto swerving = [](double t) {
    return Pose{Pass(t).position + kForward * 25.0 * std::max(0.0, t - 5)};
  };
  for (const std::string& rig : {kFarTripod + "\nframing.subject_size = 0.1",
                                 std::string("chase = {}"), std::string("group = {}")}) {
    const auto one = Film(Seeing(rig, 2) + longer, Moving(Pass));
    const auto other = Film(Seeing(rig, 2) + longer, Moving(swerving));
    const auto same = [](const Picture& a, const Picture& b) {
      return PlaceOf(a.shot) == PlaceOf(b.shot) && AimOf(a.shot) == AimOf(b.shot) &&
             a.shot.lens == b.shot.lens;
    };
    const auto first_change = std::ranges::mismatch(one, other, same).in1 - one.begin();
    EXPECT_GT(first_change, 3 * 60) << rig;
    EXPECT_LT(first_change, 4 * 60) << rig;
  }
}

TEST(Foresight, StepsWaitForItButAPausePlaysOut) {
  Stage stage(Seeing(kFarTripod, 3));
  stage.Play(4, Moving(Pass));
  EXPECT_EQ(stage.ticks.size(), 60U);
  stage.Send("pause {}");
  EXPECT_EQ(stage.ticks.size(), 240U);
}

TEST(Foresight, MoreThanTheDelayIsRefused) {
  EXPECT_THAT(ErrorOf([] { Stage(Seeing(kFarTripod, 6)); }),
              HasSubstr("framing.foresight: 6 s is more than the delay, which is 5 s"));
}

}  // namespace
}  // namespace camdirector
