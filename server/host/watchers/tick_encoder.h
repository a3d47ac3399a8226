#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "host/watchers/buffer_pool.h"
#include "host/watchers/known_entities.h"
#include "math/axes.h"
#include "session/game_data_cursor.h"

namespace camdirector {

// Serialises ticks for watchers. Each `Audience` owns a `TickEncoder`, from which its subscriptions
// and level feeds take their bytes.

/// How one connection wants its messages.
struct Format {
  Axes axes = Axes::kUnity;
  Carrier carrier = Carrier::kTcp;

  auto operator<=>(const Format&) const = default;
};

/// What one subscription or request uses of a tick.
struct Need {
  std::string_view feed;  // empty for none
  bool entities = false;
  bool level = false;
  bool game_data = false;
};

/// Says what a tick holds. In a cluster, a relayed tick may hold only what the room's watchers were
/// known to need, and a watcher that needs more waits for a later tick.
class TickContents {
 public:
  virtual ~TickContents() = default;
  virtual bool Has(const Need& need) const = 0;
  bool operator==(const TickContents&) const = default;
};

/// Serialises ticks for an audience: only what is asked for, and once for each feed and format.
class TickEncoder {
 public:
  /// Call the other methods only between `Begin` and `End`. `contents` is null if the tick holds
  /// everything.
  void Begin(const TickOutput& tick, const TickContents* contents);
  void End();

  const TickOutput& tick() const { return *tick_; }
  bool Has(const Need& need) const { return contents_ == nullptr || contents_->Has(need); }

  /// Counts the ticks begun, from 1.
  uint64_t serial() const { return serial_; }

  const WorldView& world() { return *WorldOf("").view; }

  /// `place` is the feed's index among the tick's feeds.
  const Bytes& Frame(size_t place, Format format);
  Bytes PrivateFrame(const std::string& feed, const Picture& picture, Format format);
  const Bytes& Entities(const std::string& feed, Format format);

  /// Whether `Entities` has already serialised that feed and format on this tick.
  bool HasEntities(std::string_view feed, Format format) const;

  /// Null if nothing has changed since the last tick. `reset` describes every entity.
  const Bytes& EntityChanges(const std::string& feed, Format format, bool reset);

  const Bytes& Event(const std::string& feed, size_t index, Format format);
  const Bytes& LevelPart(size_t part, Format format);

  /// One item of a range that `GameDataCursor` has found due on this tick.
  const Bytes& GameData(const std::string& feed, const GameDataCursor::Range& range,
                        uint64_t number, Carrier carrier);

  /// Whether `GameData` has already serialised the first item of that range on this tick.
  bool HasGameData(std::string_view feed, const GameDataCursor::Range& range,
                   Carrier carrier) const;

  /// One `packed` message in place of several. Watchers who were sent the same ones share it.
  const Bytes& Packed(const std::vector<Bytes>& messages, Format format);

  /// Null unless `Packed` has had those messages on this tick.
  const Bytes* FindPacked(const std::vector<Bytes>& messages) const;

 private:
  enum class Kind : uint8_t {
    kFrame,
    kEntities,
    kChanges,
    kReset,
    kEvent,
    kLevel,
    kGameData,
    kGameDataRestart,
    kEndedGameData
  };

  struct FeedWorld {
    std::optional<WorldView> view;
    uint64_t viewed = 0;  // the serial of the last tick that used `view`
    KnownEntities known;
    uint64_t listed = 0;  // the serial of the last tick that updated `known`
  };

  struct Encoded {
    uint64_t serial = 0;
    Bytes bytes;
  };

  template <typename Encode>
  const Bytes& Once(Kind kind, std::string_view feed, size_t index, Format format,
                    const Encode& encode);

  bool IsEncoded(Kind kind, std::string_view feed, size_t index, Format format) const;
  Kind KindOf(const GameDataCursor::Range& range, uint64_t number) const;

  /// What a feed shows: its replay, or else the time on air.
  FeedWorld& WorldOf(std::string_view feed);

  const TickOutput* tick_ = nullptr;
  const TickContents* contents_ = nullptr;
  uint64_t serial_ = 0;
  std::map<std::string, FeedWorld, std::less<>> worlds_;  // a replay's is under its output's name
  std::map<std::tuple<Kind, size_t, Format, std::string>, Encoded, std::less<>> encoded_;
  std::map<std::vector<Bytes>, Bytes> packed_;
  v1::ServerMessage entities_;  // kept for the memory of its arrays
  BufferPool frame_buffers_;
  BufferPool entity_buffers_;
};

}  // namespace camdirector
