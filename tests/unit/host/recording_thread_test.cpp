#include <filesystem>
#include <future>

#include "formats/rerun.h"
#include "support/recorded_show.h"

namespace camdirector {
namespace {

TEST(LiveArchive, AStuckDiskLosesCountedDataButNoTickAndTheRecordingGoesOn) {
  Usage usage;
  std::string bytes;
  std::promise<void> unstick;
  const std::shared_future<void> unstuck = unstick.get_future();
  const auto lost = [&] {
    return usage.metrics.Text({}).find("lost_bytes_total 0\n") == std::string::npos;
  };
  {
    const auto append = [&](std::string_view more) {
      unstuck.wait();
      bytes += more;
    };
    RecordingThread recording_thread(
        {[&](const std::string& /*session*/) { return append; }, 300'000}, usage.metrics);
    SimulatedRoom room({.recording_thread = &recording_thread}, &usage);
    const ClientPtr game = room.Publisher("tick_rate = 20\n" + OneCamera("follow = {}"));
    const ClientPtr fan = room.Watcher();
    room.Stream(game, 0, 90);
    EXPECT_GE(fan->LiveFrames().size(), 90 * 20 - 2);
    unstick.set_value();
    while (!lost()) std::this_thread::yield();
    room.Stream(game, 90, 102);
  }
  TemporaryFile file(bytes);
  Recording recording = file.Open();
  Micros last{0};
  RunAgain(recording, Rerun::kAll, {}, [&](const TickOutput& tick) {
    last = tick.time;
    EXPECT_NEAR(tick.Find("main")->shot.pose.position.x, 10 * Seconds(tick.time).count(), 1e-3);
    return true;
  });
  EXPECT_GT(last, Seconds(101));
  EXPECT_THAT(file.faults, HasSubstr("lacks what the disk could not take"));
}

TEST(RecordingThread, NeverOverwritesAFileNorLetsANameChooseAPath) {
  std::string folder = std::filesystem::temp_directory_path() / "archive-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  for (int copy = 0; copy < 5; ++copy) AppendToNewFile(folder, "final")("data");
  EXPECT_THAT(ErrorOf([&] { AppendToNewFile(folder, "../final"); }), HasSubstr("session"));
  for (const auto& file : std::filesystem::directory_iterator(folder))
    EXPECT_EQ(file.file_size(), 4);
  EXPECT_EQ(std::filesystem::remove_all(folder), 6);
}

}  // namespace
}  // namespace camdirector
