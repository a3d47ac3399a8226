#pragma once

#include "host/watchers/game_data_feed.h"
#include "host/watchers/watcher_budget.h"

namespace camdirector {

/// Sends one feed to one connection, with the entities, game data, events and plans that it asked
/// for. A `Watcher` has one for each feed and each private camera.
class Subscription {
 public:
  struct PrivateCamera {
    v1::CameraConfig config;  // complete, with world positions in the connection's axes
    Camera camera;
    Picture picture;  // the camera's last picture, with its shot number
  };

  struct Reader {
    Client& client;
    Format format;
    bool may_see_entities;
    bool may_see_game_data;
    bool pays_for_streams;  // the cost of entities and game data comes out of `budget`
    WatcherBudget& budget;
    std::optional<GameDataFeed::Allowance>& game_data_allowance;
  };

  /// Refuses a rate or a batch that is out of range.
  static void Check(const v1::Subscribe& request);

  /// Takes the options of a request that has passed `Check`.
  void Change(const v1::Subscribe& request, uint64_t sequence);

  /// Call before `Show`, whenever the options or the tick's config, speed or contents have changed.
  /// False if the feed no longer exists.
  bool Bind(const std::string& feed, const TickEncoder& encoder);

  void Show(const std::string& feed, TickEncoder& encoder, const Reader& reader);

  Need NeedOf(std::string_view feed) const {
    return {own ? "" : feed, request_.entities() || own, request_.level() || own,
            request_.game_data()};
  }

  /// How many ticks may share a write.
  uint32_t batch_ticks() const { return batch_ticks_; }
  bool wants_level() const { return request_.level(); }
  bool wants_packs() const { return request_.packed(); }

  /// The sequence number of the request, for an error if the feed goes away.
  uint64_t sequence() const { return sequence_; }

  /// What it takes of its audience's budget on a tick.
  Seconds cost() const {
    return own || request_.entities() || game_data_ ? cost_.usual : Seconds(0);
  }

  /// Stops its entities and game data, and says which of those it had.
  std::string_view StopStreams() {
    const bool had_entities = request_.entities();
    const bool had_game_data = std::exchange(game_data_, nullptr) != nullptr;
    request_.clear_entities();
    request_.clear_game_data();
    cost_ = {};
    if (!had_game_data) return "entity stream";
    return had_entities ? "stream of entities and game data" : "game data";
  }

  std::unique_ptr<PrivateCamera> own;

 private:
  /// A tick on which any of these changes is sent, even if `max_rate` would skip it.
  struct Marks {
    uint32_t shot = 0;
    uint32_t epoch = 0;
    v1::FrameState state = v1::FRAME_STATE_UNSPECIFIED;

    bool operator==(const Marks&) const = default;
  };

  struct Frames {
    Bytes entities;  // may be null
    Bytes pose;      // null for no frames
    uint64_t serial = 0;
  };

  void ShowPicture(const std::string& feed, TickEncoder& encoder, const Reader& reader, bool films,
                   bool streams);
  const Picture& PictureOf(TickEncoder& encoder);
  Bytes ShowEntities(const std::string& feed, TickEncoder& encoder, const Reader& reader);
  static void Send(Frames frames, Client& client);

  std::optional<size_t> place_;  // among the tick's feeds
  bool present_ = false;         // the tick holds what this needs

  bool knows_entities_ = false;
  bool in_replay_ = false;  // as of the entities that it knows
  uint32_t stride_ = 1;     // ticks from one pose to the next
  uint32_t batch_ticks_ = 1;
  Marks marks_;     // of the last tick
  Frames skipped_;  // the last tick's unsent frames, in case it was the last of its shot
  WatcherBudget::Cost cost_;
  bool missed_jump_ = false;  // game time has jumped since its private camera last ran
  std::shared_ptr<const Plan> known_plan_;
  uint64_t sequence_ = 0;
  v1::Subscribe request_;
  std::unique_ptr<GameDataFeed> game_data_;  // null unless the request asks for it
};

}  // namespace camdirector
