#include "formats/config_toml.h"
#include "support/stage.h"

namespace camdirector {
namespace {

std::string DirectedOver(const std::vector<std::string>& cameras) {
  std::string toml = fmt::format(
      "tick_rate = 30\ndelay = 4\n[[outputs]]\nname = 'program'\n"
      "director = {{ cameras = ['{}'], min_shot = 2.25 }}\n",
      fmt::join(cameras, "', '"));
  for (size_t i = 0; i < cameras.size(); ++i)
    toml += fmt::format("[[cameras]]\nname = '{}'\ntargets.ids = [{}]\nfollow = {{}}\n", cameras[i],
                        i + 1);
  return toml;
}

TEST(Director, NeverCutsToACameraThatWasRemovedOnTheTickOfTheCut) {
  const auto film = [](bool removes_b) {
    Stage stage(DirectedOver({"a", "b"}), 2);
    v1::ClientMessage change = Message("at_time_us: 2266667");
    *change.mutable_set_config()->mutable_config() =
        ReadConfig({"test.toml", DirectedOver({"a"})}, {}, {}).config;
    if (removes_b) stage.Send(change);
    stage.Send("event { time_us: 1500000 kind: 'kill' subject: 1 importance: 1 }");
    stage.Play(2, [](double t) {
      return std::map<EntityId, Pose>{{1, At(5 * t, 0, 0)}, {2, At(0, 0, 90)}};
    });
    stage.Send("despawn { id: 1 }");
    stage.Play(5, [](double) { return std::map<EntityId, Pose>{{2, At(0, 0, 90)}}; });
    return stage.Pictures("program");
  };
  constexpr int kTickOfTheCut = 68;
  const std::vector<Picture> undisturbed = film(false);
  ASSERT_EQ(undisturbed.at(kTickOfTheCut - 1).camera, 0);
  ASSERT_EQ(undisturbed.at(kTickOfTheCut).camera, 1);
  EXPECT_EQ(film(true).at(kTickOfTheCut).camera, 0);
}

}  // namespace
}  // namespace camdirector
