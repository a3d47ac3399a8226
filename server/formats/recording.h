#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>

#include "camdirector/v1/recording.pb.h"
#include "formats/recording_file.h"
#include "session/instant.h"
#include "session/limits.h"
#include "session/refusal.h"

namespace camdirector {

/// The ticks that are wanted, both ends included.
struct Span {
  Instant from{0, Micros::min()};
  Instant to{UINT32_MAX, Micros::max()};
};

/// Takes a recording's contents in order.
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  /// A session can start here: at the start of the file, or after a seek or a loss. `entries` bring
  /// it to the keyframe.
  virtual void Start(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries) = 0;

  /// Comes before `Start` if `Restore` is to follow, so that the ticks until then need not be run.
  virtual void AwaitShow() {}
  virtual void Restore(v1::SavedShow /*show*/) {}

  /// Only `Recording::ReadToGoOn` calls this.
  virtual void Stand(const v1::Standing& /*standing*/) {}

  /// A keyframe on the way, with nothing lost since the last `Start`.
  virtual void Pass(const v1::Keyframe& /*keyframe*/) {}

  /// Some of the log is missing here, so what follows fits no session until the next `Start`.
  virtual void Lose() = 0;

  /// False once it wants no more.
  virtual bool Take(v1::Record& record) = 0;
};

/// A recording on disk. It holds one block in memory at a time.
class Recording {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// Throws `FileError` if nothing in it can be used. Damage is told to `warn`, once for each
  /// place.
  Recording(const std::string& path, Warn warn);

  const std::string& path() const { return path_; }
  const v1::RecordingHeader& header() const { return header_; }
  uint32_t format() const { return blocks_.format(); }
  uint64_t size() const { return blocks_.size(); }

  /// Those of the server that wrote it.
  Limits limits() const;

  /// Reads on from the last keyframe that is well before `from`, or else from the start.
  void Read(Instant from, RecordSink& sink);

  /// Reads so that the cameras come to `from` as they did live: by way of a saved show if this
  /// version has one, and otherwise from the start.
  void ReadWithCameras(Instant from, RecordSink& sink);

  /// Reads what a server needs to go on with the session, and returns the last whole block.
  Block ReadToGoOn(const v1::Aired& spectators, RecordSink& sink);

  /// Empty if the end of the file has none.
  std::optional<v1::Standing> LastStanding();

  /// How far that has come, from 0 to 1.
  double progress() const;

  void Tell(const std::string& fault);
  void TellLeftOut(const Refusal& why) {
    Tell(fmt::format("has an entry that is left out: {}", why.what()));
  }

 private:
  /// The blocks that a reader can start from.
  struct Index {
    std::vector<Block> keyframes;
    std::vector<Block> shows;
    Block last{};
    std::optional<uint64_t> last_gap;  // the offset after it
  };

  void FindHeader();
  Index MakeIndex();

  /// The last of some blocks whose message `fits`, which those before it do too.
  template <typename Message, typename Fits>
  std::optional<Block> FindLast(std::span<const Block> blocks, Message& message, const Fits& fits);

  /// Or else the file's first block. The result is in `keyframe` too.
  Block KeyframeBy(Instant instant, const Index& index, v1::Keyframe& keyframe);
  void ReadFrom(const Block& start, const std::optional<Block>& show, bool standings,
                RecordSink& sink);
  bool TakeState(const Block& block, RecordSink& sink);
  bool Parse(const Block& block, google::protobuf::Message& message);
  void TakeLevel(const Block& block);
  bool TakeKeyframe(const Block& block, bool running, RecordSink& sink);

  std::string path_;
  Warn warn_;
  BlockReader blocks_;
  v1::RecordingHeader header_;
  Block first_{};
  std::map<uint32_t, Block> levels_;  // by number
  std::string payload_;
  std::set<std::string> told_;
};

}  // namespace camdirector
