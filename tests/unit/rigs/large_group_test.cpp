#include "rigs/member_rules.h"
#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(GroupRig, WithForesightALargeGroupIsFramedAsIfItHadOnlyItsOutermostMembers) {
  const std::string camera =
      "delay = 2\n" + OneCamera("framing.foresight = 2\ngroup.centre = 'bounds'");
  // The first four are the corners of a field that swells and shrinks as it travels.
  const auto film = [&](int members) {
    Stage stage(camera, members);
    stage.Play(4, [&](double t) {
      std::map<EntityId, Pose> poses;
      for (int i = 0; i < members; ++i) {
        const double reach = (20 + 8 * std::sin(2 * t)) * (i < 4 ? 1 : i / 100.0);
        poses[i + 1] = At(5 * t + (i % 2 == 0 ? reach : -reach), 0, i % 4 < 2 ? reach : -reach);
      }
      return poses;
    });
    return stage.Pictures();
  };
  const std::vector<Picture> corners = film(4);
  const std::vector<Picture> all = film(70);
  ASSERT_EQ(all.size(), 120);
  for (size_t i = 0; i < all.size(); ++i) {
    ASSERT_THAT(all[i].shot.pose.position, IsNear(corners[i].shot.pose.position, 1e-3)) << i;
    ASSERT_FALSE(all[i].out_of_frame);
  }
}

TEST(MemberRules, AnEntityTakesTheFirstRuleThatMatchesItInAnyWay) {
  MemberRules rules;
  rules.Add({.tags = {"red"}}, {.weight = 1});
  rules.Add({.ids = {7}, .tags = {"red"}}, {.weight = 2});
  rules.Add({.names = {"ann"}}, {.weight = 3});
  EXPECT_EQ(rules.Find(8, {.name = "bo"}), nullptr);
  rules.Add({}, {.weight = 4});
  rules.Add({.names = {"bo"}}, {.weight = 5});
  EXPECT_EQ(rules.Find(7, {.name = "ann", .tags = {"car", "red"}})->weight, 1);
  EXPECT_EQ(rules.Find(7, {.name = "ann"})->weight, 2);
  EXPECT_EQ(rules.Find(8, {.name = "ann"})->weight, 3);
  EXPECT_EQ(rules.Find(8, {.name = "bo"})->weight, 4);
  EXPECT_EQ(rules.Find(8, {.name = "bo", .box = Vec3(1)})->weight, 5);
}

}  // namespace
}  // namespace camdirector
