#include <gmock/gmock.h>

#include <random>

#include "host/segments/segment_cutter.h"
#include "packing/pack.h"
#include "support/simulated_room.h"

namespace camdirector {
namespace {

using Body = v1::ServerMessage;

Quat TurnOf(const float* q) { return glm::normalize(Quat(q[3], q[0], q[1], q[2])); }

/// Two feeds of entities that jump about at random, and come and go.
v1::Pack RandomPack(std::mt19937& random) {
  std::normal_distribution<double> normal;
  v1::Pack pack;
  pack.set_millimetre(1e-3);
  for (int tick = 0; tick < 20; ++tick) {
    v1::EntityFrame& frame = *pack.add_messages()->mutable_entity_frame();
    frame.set_feed(tick % 2 == 0 ? "a" : "b");
    frame.set_tick((uint64_t{tick > 9 ? 1U : 0U} << 32U) + tick);
    frame.set_time_us(tick > 14 ? -4'000'000'000'000'000 : 4'000'000'000'000'000);
    for (uint64_t id = UINT64_MAX - 2 - tick / 8; id != 0; ++id) {
      frame.add_ids(id);
      frame.add_stretches(tick / 12);
      const Quat q =
          glm::normalize(Quat(normal(random), normal(random), normal(random), normal(random)));
      for (const double part : {q.x, q.y, q.z, q.w}) frame.add_rotations(static_cast<float>(part));
      for (const double scale : {1.0, 1e4, 1e9}) frame.add_positions(scale * normal(random));
    }
  }
  return pack;
}

TEST(Packing, KeepsAnyEntityWithinAMillimetreAndAHundredthOfADegree) {
  std::mt19937 random(7710);
  for (int round = 0; round < 100; ++round) {
    const v1::Pack pack = RandomPack(random);
    const v1::Pack back = packing::Unpack(packing::Pack(pack));
    for (int i = 0; i < pack.messages_size(); ++i) {
      const v1::EntityFrame& sent = pack.messages(i).entity_frame();
      const v1::EntityFrame& got = back.messages(i).entity_frame();
      ASSERT_EQ(std::tuple(got.tick(), got.time_us()), std::tuple(sent.tick(), sent.time_us()));
      ASSERT_THAT(got.ids(), testing::ElementsAreArray(sent.ids()));
      ASSERT_THAT(got.stretches(), testing::ElementsAreArray(sent.stretches()));
      ASSERT_THAT(got.positions(),
                  testing::Pointwise(testing::DoubleNear(5.1e-4), sent.positions()));
      for (int x = 0; x < sent.rotations_size(); x += 4) {
        const Quat gap = TurnOf(&got.rotations()[x]) * glm::inverse(TurnOf(&sent.rotations()[x]));
        ASSERT_LT(glm::degrees(2 * glm::length(Vec3(gap.x, gap.y, gap.z))), 0.01);
      }
    }
  }
}

TEST(Packing, NoticesAnyCutAndAPackWhoseNumbersDoNotFit) {
  std::mt19937 random(1);
  const std::string bytes = packing::Pack(RandomPack(random));
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(packing::Unpack(bytes.substr(0, size)), packing::Damaged);
  v1::Pack inner;
  inner.ParseFromString(packing::Gunzip(bytes));
  inner.mutable_numbers()->RemoveLast();
  EXPECT_THROW(packing::Unpack(packing::Gzip(inner.SerializeAsString())), packing::Damaged);
}

constexpr const char* kPackedCamera = "[[cameras]]\nname = 'main'\nfollow = {}";

std::vector<Body> Unpacked(const ClientPtr& client) {
  std::vector<Body> all;
  for (const auto& heard : client->heard) {
    if (!heard.message.has_packed()) {
      all.push_back(heard.message);
      continue;
    }
    const v1::Pack pack = packing::Unpack(heard.message.packed());
    all.insert(all.end(), pack.messages().begin(), pack.messages().end());
  }
  return all;
}

TEST(PackedStream, KeepsEveryMessageInItsPlaceThroughAChangeOfConfigAndTheEnd) {
  SimulatedRoom room;
  const ClientPtr plain = room.Watcher("ROLE_SPECTATOR", "entities: true events: true");
  const ClientPtr packed =
      room.Watcher("ROLE_SPECTATOR", "entities: true events: true batch: 0.5 packed: true");
  const ClientPtr game = room.Publisher(kPackedCamera);
  room.Stream(game, 0, 2.2);
  room.Send(game, "event { kind: 'goal' }");
  room.Send(game, "put_camera { toml: 'name = \"more\"\\ngroup = {}' }");
  room.Stream(game, 2.2, 4.3);
  room.Send(game, "end {}");
  room.Wait(1);
  const auto outline = [](const std::vector<Body>& messages) {
    std::vector<std::pair<int, uint64_t>> kinds;
    for (const Body& message : messages)
      kinds.emplace_back(message.body_case(), message.frame().tick());
    return kinds;
  };
  EXPECT_EQ(outline(Unpacked(packed)), outline(Unpacked(plain)));
  EXPECT_GE(packed->All(Body::kPacked).size(), 7U);
}

TEST(PackedStream, NeedsABatch) {
  SimulatedRoom room;
  const ClientPtr fan = room.Watcher("ROLE_SPECTATOR", "packed: true");
  room.Stream(room.Publisher(kPackedCamera), 0, 0.5);
  EXPECT_THAT(fan->Errors(), testing::HasSubstr("packed needs a batch"));
}

TEST(SegmentCutter, EndsASegmentWithItsEpochAndLetsAClientStartAtAny) {
  SimulatedRoom room;
  const ClientPtr fan = room.Watcher("ROLE_SPECTATOR", "entities: true game_data: true");
  const ClientPtr game = room.Publisher(kPackedCamera);
  room.Send(game, "game_data { time_us: 0 data: 'key' key: true }");
  room.Stream(game, 0, 0.5);
  room.Send(game, "game_data { time_us: 500000 data: 'delta' }");
  room.Stream(game, 0.5, 1.55);
  room.Send(game, "start_epoch {}");
  room.Stream(game, 100, 100.5);

  std::atomic<size_t> memory = 0;
  {
    SegmentCutter cutter("s.main.0", 1000, memory);
    std::vector<Segment> made;
    for (const auto& heard : fan->heard)
      std::ranges::move(cutter.Add(heard.message), std::back_inserter(made));
    std::ranges::move(cutter.Finish(true), std::back_inserter(made));
    ASSERT_EQ(made.size(), 3U);
    EXPECT_EQ(made[1].listed.to_us(), 1'500'000);
    EXPECT_EQ(made[2].listed.epoch(), 2U);
    EXPECT_EQ(packing::Unpack(*made[1].file->bytes()).next(), made[2].listed.path());
    EXPECT_EQ(packing::Unpack(*made[2].file->bytes()).next(), "");
    const v1::Pack start = packing::Unpack(*made[1].start->bytes());
    ASSERT_EQ(start.messages_size(), 4);
    EXPECT_EQ(start.messages(1).entity_changes().described(0).id(), 1U);
    EXPECT_EQ(start.messages(2).game_data().data() + start.messages(3).game_data().data(),
              "keydelta");
    EXPECT_GT(memory, 0U);
  }
  EXPECT_EQ(memory, 0U);
}

}  // namespace
}  // namespace camdirector
