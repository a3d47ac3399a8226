#pragma once

#include "camdirector/connection.h"

namespace camdirector::client {

struct SessionInfo {
  int tick_rate = 0;
  std::vector<std::string> cameras;  // with each slot of a template
  double delay = 0;                  // s that this client runs behind the game
  std::vector<std::string> outputs;  // "program", "preview" and others; feeds, as cameras are
  std::vector<std::string> insets;   // the outputs whose director complements "program"
};

struct Extras {
  bool entities = false;   // at the feed's time, for `Entities`
  bool events = false;     // as they come to air
  bool plan = false;       // of the output's director; for operators
  bool level = false;      // for `level`
  double max_rate = 0;     // poses a second of game time, 1 to 240, or 0 for one a tick
  double batch = 0;        // s that frames may wait to share a write, 0 to 0.5
  bool game_data = false;  // in each sample
  bool packed = false;     // each batch comes compressed; it needs a `batch`
};

/// Both sides of a triangle are solid.
struct Level {
  Vec3 place;                  // what `corners` are measured from; add a frame's `origin` too
  std::vector<float> corners;  // x, y, z of three corners for each triangle
};

struct PlannedShot {
  GameTime start{0};
  std::string camera;  // empty for a free place
  EntityId subject = 0;
  std::string reason;  // for people
};

/// What an output's director means to show. One comes at each cut, and as it changes.
struct Plan {
  std::string feed;
  std::vector<PlannedShot> shots;  // the first is its present one
  std::vector<Event> events;       // to come
  bool overruled = false;          // an operator has taken a camera, or holds the shot
};

struct Updates {
  std::vector<Frame> frames;
  std::vector<Event> events;
  std::vector<Reply> replies;
  std::vector<Plan> plans;
};

struct Sampled : Frame {
  enum class Method : uint8_t { kInterpolated, kExtrapolated, kHeld };

  Method method = Method::kHeld;
  GameTime margin{0};  // from the sample to the newest frame; negative past it

  /// With `Extras::game_data`: all up to `shown_time` that no earlier sample has had, in order.
  std::vector<GameData> game_data;
  /// The one after those, to interpolate towards. A later sample has it again, when it is due.
  std::optional<GameData> next_game_data;
};

struct Entity {
  EntityId id = 0;
  std::shared_ptr<const EntityInfo> info;
  Vec3 position;
  Quat rotation;
};

/// Where the game draws an entity now, if it does.
using Locator = std::function<std::optional<Vec3>(EntityId)>;

/// Watches feeds of a session, and steers cameras of its own. It may connect before the session
/// starts; its requests are then answered at the start.
class Spectator : public Connection {
 public:
  enum class Role : uint8_t { kSpectator, kCrew, kOperator };

  /// Crew watch without the public delay, and have no private cameras.
  explicit Spectator(const Options& options, Role role = Role::kSpectator);
  ~Spectator();

  RequestId Subscribe(const std::string& feed, Extras extras = {});
  RequestId Unsubscribe(const std::string& feed);

  /// Opens or changes a private camera, which is then a feed. `toml` holds the keys of one camera,
  /// over those of the configured camera `copy_of` if one is named.
  RequestId OpenCamera(const std::string& name, const std::string& toml,
                       const std::string& copy_of = "");
  RequestId CloseCamera(const std::string& name);

  // For private cameras. An operator may name configured ones too.

  RequestId Retarget(const std::string& camera, const Targets& targets);
  RequestId Snap(const std::string& camera);

  /// Turns show in the very next sample, before the server has them.
  void Steer(const std::string& camera, const Steering& steering);

  // Only with `Options::segments`. On a stream each gives an error reply.

  /// Holds every feed where it is, or goes on from there.
  void PausePlayback(bool paused);

  /// Plays from about so far before the live picture, within the replay window. 0 is live.
  void PlayFrom(double seconds_ago);

  /// Takes in what has arrived. Call it once a game frame, before sampling.
  Updates Poll();

  /// The pose at the instant that the game draws. With `locate`, it is moved so that the followed
  /// entity is where the shot has it. Empty until the feed's first frame.
  std::optional<Sampled> Sample(const std::string& feed, GameTime render_time,
                                const Locator& locate = {});

  /// For a client with no game clock: the pose now, a little behind the newest frame. All feeds
  /// play as far behind as the lowest `Extras::max_rate` and the connection's batch need, and far
  /// enough to have the next game data.
  std::optional<Sampled> SampleNow(const std::string& feed, const Locator& locate = {});

  /// The entities at the instant of a sample, if its feed has `Extras::entities`.
  std::vector<Entity> Entities(const Frame& sample) const;

  /// Empty until the session is on air.
  const std::optional<SessionInfo>& info() const;

  /// Null unless a feed has `Extras::level` and all of one has come. A change replaces the object.
  const std::shared_ptr<const Level>& level() const;

 private:
  struct Feeds;
  std::unique_ptr<Feeds> feeds_;
};

}  // namespace camdirector::client
