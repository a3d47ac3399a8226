#pragma once

#include <span>

#include "camdirector/connection.h"

namespace camdirector::client {

struct PublisherOptions {
  std::string name;              // a restarted game with this name takes its entities back
  std::string config;            // TOML, used if this publisher starts the session
  bool peer = false;             // a game client: it only streams its own entities and events
  bool own_clock = false;        // its times are not the game's; the server estimates the offset
  bool flags_teleports = false;  // it flags every teleport, so the server guesses none
  double speed = 1;              // game seconds a real second
  bool unpaced = false;          // for tests: the session runs as fast as its data arrives
};

/// Streams a game into a session. What is sent while the link is down is kept and sent later.
class Publisher : public Connection {
 public:
  explicit Publisher(const Options& options, const PublisherOptions& publishing = {});

  /// Describes an entity, which is present from its first snapshot. Call again to change it.
  void Spawn(EntityId id, const EntityInfo& info, std::optional<GameTime> time = {});

  /// `last_present` defaults to the time of the last snapshot.
  void Despawn(EntityId id, std::optional<GameTime> last_present = {});

  /// An entity left out is at rest, unless `complete_through` is earlier than `time`: then the
  /// server waits for it from that time on.
  void Snapshot(GameTime time, std::span<const Transform> transforms,
                std::optional<GameTime> complete_through = {});

  void Send(const Event& event);

  /// Sends some of the game's own bytes, before the snapshot of the same time. `key` says that a
  /// client can start from these. Send a key first in each epoch, and then every second or two.
  void SendGameData(GameTime time, std::span<const std::byte> data, bool key);

  /// Says that some game data has been left out. Watchers restart from the next key, and the deltas
  /// before that are dropped.
  void BreakGameData();

  /// From `time` on, every position is the old one plus `offset`. Call before that snapshot.
  RequestId ShiftOrigin(GameTime time, const Vec3& offset);

  RequestId Pause();

  /// Give the time if the game's clock ran on through the pause.
  RequestId Resume(std::optional<GameTime> time = {});

  /// A new map, a seek or a restart. The new epoch starts at the next snapshot.
  RequestId StartEpoch();

  /// The same, with a label for its frames, such as the map's name. Before the first snapshot, it
  /// labels the first epoch. Later epochs keep the label until they are given another.
  RequestId StartEpochWithLabel(const std::string& label);

  /// The match is over. The delayed feed still plays out.
  RequestId End();

  /// Takes effect on the next tick. After `StartEpoch` it waits for that epoch to come to air, so a
  /// new map's cameras never film the end of the old one.
  RequestId SetConfig(const std::string& toml);

  /// Takes effect, and is answered, when that game time comes to air.
  RequestId SetConfigAt(GameTime time, const std::string& toml);

  /// Replaces the level from the next snapshot on; with no triangles there is none. `triangles`
  /// has three indices into `vertices` for each. It copies the mesh, so call it as a map loads.
  RequestId SetLevel(std::span<const Vec3> vertices, std::span<const uint32_t> triangles);
  RequestId SetLevelWithDetails(std::span<const Vec3> vertices, std::span<const uint32_t> triangles,
                                const LevelDetails& details);

  // These take effect when the time of the last snapshot comes to air, and are answered then.

  /// `toml` holds the keys of one camera.
  RequestId PutCamera(const std::string& toml);
  RequestId RemoveCamera(const std::string& camera);
  RequestId Retarget(const std::string& camera, const Targets& targets);

  /// Puts a camera, or with no name every camera, at its goal with a cut.
  RequestId Snap(const std::string& camera = "");

  /// Answers, errors and warnings since the last call. Call it once a game frame.
  std::vector<Reply> Poll();

  /// With `own_clock`: game time minus this client's, as of the last `Poll`.
  std::optional<GameTime> clock_offset() const { return clock_offset_; }

 private:
  RequestId SendStartEpoch(const std::optional<std::string>& label);

  std::optional<GameTime> last_time_;
  std::optional<GameTime> last_complete_;
  std::optional<GameTime> clock_offset_;
};

}  // namespace camdirector::client
