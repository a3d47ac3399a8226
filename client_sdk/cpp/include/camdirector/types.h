#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace camdirector::client {

/// On the publisher's clock.
using GameTime = std::chrono::microseconds;

/// The game's own number for an entity: not 0, unique in the session, reusable after despawn.
using EntityId = uint64_t;

/// An engine's directions and unit of length. The server converts to and from them.
enum class Axes : uint8_t { kSession, kUnity, kGodot, kUnreal, kSource, kGltf, kBlender };

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// From local to world.
struct Quat {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
};

struct EntityInfo {
  std::string name;
  std::vector<std::string> tags;
  double radius = 0;             // world units that a group keeps in frame round the entity
  double weight = 1;             // pull on a group; 0 leaves the entity out
  std::optional<Vec3> box;       // its size along its own axes, if it is a wall that moves
  std::optional<double> height;  // world units; without one, what each camera assumes
  double origin_share = 0;  // where its origin lies in that height: 0 at the feet, 1 at the top
  std::optional<double> eye_height;  // world units above its feet
};

struct Transform {
  EntityId id = 0;
  Vec3 position;
  std::optional<Quat> rotation;  // without one, the entity faces the way it moves
  bool teleported = false;       // it jumped here, and did not travel

  // For a sender that works these out from positions, as one that plays a trace does.
  bool guessed_teleport = false;  // cameras ignore the jump if it is undone at once
  bool guessed_rotation = false;  // it only faces the way the entity moves

  std::optional<Quat> aim;  // the rotation of its view, if that is not its body's
};

/// What a triangle of the level stops.
enum class Blocks : uint8_t { kBoth, kSight, kCamera };

/// A box along the axes, by two opposite corners.
struct Volume {
  Vec3 corner;
  Vec3 opposite;
};

/// What a level has beside solid walls.
struct LevelDetails {
  std::vector<Blocks> blocks;    // one for each triangle, or empty if all block both
  std::vector<Volume> keep_in;   // if there are any, cameras stay inside one of them
  std::vector<Volume> keep_out;  // cameras stay out of these
  std::string file;  // the path that it was read from, if any, for an exported config to name
};

struct Event {
  GameTime time{0};
  std::string kind;         // the game's own word, such as "kill"
  EntityId subject = 0;     // who did it, or 0
  EntityId object = 0;      // to whom, or 0
  double importance = 0.5;  // 0 to 1
  std::optional<Vec3> position;
};

/// Whom a camera films: every entity that matches any item, or every entity if there is none.
struct Targets {
  std::vector<std::string> tags;
  std::vector<std::string> names;
  std::vector<EntityId> ids;
};

/// Sticks are -1 to 1 and lapse after 250 ms, so send them at 10 Hz or more.
struct Steering {
  double look_x = 0;            // positive turns right
  double look_y = 0;            // positive looks up
  double move_x = 0;            // positive moves right
  double move_y = 0;            // positive moves up
  double move_z = 0;            // positive moves forward
  double zoom = 0;              // positive moves in
  double turn_yaw = 0;          // degrees, applied once, for a mouse; positive turns right
  double turn_pitch = 0;        // degrees, applied once; positive looks down
  std::optional<double> yaw;    // degrees: turn to this heading, the short way
  std::optional<double> pitch;  // degrees: tilt to this pitch
};

struct Lens {
  bool orthographic = false;
  double fov = 60;             // degrees, vertical; unless orthographic
  double ortho_size = 0;       // half the frame's height in world units; if orthographic
  double aspect = 16.0 / 9;    // width over height
  double near_clip = 0.1;      // world units
  double far_clip = 5000;      // world units
  double focus_distance = 10;  // world units along the view
};

/// Ready to put on a camera of the engine that `axes` names.
struct Pose {
  Vec3 position;
  Quat rotation;
  Lens lens;
  Axes axes = Axes::kUnity;
};

/// The entity that a camera follows, and how much the pose depends on it.
struct Anchor {
  EntityId entity = 0;
  Vec3 position;               // as the server had it
  double position_weight = 0;  // 0 to 1
  double aim_weight = 0;       // 0 to 1
};

struct Blending {
  std::string from;  // the camera being left
  double share = 0;  // 0 to 1, of the new camera
};

enum class FrameState : uint8_t { kLive, kPaused, kStale };

/// Who chooses a switched output's shots.
enum class Control : uint8_t { kNone, kRules, kDirector, kTaken, kHeld };

struct Replaying {
  GameTime time{0};  // shown
  GameTime from{0};
  GameTime to{0};
  double speed = 1;  // 0 for a still
};

struct Frame {
  std::string feed;
  uint64_t tick = 0;
  double exact_tick = 0;  // in a sample, between the ticks of two frames
  uint32_t epoch = 0;
  GameTime time{0};  // on air; it is the time shown, except in a replay
  Pose pose;
  uint32_t shot = 0;
  bool cut = false;  // another shot than in the frame or sample before, skipped frames or not
  FrameState state = FrameState::kLive;
  bool target_lost = false;
  bool out_of_frame = false;  // a limit keeps a target out of the safe area
  EntityId subject = 0;
  std::string subject_name;
  std::string camera;  // on a switched output, the camera shown; empty for a free place
  std::optional<Blending> blending;  // while it is on its way to that camera
  Vec3 pivot;                        // the point that the camera turns about
  std::optional<Anchor> anchor;
  Control control = Control::kNone;
  std::optional<Replaying> replay;  // while a switched output shows the past
  Vec3 origin;                      // the sum of the game's origin shifts, which positions include
  std::string epoch_label;          // as the publisher gave it, such as the map's name
  bool worth_showing = false;       // on an inset: it shows something that its main output misses
  EntityId hidden = 0;              // do not draw this entity, since the camera is in its eyes

  /// The time to draw: that of the replay, or else the time on air.
  GameTime shown_time() const { return replay ? replay->time : time; }
};

/// Some of the game's own bytes, as a publisher sent them.
struct GameData {
  uint32_t epoch = 0;
  GameTime time{0};
  std::vector<std::byte> data;
  bool key = false;      // a client can start from it
  bool restart = false;  // a key that does not follow on: forget all earlier state first
};

}  // namespace camdirector::client
