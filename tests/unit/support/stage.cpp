#include "support/stage.h"

#include <google/protobuf/text_format.h>

#include "formats/config_toml.h"

namespace camdirector {

Stage::Stage(const std::string& toml, int heroes, const Limits& limits)
    : session(ReadConfig({"test.toml", toml}, {}, limits).config, 1, limits) {
  const std::string axes = "axes: " + v1::Axes_Name(session.config()->axes());
  Join(kGame, "role: ROLE_PUBLISHER " + axes);
  Join(kOperator, "role: ROLE_OPERATOR " + axes);
  for (int id = 1; id <= heroes; ++id) {
    Send(fmt::format("spawn {{ id: {0} name: 'hero{0}' tags: 'hero' }}", id));
  }
}

void Stage::Join(SenderId id, const std::string& join) {
  v1::LogEntry entry;
  entry.set_sender(id);
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(join, entry.mutable_join()));
  Log(entry);
}

void Stage::Log(const v1::LogEntry& entry) {
  if (auto tick = session.Apply(entry)) ticks.push_back(*std::move(tick));
  log.push_back(entry);
  for (Notice& notice : session.TakeNotices()) notices.push_back(std::move(notice));
}

void Stage::Send(const v1::ClientMessage& message, SenderId from) {
  v1::LogEntry entry;
  entry.set_sender(from);
  *entry.mutable_message() = message;
  Log(entry);
  for (auto step = session.upcoming().step; step && step->ready; step = session.upcoming().step) {
    Log(TickEntry(step));
  }
}

void Stage::Play(double seconds, const Script& script) {
  for (int64_t left = std::llround(seconds * 60); left > 0; --left) {
    const double time = Seconds(TimeOfStep(next_snapshot_++, 60)).count();
    Send(SnapshotMessage(time, script(time)));
  }
}

void Stage::Hold(double seconds, const Pose& pose) {
  Play(seconds, [&](double) { return std::map<EntityId, Pose>{{1, pose}}; });
}

void Stage::Idle(int count) {
  while (count-- > 0) Log(TickEntry(std::nullopt));
}

std::vector<Picture> Stage::Pictures(const std::string& feed) const {
  std::vector<Picture> pictures;
  for (const TickOutput& tick : ticks) {
    if (const Picture* picture = tick.Find(feed)) pictures.push_back(*picture);
  }
  return pictures;
}

int Stage::Cuts(const std::string& feed) const {
  return static_cast<int>(std::ranges::count_if(Pictures(feed), &Picture::cut));
}

namespace {

template <typename Measure>
double Largest(const std::vector<Picture>& pictures, const Measure& measure) {
  double largest = 0;
  for (size_t i = 1; i < pictures.size(); ++i) {
    if (pictures[i].cut) continue;
    largest = std::max(largest, measure(pictures[i - 1].shot.pose, pictures[i].shot.pose));
  }
  return largest;
}

}  // namespace

double Stage::LargestMove() const {
  return Largest(Pictures(), [](const Pose& a, const Pose& b) {
    return glm::distance(a.position, b.position);
  });
}

double Stage::LargestTurn() const {
  return Largest(Pictures(), [](const Pose& a, const Pose& b) {
    return DegreesBetween(a.rotation, b.rotation);
  });
}

std::vector<std::string> TargetRigs() {
  std::vector<std::string> rigs = kSingleTargetRigs;
  rigs.emplace_back("group = {}");
  rigs.emplace_back("lens = { orthographic = true }\ngroup = {}");
  return rigs;
}

}  // namespace camdirector
