#include "support/scenery.h"
#include "support/simulated_room.h"

namespace camdirector {
namespace {

const std::string kOrbit =
    OneCamera("orbit = { distance = 8, pitch = 0, min_pitch = 0, offset = [0, 1.2, 0] }");

/// A wall that leaves the camera `metres` of room.
v1::ClientMessage WallBehind(double metres) {
  return LevelOf({{{-900, -9, -20}, {900, 9, -metres - 0.2}}});
}

TEST(Levels, AnOldMapPlaysOutWithItsOwnLevelAndThenThereIsOneCut) {
  SimulatedRoom room;
  const ClientPtr game = room.Publisher("delay = 600\n" + kOrbit);
  const ClientPtr spectator = room.Watcher();
  room.Send(game, WallBehind(3));
  room.Stream(game, 0, 2);
  room.Send(game, "start_epoch {}");
  room.Send(game, WallBehind(5));
  room.Stream(game, 0, 2);
  room.Send(game, "end {}");
  room.Wait(610);
  for (const auto& heard : spectator->Frames()) {
    const v1::Frame& frame = heard.message.frame();
    ASSERT_NEAR(frame.position().z(), frame.epoch() == 1 ? -3 : -5, 0.02);
  }
  EXPECT_EQ(spectator->last_frame().epoch(), 2U);
  EXPECT_EQ(spectator->Cuts(), 1);
}

TEST(Levels, StepsWaitForALevelThatIsBeingBuiltElsewhere) {
  std::vector<std::function<void()>> work;
  SimulatedRoom room({.in_background = [&](auto job) { work.push_back(std::move(job)); }});
  const ClientPtr game = room.Publisher(kOrbit);
  const ClientPtr spectator = room.Watcher();
  room.Stream(game, 0, 1);
  room.Send(game, WallBehind(3));
  room.Stream(game, 1, 2);
  EXPECT_EQ(spectator->last_frame().state(), v1::FRAME_STATE_STALE);
  ASSERT_EQ(work.size(), 1U);
  work[0]();
  room.Stream(game, 2, 3);
  EXPECT_EQ(spectator->last_frame().state(), v1::FRAME_STATE_LIVE);
  EXPECT_NEAR(spectator->last_frame().position().z(), -3, 0.02);
}

TEST(Levels, ABadOneIsRefusedWithItsCauseAndTheLevelBeforeItStays) {
  SimulatedRoom room({.limits = {.level_triangles = 12}});
  const ClientPtr game = room.Publisher(kOrbit);
  const ClientPtr spectator = room.Watcher();
  room.Send(game, WallBehind(3));
  EXPECT_EQ(game->Errors(), "");
  v1::ClientMessage too_large = WallBehind(5);
  for (const int corner : {0, 1, 2}) too_large.mutable_set_level()->add_triangles(corner);
  room.Send(game, too_large);
  EXPECT_THAT(game->Errors(), HasSubstr("12 allowed; raise --max-level-triangles"));
  for (const auto& [message, cause] : std::map<std::string, std::string>{
           {"set_level { vertices: [0, 0] }", "3 numbers for each vertex"},
           {"set_level { vertices: [0, 0, 0] triangles: [0, 0, 1] }", "uses vertex 1"},
           {"set_level { vertices: [0, 0, 0, nan, 0, 0] triangles: [0, 0, 1] }",
            "vertex 1 is not finite"},
           {"set_level { part: 2 }", "part 2 of the level came where part 0 was due"},
           {"set_config { toml: 'level = \"map.obj\"' }", "level: is a path"}}) {
    room.Send(game, message);
    EXPECT_THAT(game->Errors(), HasSubstr(cause));
  }
  room.Stream(game, 0, 1);
  EXPECT_NEAR(spectator->last_frame().position().z(), -3, 0.02);
}

TEST(Levels, APrivateCopyOfASlotFilmsItsEntityAndKnowsTheWalls) {
  SimulatedRoom room;
  const ClientPtr game = room.Publisher(kOrbit + "\nslots = 2");
  const ClientPtr spectator = room.Join("role: ROLE_SPECTATOR");
  room.Send(game, WallBehind(3));
  room.Send(spectator, "open_camera { name: 'mine' copy_of: 'main-1' }");
  room.Stream(game, 0, 1);
  EXPECT_EQ(spectator->last_frame().subject(), 1U);
  EXPECT_NEAR(spectator->last_frame().position().z(), -3, 0.02);
}

}  // namespace
}  // namespace camdirector
