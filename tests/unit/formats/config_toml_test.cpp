#include "formats/config_toml.h"

#include "support/messages.h"

namespace camdirector {
namespace {

LoadedConfig Read(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return ReadConfig({"c.toml", text}, overrides, {});
}

TEST(Config, WithNothingGivenOneCameraFramesEveryEntity) {
  const v1::SessionConfig config = Read("").config;
  EXPECT_EQ(config.tick_rate(), 60U);
  EXPECT_TRUE(config.spectator_entities());
  ASSERT_EQ(config.cameras_size(), 1);
  EXPECT_TRUE(config.cameras(0).has_group());
  EXPECT_FALSE(config.cameras(0).has_targets());
}

TEST(Config, FilesAsPeopleTypeThemGiveTheSameConfig) {
  const std::string clean = "tick_rate = 50\naxes = 'godot'\n" + OneCamera("chase.distance = 6.0");
  const std::string typed =
      "\xEF\xBB\xBFtick_rate = 50.0 # Hz\r\naxes = "
      "\"Godot\"\r\n\r\n[[cameras]]\r\n\tname='main'\r\n"
      "targets.tags = 'hero'\r\n[cameras.chase]\r\ndistance = 6";
  EXPECT_EQ(Read(typed).config.DebugString(), Read(clean).config.DebugString());
}

TEST(Config, AnErrorNamesTheFileLineAndKey) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {OneCamera("[cameras.chase]\nhalf_live = 1"),
       "c.toml:5: unknown key \"half_live\" in [cameras.chase]; did you mean \"half_life\"?"},
      {"colour = 1", "c.toml:1: unknown key \"colour\"; the keys here are tick_rate, axes"},
      {"\ntick_rate = 241", "c.toml:2: tick_rate: 241 is out of range; use 1 to 240 Hz"},
      {"tick_rate = 59.94", "c.toml:1: tick_rate must be a positive whole number"},
      {"delay = nan", "c.toml:1: delay: nan is out of range"},
      {"delay = '3'", "c.toml:1: delay must be a number, not the text \"3\""},
      {"delay = true", "c.toml:1: delay must be a number"},
      {"delay = 1,5", "c.toml:1: \"delay = 1,5\" is not valid TOML"},
      {"[=]", "c.toml:1: \"[=]\" is not valid TOML"},
      {"a=[}", "c.toml:1: \"a=[}\" is not valid TOML"},
      {"axes = é", "c.toml:1: \"axes = é\" is not valid TOML"},
      {"xeﻯ", "is not valid TOML"},
      {OneCamera("tripod = {}"), "c.toml:4: cameras[0].tripod.position: is required"},
      {OneCamera("rail.points = [0, 1, 2, 3, 4, 5]"),
       "c.toml:4: cameras.rail.points is a list of points"},
      {OneCamera("rail.points = [[0, 1, 2]]"),
       "c.toml:4: cameras[0].rail.points: needs at least two"},
      {OneCamera("fly = {}\nframing.lead = 1"),
       "c.toml:5: cameras[0].framing: is for rigs that aim"},
      {OneCamera("group = {}\nframing.lead = 1"), "take only safe_area"},
      {OneCamera(
           "path.keys = [{ time = 1, position = [0, 0, 0] }, { time = 1, position = [1, 0, 0] }]"),
       "keys[1].time: 1 is not after 1"},
      {OneCamera("fly = {}\n[[blends]]\nto = 'mian'"),
       "c.toml:6: blends[0].to: there is no camera \"mian\""},
      {OneCamera("fly = {}\n[[outputs]]\nname = 'main'"),
       "c.toml:6: outputs[0].name: another camera or output"},
      {"axes = 'maya'", "c.toml:1: axes is \"maya\"; use one of unity, godot"},
      {"[cameras]\nname = 'a'",
       "c.toml:1: cameras is a list of tables; start each with [[cameras]]"},
      {"\n[[cameras]]\nfly = {}", "c.toml:2: cameras[0]: needs a name"},
      {OneCamera(""), "c.toml:1: cameras[0]: needs a table named after its rig"},
      {OneCamera("chase = {}\nfly = {}"), "c.toml:5: [cameras] has both chase and fly"},
      {OneCamera("fly = {}") + OneCamera("fly = {}"), "c.toml:6: cameras[1].name: another camera"},
      {OneCamera("chase.offset = [1, 2]"), "c.toml:4: cameras[0].chase.offset: needs 3 numbers"},
      {OneCamera("orbit.min_pitch = 70"),
       "c.toml:4: cameras[0].orbit.min_pitch: 70 is above max_pitch"},
      {"# caf\xE9", "c.toml:1: is not UTF-8"},
      {fmt::format("{} = 1", fmt::join(std::vector(600, 'a'), ".")), "c.toml:1: the line has over"},
      {std::string(kMostConfigBytes + 1, ' '), "over the limit"},
  };
  for (const auto& item : cases) {
    EXPECT_THAT(ErrorOf([&] { Read(item.first); }), HasSubstr(item.second));
  }
}

TEST(Config, OverridesReachAnyKeyAndSurviveTheTripAsText) {
  const LoadedConfig loaded = Read(
      OneCamera("chase = { half_life = 0.1234567890123456 }"),
      {"delay=3", "axes=unreal", "cameras.main.lens.fov=40", "cameras.main.chase.offset=[1,2,3]"});
  EXPECT_EQ(loaded.config.delay(), 3);
  EXPECT_EQ(loaded.config.axes(), v1::AXES_UNREAL);
  EXPECT_EQ(loaded.config.cameras(0).lens().fov(), 40);
  EXPECT_EQ(loaded.config.cameras(0).chase().offset(2), 3);
  EXPECT_EQ(Read(loaded.toml).config.SerializeAsString(), loaded.config.SerializeAsString());
}

TEST(Config, AnErrorInAnOverrideNamesTheFlag) {
  const auto error = [](const std::string& assignment) {
    return ErrorOf([&] { Read(OneCamera("fly = {}"), {assignment}); });
  };
  EXPECT_THAT(error("delay=-1"), HasSubstr("--set delay=-1: delay: -1 is out of range"));
  EXPECT_THAT(error("dealy=1"), HasSubstr("--set dealy=1: unknown key \"dealy\"; did you mean"));
  EXPECT_THAT(error("cameras.x.fly.yaw=1"), HasSubstr("there is no \"x\" among the cameras"));
  EXPECT_THAT(error("delay"), HasSubstr("write KEY=VALUE"));
}

}  // namespace
}  // namespace camdirector
