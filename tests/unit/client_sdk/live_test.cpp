#include <spdlog/spdlog.h>

#include <thread>

#include "camdirector/operator.h"
#include "camdirector/publisher.h"
#include "net/server.h"
#include "session/config.h"
#include "support/messages.h"
#include "support/relay.h"

namespace camdirector::client {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatience = 30s;

template <typename Condition>
bool Eventually(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(1ms);
  }
  return true;
}

std::unique_ptr<Server> StartServer() {
  // As in `serve`, the log exists before any thread. TSan cannot see spdlog's guard on first use.
  spdlog::set_level(spdlog::level::warn);
  return std::make_unique<Server>(
      ServerOptions{.listen = "127.0.0.1:0",
                    .http = "127.0.0.1:0",
                    .threads = 2,
                    .host = {.default_config = CompleteConfig({}, {})}});
}

/// The SDK against a real server, over real sockets.
class LiveSdk : public testing::Test {
 protected:
  Options Direct() const { return {.server = server->tcp_address(), .session = "s", .io = io}; }
  Options Relayed() const { return {.server = relay.address(), .session = "s", .io = io}; }

  /// Sends steps `from` to before `to`, with entity 1 at x = step.
  static void Drive(Publisher& game, int from, int to) {
    for (int step = from; step < to; ++step) {
      const Transform car{1, {static_cast<double>(step), 0, 0}, Quat{}};
      game.Snapshot(TimeOfStep(step, 60), {&car, 1});
    }
  }

  /// Polls into `seen` until the newest frame shows a step.
  bool Reaches(Spectator& spectator, int step) {
    return PollUntil(spectator, [&] {
      return !seen.frames.empty() && seen.frames.back().time == TimeOfStep(step, 60);
    });
  }

  template <typename Condition>
  bool PollUntil(Spectator& spectator, const Condition& condition) {
    return Eventually([&] {
      const Updates updates = spectator.Poll();
      seen.frames.insert(seen.frames.end(), updates.frames.begin(), updates.frames.end());
      seen.events.insert(seen.events.end(), updates.events.begin(), updates.events.end());
      for (const Reply& reply : updates.replies) replies[reply.request] = reply;
      return condition();
    });
  }

  static bool Becomes(const Connection& client, LinkState state) {
    return Eventually([&] { return client.status().state == state; });
  }

  std::unique_ptr<Server> server = StartServer();
  Relay relay{server->tcp_address()};
  std::shared_ptr<IoThread> io = std::make_shared<IoThread>();
  const PublisherOptions unpaced{.config = OneCamera("follow = {}"), .unpaced = true};
  const EntityInfo hero{.name = "car", .tags = {"hero"}};
  Updates seen;
  std::map<RequestId, Reply> replies;
};

TEST_F(LiveSdk, StreamsPosesEntitiesAndEventsInEachClientsOwnAxes) {
  Options options = Direct();
  options.axes = Axes::kUnreal;
  Spectator spectator(options);
  spectator.Subscribe("program", {.entities = true, .events = true});
  ASSERT_TRUE(spectator.Flush(kPatience));
  Publisher game(Direct(), unpaced);
  game.Spawn(1, hero);
  game.Send({.time = 100ms, .kind = "lap", .subject = 1});
  Drive(game, 0, 31);
  game.End();
  EXPECT_TRUE(game.Flush(kPatience));
  ASSERT_TRUE(Becomes(spectator, LinkState::kEnded));
  ASSERT_TRUE(Reaches(spectator, 30));

  EXPECT_EQ(seen.frames.size(), 31U);
  EXPECT_EQ(seen.events.at(0).kind, "lap");
  EXPECT_THAT(spectator.info()->cameras, testing::ElementsAre("main"));
  const auto sample = spectator.Sample("program", 175ms);
  EXPECT_THAT(sample->pose.position, IsNear(Vec3{-1000, 1050, 500}, 0.01));
  EXPECT_THAT(spectator.Entities(*sample).at(0).position, IsNear(Vec3{0, 1050, 0}, 0.01));
  EXPECT_EQ(spectator.Entities(*sample).at(0).info->name, "car");
  const auto anchored = spectator.Sample("program", 175ms, [](EntityId) { return Vec3{}; });
  EXPECT_THAT(anchored->pose.position, IsNear(Vec3{-1000, 0, 500}, 0.01));
  EXPECT_EQ(spectator.SampleNow("program")->tick, 30U);
}

TEST_F(LiveSdk, APublisherThatIsCutOffLosesAndRepeatsNothing) {
  Spectator spectator(Direct());
  spectator.Subscribe("main", {.events = true});
  ASSERT_TRUE(spectator.Flush(kPatience));
  Publisher game(Relayed(), unpaced);
  game.Spawn(1, hero);
  ASSERT_TRUE(game.Flush(kPatience));
  for (int part = 0; part < 4; ++part) {
    game.Send({.time = TimeOfStep(50 * part, 60), .kind = "lap"});
    Drive(game, 50 * part, 50 * part + 25);
    relay.Reroute("");
    Drive(game, 50 * part + 25, 50 * part + 50);
    EXPECT_FALSE(game.Flush(1ms));
    relay.Reroute(server->tcp_address());
    ASSERT_TRUE(game.Flush(kPatience));
  }
  ASSERT_TRUE(Reaches(spectator, 199));
  ASSERT_EQ(seen.frames.size(), 200U);
  for (int step = 0; step < 200; ++step) EXPECT_EQ(seen.frames[step].pose.position.x, step);
  EXPECT_EQ(seen.events.size(), 4U);
  EXPECT_TRUE(game.Poll().empty());
}

TEST_F(LiveSdk, ClientsRestoreTheirStateOnAServerThatHasRestarted) {
  std::atomic<int> tokens = 0;
  Options options = Relayed();
  options.token = [&] { return std::to_string(++tokens); };
  Spectator spectator(options);
  spectator.OpenCamera("mine", "follow.distance = 4", "added");
  spectator.Retarget("mine", {.names = {"flag"}});
  Publisher game(Relayed(), unpaced);
  game.PutCamera("name = 'added'\nfollow = { height = 9 }");
  game.Spawn(1, hero);
  game.Spawn(2, {.name = "flag"});
  const Transform flag{2, {0, 0, 50}};
  game.Snapshot(0s, {&flag, 1});
  ASSERT_TRUE(spectator.Flush(kPatience));
  Drive(game, 0, 10);
  ASSERT_TRUE(Reaches(spectator, 9));
  const RequestId mistake = spectator.OpenCamera("mine", "follow.distanse = 5");
  ASSERT_TRUE(PollUntil(spectator, [&] { return replies.contains(mistake); }));
  game.SetConfig("dealy = 1");
  ASSERT_TRUE(game.Flush(kPatience));

  server.reset();
  ASSERT_TRUE(Becomes(spectator, LinkState::kReconnecting));
  server = StartServer();
  relay.Reroute(server->tcp_address());
  ASSERT_TRUE(spectator.Flush(kPatience));
  ASSERT_TRUE(game.Flush(kPatience));
  seen = {};
  Drive(game, 10, 20);
  ASSERT_TRUE(Reaches(spectator, 19));
  EXPECT_TRUE(seen.frames.front().cut);
  EXPECT_THAT(seen.frames.back().pose.position, IsNear(Vec3{0, 9, 46}, 1e-9));
  EXPECT_GE(tokens, 2);
}

TEST_F(LiveSdk, AnOperatorsCommandsAreAnsweredWithATickOrACause) {
  Publisher game(Direct(), unpaced);
  game.Spawn(1, hero);
  ASSERT_TRUE(game.Flush(kPatience));
  Operator desk(Relayed());
  desk.Subscribe("program");
  desk.PutCamera("name = 'free'\nfly = { position = [1, 2, 3] }");
  ASSERT_TRUE(desk.Flush(kPatience));
  Drive(game, 0, 5);
  ASSERT_TRUE(Reaches(desk, 4));

  const RequestId take = desk.Take("free");
  const RequestId wrong = desk.RemoveCamera("nope");
  desk.Steer("free", {.move_y = 1});
  ASSERT_TRUE(desk.Flush(kPatience));
  Drive(game, 5, 11);
  ASSERT_TRUE(Reaches(desk, 10));
  EXPECT_EQ(replies.at(take).tick, 5U);
  EXPECT_TRUE(seen.frames.at(5).cut);
  EXPECT_EQ(seen.frames.back().camera, "free");
  EXPECT_THAT(seen.frames.back().pose.position, IsNear(Vec3{1, 3, 3}, 1e-9));
  EXPECT_THAT(replies.at(wrong).message, HasSubstr("there is no camera \"nope\""));

  relay.Reroute("");
  ASSERT_TRUE(Becomes(desk, LinkState::kReconnecting));
  const RequestId late = desk.Take("main");
  ASSERT_TRUE(PollUntil(desk, [&] { return replies.contains(late); }));
  EXPECT_THAT(replies.at(late).message, HasSubstr("not connected"));
}

TEST_F(LiveSdk, APeerWaitsForItsSessionAndMixedSnapshotsKeepBothKinds) {
  Spectator spectator(Direct());
  spectator.Subscribe("main", {.entities = true});
  ASSERT_TRUE(spectator.Flush(kPatience));
  Publisher peer(Direct(), {.peer = true});
  peer.Spawn(1, {.name = "bad \xFF text"});
  peer.Spawn(2, hero);
  for (int step = 0; step <= 6; step += 3) {
    const double x = step;
    const std::array<Transform, 2> both{{{1, {x, 0, 0}}, {2, {0, 0, x}, Quat{}}}};
    peer.Snapshot(TimeOfStep(step, 60), both);
  }
  ASSERT_TRUE(Eventually([&] { return peer.status().reason.starts_with("there is no session"); }));
  const Publisher game(Direct(), unpaced);
  ASSERT_TRUE(Reaches(spectator, 6));
  const std::vector<Entity> entities = spectator.Entities(seen.frames.at(4));
  EXPECT_NEAR(entities.at(0).position.x, 4, 1e-3);
  EXPECT_NEAR(entities.at(0).rotation.y, std::sqrt(0.5), 1e-6);
  EXPECT_NEAR(entities.at(1).position.z, 4, 1e-3);
}

TEST_F(LiveSdk, FailsForGoodWithTheCauseWhenRetryingCannotHelp) {
  Publisher bad_config(Direct(), {.config = "dealy = 1"});
  Spectator bad_name({.server = server->tcp_address(), .session = "no spaces"});
  Spectator bad_address({.server = "ws://x", .session = "s"});
  Spectator wrong_port({.server = server->http_address(), .session = "s"});
  for (const auto& [client, cause] :
       {std::pair<Connection*, const char*>(&bad_config, "did you mean \"delay\""),
        {&bad_name, "not a valid session name"},
        {&bad_address, "HOST:PORT"},
        {&wrong_port, "--listen port"}}) {
    EXPECT_FALSE(client->Flush(kPatience));
    EXPECT_EQ(client->status().state, LinkState::kFailed);
    EXPECT_THAT(client->status().reason, HasSubstr(cause));
  }
}

TEST_F(LiveSdk, ALevelOfManyPartsShapesTheShotAndSurvivesAServerRestart) {
  // A wall 3 m behind the car comes last, after a floor of 20,000 triangles.
  std::vector<Vec3> vertices;
  std::vector<uint32_t> triangles;
  for (int i = 0; i < 20'000; ++i)
    vertices.insert(vertices.end(), {{i * 1.0, -5, 0}, {i + 1.0, -5, 0}, {i * 1.0, -5, 1}});
  vertices.insert(vertices.end(), {{-900, -9, -3}, {900, -9, -3}, {0, 900, -3}});
  while (triangles.size() < vertices.size()) triangles.push_back(triangles.size());

  Publisher game(Relayed(), unpaced);
  Spectator spectator(Relayed());
  spectator.Subscribe("main");
  ASSERT_TRUE(spectator.Flush(kPatience));
  const RequestId bad = game.SetLevel(vertices, std::vector<uint32_t>{0, 1, 999'999});
  EXPECT_EQ(game.Poll().at(0).request, bad);
  game.SetLevel(vertices, triangles);
  game.Spawn(1, hero);
  Drive(game, 0, 10);
  ASSERT_TRUE(Reaches(spectator, 9));
  EXPECT_GT(seen.frames.back().pose.position.z, -3);

  const auto second = StartServer();
  relay.Reroute(second->tcp_address());
  int step = 10;
  ASSERT_TRUE(PollUntil(spectator, [&] {
    Drive(game, step, step + 1);
    ++step;
    return std::ranges::count_if(seen.frames, &Frame::cut) > 0;
  }));
  EXPECT_GT(seen.frames.back().pose.position.z, -3);
}

TEST_F(LiveSdk, AnOperatorBlendsAnOutputAndFramesTellOfItAndOfTheLens) {
  Publisher game(
      Direct(),
      {.config = OneCamera(
           "follow = {}\n[[cameras]]\nname = 'b'\nchase = {}\n[[outputs]]\nname = 'screen'"),
       .unpaced = true});
  Options unreal = Direct();
  unreal.axes = Axes::kUnreal;
  Operator director(unreal);
  director.Subscribe("screen");
  ASSERT_TRUE(director.Flush(kPatience));
  game.Spawn(1, hero);
  Drive(game, 0, 1);
  ASSERT_TRUE(Reaches(director, 0));
  EXPECT_THAT(director.info()->outputs, testing::ElementsAre("program", "preview", "screen"));
  director.Take("b", {.output = "screen", .duration = 1, .curve = Curve::kLinear});
  ASSERT_TRUE(director.Flush(kPatience));
  Drive(game, 1, 16);
  ASSERT_TRUE(Reaches(director, 15));
  const Frame frame = seen.frames.back();
  EXPECT_EQ(frame.camera, "b");
  EXPECT_EQ(frame.blending.value().from, "main");
  EXPECT_NEAR(frame.blending.value().share, 0.25, 1e-6);
  EXPECT_NEAR(frame.pose.lens.far_clip, 500'000, 1e-6);
  const RequestId release = director.Release("screen");
  ASSERT_TRUE(PollUntil(director, [&] { return replies.contains(release); }));
  EXPECT_EQ(replies[release].kind, Reply::Kind::kDone);
}

TEST_F(LiveSdk, AnOperatorReadsThePlanAndHoldsAndRestrictsTheDirector) {
  Publisher game(Direct(),
                 {.config = "[[outputs]]\nname = 'program'\ndirector = {}", .unpaced = true});
  Operator director(Direct());
  director.Subscribe("program", {.plan = true});
  game.Spawn(1, hero);
  ASSERT_TRUE(game.Flush(kPatience));
  director.Hold();
  director.Restrict({.names = {"car"}});
  ASSERT_TRUE(director.Flush(kPatience));
  Drive(game, 0, 5);
  std::vector<Plan> plans;
  ASSERT_TRUE(Eventually([&] {
    const Updates updates = director.Poll();
    for (const Reply& reply : updates.replies) EXPECT_EQ(reply.message, "");
    plans = updates.plans;
    return !plans.empty();
  }));
  EXPECT_TRUE(plans[0].overruled);
  EXPECT_THAT(plans[0].shots.at(0).reason, HasSubstr("car"));
}

}  // namespace
}  // namespace camdirector::client
