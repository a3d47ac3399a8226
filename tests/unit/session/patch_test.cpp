#include "support/stage.h"

namespace camdirector {
namespace {

const std::string kTuned = R"(
[[cameras]]
name = "main"
follow = { distance = 4, height = 3 }

[[cameras]]
name = "stand"
tripod.position = [1, 2, 3]

[[outputs]]
name = "program"
director.min_shot = 3
)";

v1::CameraConfig CameraIn(const Stage& stage, int place = 0) {
  return stage.session.cameras().ConfigInForce().cameras(place);
}

std::string RefusalOfEdit(Stage& stage, const std::string& command) {
  return ErrorOf([&] { stage.Operate(command); });
}

TEST(Patch, ChangesOnlyItsKeysAndResetsOneThatHasNoValue) {
  Stage stage(kTuned);
  stage.Operate(
      "patch_camera { camera: 'main' values { follow { distance: 9 } lens { fov: 40 } } }");
  EXPECT_EQ(CameraIn(stage).follow().distance(), 9);
  EXPECT_EQ(CameraIn(stage).follow().height(), 3);
  stage.Operate("patch_camera { camera: 'main' keys: 'lens.fov' values { follow { height: 7 } } }");
  EXPECT_EQ(CameraIn(stage).lens().fov(), 60);
  EXPECT_EQ(CameraIn(stage).follow().height(), 3);
  stage.Operate("patch_camera { camera: 'main' values { orbit {} } }");
  EXPECT_TRUE(CameraIn(stage).has_orbit());
}

TEST(Patch, MeetsAColleaguesChangeOnlyOnTheSameKey) {
  Stage stage(kTuned);
  const auto from_the_start = [&](const std::string& follow) {
    return RefusalOfEdit(stage, "patch_camera { camera: 'main' values { follow { " + follow +
                                    " } } before { follow { distance: 4 height: 3 } } }");
  };
  EXPECT_EQ(from_the_start("distance: 5"), "nothing thrown");
  EXPECT_EQ(from_the_start("height: 6"), "nothing thrown");
  EXPECT_EQ(from_the_start("distance: 5"), "nothing thrown");
  EXPECT_THAT(from_the_start("distance: 8"), HasSubstr("camera.follow.distance: someone else"));
  EXPECT_EQ(CameraIn(stage).follow().distance(), 5);
  stage.Operate("patch_camera { camera: 'main' values { orbit {} } }");
  EXPECT_THAT(from_the_start("height: 2"), HasSubstr("someone else"));
}

TEST(Patch, TakesPositionsInTheSendersAxes) {
  Stage stage(kTuned);
  stage.Join(3, "role: ROLE_OPERATOR axes: AXES_UNREAL");
  stage.Send(
      "patch_camera { camera: 'stand' values { tripod { position: [600, 400, 500] } } "
      "before { tripod { position: [300, 100, 200] } } }",
      3);
  EXPECT_THAT(CameraIn(stage, 1).tripod().position(), testing::ElementsAre(4, 5, 6));
}

TEST(Patch, ABadOneNamesItsCauseAndChangesNothing) {
  Stage stage(kTuned);
  const std::string before = CameraIn(stage).DebugString();
  for (const auto& [patch, cause] : std::map<std::string, std::string>{
           {"camera: 'gone'", "gone"},
           {"camera: 'main' keys: 'follow.distanse'", "no setting \"follow.distanse\""},
           {"camera: 'main' keys: ''", "no setting"},
           {"camera: 'main' keys: 'follow'", "needs a table named after its rig"},
           {"camera: 'main' values { name: 'other' }", "cannot change"},
           {"camera: 'main' values { follow { height: 1 distance: -1 } }", "follow.distance"}})
    EXPECT_THAT(RefusalOfEdit(stage, "patch_camera { " + patch + " }"), HasSubstr(cause));
  EXPECT_EQ(CameraIn(stage).DebugString(), before);
}

TEST(Patch, ChangesADirector) {
  Stage stage(kTuned);
  stage.Operate("patch_director { values { max_shot: 5 focus { names: 'hero1' } } }");
  const DirectorSettings& settings =
      stage.session.cameras().output("program").director()->settings();
  EXPECT_EQ(std::pair(settings.min_shot, settings.max_shot), std::pair(Seconds(3), Seconds(5)));
  EXPECT_TRUE(settings.focus);
  EXPECT_THAT(RefusalOfEdit(stage, "patch_director { values { min_shot: 6 } }"),
              HasSubstr("director.min_shot"));
  EXPECT_THAT(RefusalOfEdit(stage, "patch_director { output: 'preview' }"),
              HasSubstr("with a director"));
}

TEST(InsertedCamera, GoesAtItsPlaceAndReplacesNone) {
  Stage stage(kTuned);
  const std::string insert = "put_camera { camera { name: 'new' fly {} } insert_at: 1 }";
  stage.Operate(insert);
  EXPECT_EQ(CameraIn(stage, 1).name(), "new");
  EXPECT_EQ(CameraIn(stage, 2).name(), "stand");
  EXPECT_THAT(RefusalOfEdit(stage, insert), HasSubstr("there already is"));
}

}  // namespace
}  // namespace camdirector
