#include <cstring>
#include <set>

#include "support/simulated_room.h"

namespace camdirector {
namespace {

using Kind = v1::ServerMessage;

/// Triangle i has its first corner at x = i.
v1::ClientMessage Strip(int triangles) {
  v1::ClientMessage message;
  v1::SetLevel& level = *message.mutable_set_level();
  for (int i = 0; i < triangles; ++i) {
    for (const int number : {i, -50, 0, i + 1, -50, 0, i, -50, 2}) level.add_vertices(number);
    for (int corner = 0; corner < 3; ++corner) level.add_triangles(3 * i + corner);
  }
  return message;
}

TEST(Extras, TheLevelComesInOrderInTheWatchersAxesAndNoSoonerThanItsTime) {
  SimulatedRoom room;
  const ClientPtr game = room.Publisher("public_delay = 2\n" + OneCamera("follow = {}"));
  const ClientPtr fan = room.Join("role: ROLE_SPECTATOR axes: AXES_UNREAL");
  room.Send(fan, "subscribe { feed: 'main' level: true }");
  room.Stream(game, 0, 1);
  room.Send(game, Strip(10'000));
  room.Stream(game, 1, 5);
  const auto parts = fan->All(Kind::kLevelPart);
  ASSERT_EQ(parts.size(), 4);
  EXPECT_EQ(parts[0].message.level_part().parts(), 0);
  EXPECT_GT(parts[1].at, 2.9);
  std::string bytes;
  for (size_t i = 1; i < parts.size(); ++i) {
    EXPECT_EQ(parts[i].message.level_part().part(), i - 1);
    bytes += parts[i].message.level_part().corners();
  }
  std::vector<float> numbers(90'000);
  ASSERT_EQ(bytes.size(), numbers.size() * sizeof(float));
  std::memcpy(numbers.data(), bytes.data(), bytes.size());
  EXPECT_EQ(parts[1].message.level_part().place().z(), -5000);
  EXPECT_THAT(std::span(numbers).last(3), ::testing::ElementsAre(200, 999'900, 0));
}

TEST(Extras, OnlyAnOperatorIsToldTheConfigAndARefusedSettingIsNamed) {
  SimulatedRoom room;
  const ClientPtr game = room.Publisher(OneCamera("tripod.position = [1, 2, 3]"));
  const ClientPtr crew = room.Watcher("ROLE_CREW");
  const ClientPtr desk = room.Join("role: ROLE_OPERATOR axes: AXES_GODOT");
  room.Stream(game, 0, 1);
  EXPECT_FALSE(crew->All(Kind::kSessionInfo).at(0).message.session_info().has_config());
  const v1::SessionConfig config =
      desk->All(Kind::kSessionInfo).at(0).message.session_info().config();
  EXPECT_THAT(config.cameras(0).tripod().position(), ::testing::ElementsAre(1, 2, -3));
  room.Send(desk, "put_camera { camera { name: 'b' chase { distance: -1 } } }");
  EXPECT_EQ(desk->All(Kind::kError).at(0).message.error().key(), "camera.chase.distance");
}

TEST(Extras, ASpectatorGetsTheEntitiesOfASlowReplayThatHasOutlastedItsWindow) {
  SimulatedRoom room;
  const ClientPtr game =
      room.Publisher("public_delay = 5\nreplay_window = 3\n" + OneCamera("follow = {}"));
  const ClientPtr desk = room.Join("role: ROLE_OPERATOR");
  const ClientPtr fan = room.Join("role: ROLE_SPECTATOR");
  room.Send(fan, "subscribe { feed: 'program' entities: true }");
  room.Send(game, "spawn { id: 2 name: 'gone' }");
  room.Send(game, SnapshotMessage(0, {{2, At(0, 0, 0)}}));
  room.Stream(game, 0, 9);
  room.Send(game, "despawn { id: 2 }");
  room.Stream(game, 9, 10);
  room.Send(desk, "replay { from_us: 7000000 to_us: 8000000 speed: 0.1 }");
  room.Stream(game, 10, 27);

  std::set<uint64_t> described;
  v1::EntityFrame entities;
  std::set<uint32_t> stretches;
  int replayed = 0;
  for (const auto& [at, message] : fan->heard) {
    if (message.entity_changes().reset()) described.clear();
    for (const uint64_t id : message.entity_changes().removed()) described.erase(id);
    for (const v1::Spawn& spawn : message.entity_changes().described())
      described.insert(spawn.id());
    if (message.has_entity_frame()) entities = message.entity_frame();
    if (!message.has_frame()) continue;
    const v1::Frame& frame = message.frame();
    const double shown =
        static_cast<double>(frame.has_replay() ? frame.replay().time_us() : frame.time_us()) / 1e6;
    replayed += frame.has_replay() ? 1 : 0;
    ASSERT_EQ(described, std::set(entities.ids().begin(), entities.ids().end()));
    ASSERT_EQ(described.contains(2), shown < 8.951);
    const auto hero =
        static_cast<int>(std::ranges::find(entities.ids(), 1) - entities.ids().begin());
    ASSERT_NEAR(entities.positions(3 * hero), 10 * shown, 1e-4);
    stretches.insert(entities.stretches(hero));
  }
  EXPECT_EQ(replayed, 601);
  EXPECT_EQ(stretches.size(), 2);
}

}  // namespace
}  // namespace camdirector
