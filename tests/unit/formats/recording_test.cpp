#include <set>

#include "formats/config_toml.h"
#include "formats/rerun.h"
#include "formats/reshoot.h"
#include "session/encode.h"
#include "support/recorded_show.h"

namespace camdirector {
namespace {

using namespace std::chrono_literals;
using ::testing::IsEmpty;

const RecordedShow& Show() {
  static const RecordedShow show;
  return show;
}

std::vector<v1::Frame> FramesOf(TemporaryFile& file, const std::string& feed, Span span = {},
                                Rerun what = Rerun::kAll) {
  Recording recording = file.Open();
  std::vector<v1::Frame> frames;
  RunAgain(recording, what, span, [&](const TickOutput& tick) {
    if (tick.Find(feed) != nullptr)
      EncodeFrame(tick, feed, *tick.Find(feed), Axes::kUnity, frames.emplace_back());
    return true;
  });
  return frames;
}

Vec3 PlaceOf(const v1::Frame& frame) {
  return {frame.position().x(), frame.position().y(), frame.position().z()};
}

/// The stored frames of `program` that a file yields, by tick, each checked against what aired.
std::set<uint64_t> TicksIn(TemporaryFile& file) {
  std::set<uint64_t> ticks;
  for (const v1::Frame& frame : FramesOf(file, "program", {}, Rerun::kOutputs)) {
    EXPECT_EQ(PlaceOf(frame), PlaceOf(Show().aired.at("program").at(frame.tick())));
    ticks.insert(frame.tick());
  }
  return ticks;
}

/// Where each block of records lies, and the ticks in it.
struct Stretch {
  size_t start;
  size_t end;
  std::set<uint64_t> ticks;
};

std::vector<Stretch> StretchesOf(const std::string& bytes) {
  const TemporaryFile file(bytes);
  BlockReader reader(file.path);
  std::vector<Stretch> stretches;
  while (const std::optional<Block> block = reader.Next()) {
    std::string payload;
    v1::Records records;
    if (block->kind != BlockKind::kRecords || !reader.Read(*block, payload) ||
        !records.ParseFromString(payload))
      continue;
    Stretch& stretch = stretches.emplace_back(Stretch{block->offset, reader.position()});
    for (const v1::Record& record : records.records()) {
      if (!record.aired().empty()) stretch.ticks.insert(record.aired(0).tick());
    }
  }
  return stretches;
}

std::set<uint64_t> TicksWhere(const std::vector<Stretch>& stretches,
                              const std::function<bool(const Stretch&)>& whole) {
  std::set<uint64_t> ticks;
  for (const Stretch& stretch : stretches) {
    if (whole(stretch)) ticks.insert(stretch.ticks.begin(), stretch.ticks.end());
  }
  return ticks;
}

/// Runs the log alone, so that the stored frames cannot stand in for it.
struct LogRunner final : RecordSink {
  void Start(const v1::Keyframe& start, const std::vector<v1::LogEntry>& /*entries*/) override {
    session.emplace(start.config(), start.speed(), Limits());
  }
  void Lose() override { ADD_FAILURE(); }
  bool Take(v1::Record& record) override {
    const std::optional<TickOutput> tick = session->Apply(record.entry());
    for (const char* feed : RecordedShow::kFeeds) {
      if (tick && !tick->ended)
        EncodeFrame(*tick, feed, *tick->Find(feed), Axes::kUnity, frames[feed].emplace_back());
    }
    return true;
  }

  std::optional<Session> session;
  std::map<std::string, std::vector<v1::Frame>> frames;
};

TEST(LiveRecording, ItsLogRunAgainGivesTheSameBitsOnEveryFeed) {
  TemporaryFile file(Show().bytes);
  LogRunner runner;
  file.Open().Read({}, runner);
  for (const auto& [feed, aired] : Show().aired) {
    ASSERT_EQ(runner.frames[feed].size(), aired.size());
    for (size_t i = 0; i < aired.size(); ++i)
      ASSERT_EQ(runner.frames[feed][i].SerializeAsString(), aired[i].SerializeAsString())
          << feed << i;
  }
  EXPECT_THAT(file.faults, IsEmpty());
  const std::vector<v1::Frame>& program = Show().aired.at("program");
  EXPECT_TRUE(std::ranges::any_of(program, &v1::Frame::has_replay));
  EXPECT_TRUE(std::ranges::any_of(program, &v1::Frame::has_blending));
  EXPECT_GT(std::ranges::count(program, v1::FRAME_STATE_PAUSED, &v1::Frame::state), 10);
  EXPECT_EQ(program.back().epoch(), 2);
}

TEST(LiveRecording, ASeekHasTheWorldTheLevelAndTheHeldCommands) {
  TemporaryFile file(Show().bytes);
  const Span span{{1, 14s}, {1, 15s}};
  const std::vector<v1::Frame>& aired = Show().aired.at("main");
  const auto first = std::ranges::find(aired, 14'000'000, &v1::Frame::time_us);
  const std::vector<v1::Frame> frames = FramesOf(file, "main", span);
  ASSERT_EQ(frames.size(), 21);
  for (int i = 0; i < 21; ++i) {
    EXPECT_THAT(PlaceOf(frames[i]), IsNear(PlaceOf(first[i]), 0.01));
    EXPECT_GT(PlaceOf(frames[i]).z, -8);  // the wall has pushed it in
    EXPECT_FALSE(frames[i].cut());
  }
  EXPECT_EQ(FramesOf(file, "late", span).size(), 21);
  Recording recording = file.Open();
  Vec3 rival(0);
  RunAgain(recording, Rerun::kAll, span, [&](const TickOutput& tick) {
    const WorldView world(*tick.world, tick.time, tick.time);
    rival = world.Locate(*world.Find(2)).pose.position;
    return true;
  });
  EXPECT_THAT(rival, IsNear(Vec3(60, 0, 3), 1e-6));
  EXPECT_THAT(file.faults, IsEmpty());
}

TEST(LiveRecording, FromAnyTimeEveryFeedHasTheBitsThatAired) {
  TemporaryFile file(Show().bytes);
  for (const auto& [feed, aired] : Show().aired) {
    for (size_t first = 7; first < aired.size(); first += 41) {
      if (aired[first].state() != v1::FRAME_STATE_LIVE) continue;
      const Instant from{aired[first].epoch(), Micros(aired[first].time_us())};
      const std::vector<v1::Frame> frames =
          FramesOf(file, feed, {from, {from.epoch, from.time + 200ms}});
      ASSERT_FALSE(frames.empty());
      for (size_t i = 0; i < frames.size(); ++i)
        ASSERT_EQ(frames[i].SerializeAsString(), aired[first + i].SerializeAsString())
            << feed << first;
    }
  }
  EXPECT_THAT(file.faults, IsEmpty());
}

TEST(LiveRecording, AReshootFilmsTheSameGameAtAnotherRateWithOtherCameras) {
  TemporaryFile file(Show().bytes);
  Recording recording = file.Open();
  const std::string toml =
      "tick_rate = 50\n[[cameras]]\nname = 'eye'\ntargets.ids = [2]\nfirst_person.offset = [0, 0, "
      "0]";
  std::map<uint32_t, int> ticks;
  ShootAgain(recording, {ReadConfig({"config", toml}, {}, {}).config}, {},
             [&](const TickOutput& tick) {
               ++ticks[tick.epoch];
               // The second publisher's snapshots come last, so a hasty step would find its entity
               // behind.
               if (tick.time > 100ms) {
                 EXPECT_THAT(tick.Find("program")->shot.pose.position,
                             IsNear(Vec3(4 * Seconds(tick.time).count(), 0, 3), 1e-6));
               }
               return true;
             });
  EXPECT_EQ(ticks, (std::map<uint32_t, int>{{1, 796}, {2, 96}}));
  EXPECT_THAT(file.faults, IsEmpty());
}

TEST(LiveRecording, CutAtAnyLengthItYieldsEveryWholeBlock) {
  const std::string& bytes = Show().bytes;
  const std::vector<Stretch> stretches = StretchesOf(bytes);
  std::set<size_t> lengths;
  for (size_t length = 0; length < bytes.size(); length += 1 + length / 8) lengths.insert(length);
  for (const Stretch& stretch : std::span(stretches).last(3))
    lengths.insert({stretch.start, stretch.start + 23, stretch.end - 1});
  for (const size_t length : lengths) {
    TemporaryFile file(bytes.substr(0, length));
    if (length < stretches.front().start) {
      EXPECT_THAT(ErrorOf([&] { file.Open(); }),
                  HasSubstr(length < 12 ? "is not a recording" : "has no whole header"));
      continue;
    }
    EXPECT_EQ(TicksIn(file),
              TicksWhere(stretches, [&](const Stretch& stretch) { return stretch.end <= length; }));
    EXPECT_THAT(file.faults, HasSubstr("cut short"));
  }
}

TEST(LiveRecording, AFlippedByteCostsItsOwnBlockAndNeverGivesAWrongPose) {
  const std::vector<Stretch> stretches = StretchesOf(Show().bytes);
  std::set<size_t> places{0, 8};
  for (size_t place = 0; place < Show().bytes.size(); place += 4999) places.insert(place);
  for (size_t byte = 0; byte < 24; byte += 3) places.insert(stretches.at(2).start + byte);
  for (const size_t place : places) {
    std::string bytes = Show().bytes;
    bytes[place] ^= 0x10;
    TemporaryFile file(bytes);
    const auto whole = [&](const Stretch& stretch) {
      return place < stretch.start || place >= stretch.end;
    };
    EXPECT_EQ(TicksIn(file), TicksWhere(stretches, whole)) << place;
    if (!std::ranges::all_of(stretches, whole)) {
      EXPECT_THAT(file.faults, ::testing::ContainsRegex("is damaged at byte|cut short")) << place;
    }
  }
}

TEST(LiveRecording, AfterDamageOrALostHeaderTheCamerasGoOnFromTheNextKeyframe) {
  for (const size_t place : {size_t{60}, StretchesOf(Show().bytes).at(1).start + 30}) {
    std::string bytes = Show().bytes;
    bytes[place] ^= 1;
    TemporaryFile file(bytes);
    const std::vector<v1::Frame> frames = FramesOf(file, "main");
    ASSERT_GT(frames.size(), 200);
    EXPECT_THAT(PlaceOf(frames.back()), IsNear(PlaceOf(Show().aired.at("main").back()), 1e-6));
    EXPECT_THAT(file.faults, HasSubstr(place == 60 ? "lost its header" : "is damaged"));
  }
}

TEST(LiveRecording, ThePlayThatWaitedInTheDelayAirsPastALoss) {
  // Loses a few records from the middle of a block, as a slow disk would.
  const TemporaryFile whole(Show().bytes);
  BlockReader reader(whole.path);
  std::string bytes = RecordingSignature();
  uint32_t number = 0;
  while (const std::optional<Block> block = reader.Next()) {
    std::string payload;
    reader.Read(*block, payload);
    v1::Records records;
    if (block->kind != BlockKind::kRecords)
      bytes += BlockPrefix(block->kind, number++, payload) + payload;
    if (block->kind != BlockKind::kRecords || !records.ParseFromString(payload)) continue;
    for (const v1::Record& record : records.records()) {
      v1::Records one;
      *one.add_records() = record;
      const std::string framed =
          BlockPrefix(block->kind, number++, one.SerializeAsString()) + one.SerializeAsString();
      if (record.entry().message().snapshot().time_us() != 6'000'000) bytes += framed;
    }
  }
  TemporaryFile file(bytes);
  const std::vector<v1::Frame> frames = FramesOf(file, "main", {{}, {1, 7s}});
  EXPECT_EQ(frames.back().time_us(), 5'900'000);
  EXPECT_THAT(PlaceOf(frames.back()),
              IsNear(PlaceOf(Show().aired.at("main").at(frames.back().tick())), 1e-9));
}

TEST(LiveRecording, ANewerFormatSaysSoAndYieldsWhatIsKnown) {
  std::string bytes = Show().bytes + BlockPrefix(static_cast<BlockKind>(9), 9999, "new") + "new";
  bytes[8] = 2;
  TemporaryFile file(bytes);
  EXPECT_EQ(TicksIn(file).size(), Show().aired.at("program").size());
  EXPECT_THAT(file.faults, HasSubstr("has format 2, and this version reads format 1"));
}

}  // namespace
}  // namespace camdirector
