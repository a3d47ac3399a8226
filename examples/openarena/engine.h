// What these modules need of the interface between ioquake3 and OpenArena 0.8.8: the numbers of
// some calls, and the layout of what they pass. Lengths are in the game's units, of about an inch.
#ifndef OPENARENA_ENGINE_H
#define OPENARENA_ENGINE_H

#include <stdint.h>

enum { kMaxPlayers = 64, kMaxEntities = 1024, kMaxSnapshotEntities = 256, kMaxPath = 64 };

// The engine's calls to a server module, and that module's calls to the engine.
enum { kServerInit = 0, kServerRunFrame = 8 };
enum {
  kServerPrint = 0,
  kServerGetSetting = 7,
  kServerOpenFile = 10,
  kServerReadFile = 11,
  kServerCloseFile = 13,
  kServerLocateWorld = 15,
  kServerSendCommand = 17,
  kServerSetString = 18,
  kServerGetString = 19
};

// The same for a client module.
enum { kClientInit = 0, kClientShutdown = 1, kClientConsoleCommand = 2, kClientDrawFrame = 3 };
enum {
  kClientPrint = 0,
  kClientError = 1,
  kClientGetSetting = 6,
  kClientCountWords = 7,
  kClientGetWord = 8,
  kClientOpenFile = 10,
  kClientRunCommand = 14,
  kClientUpdateScreen = 17,
  kClientCountMapModels = 19,
  kClientGetMapModel = 20,
  kClientPlaceSound = 32,
  kClientPlaceListener = 33,
  kClientStartMusic = 35,
  kClientLoadWorld = 36,
  kClientLoadModel = 37,
  kClientLoadShader = 39,
  kClientClearScene = 40,
  kClientAddModel = 41,
  kClientAddPolygon = 42,
  kClientAddLight = 43,
  kClientRenderScene = 44,
  kClientSetColor = 45,
  kClientDrawImage = 46,
  kClientGetJoint = 48,
  kClientGetDisplay = 49,
  kClientGetStrings = 50,
  kClientGetSnapshotNumber = 51,
  kClientGetSnapshot = 52,
  kClientGetCommand = 53
};

// Numbered strings that describe the match: its map, players, models, sounds and leading scores.
enum { kStringCount = 1024 };
enum {
  kStringServerInfo = 0,
  kStringFileChecksums = 1,
  kStringFirstScore = 6,
  kStringSecondScore = 7,
  kStringFlagStates = 23,
  kStringShaderSwaps = 24,
  kStringFirstPlayer = 544
};
typedef struct {
  int32_t starts[kStringCount];  // in `text`, whose first byte is the empty string
  char text[16000];
  int32_t used;
} MatchStrings;

typedef struct {
  int32_t kind, start_ms, duration_ms;
  float base[3], rate[3];
} Motion;

enum { kEntityItem = 2, kEntityMover = 4, kEntityKill = 73 };
enum { kItemRedFlag = 34, kItemBlueFlag = 35, kItemWhiteFlag = 46 };
enum { kFlagTeleportToggle = 4 };
enum { kWeaponCount = 14 };

// What a client is told about one entity.
typedef struct {
  int32_t number, kind, flags;
  Motion position, rotation;
  int32_t times[2];
  float vectors[4][3];
  int32_t other, second_other;  // of a kill: the victim and the killer
  int32_t ground, light, looping_sound, model, second_model, player, model_frame, solid;
  int32_t event, event_detail, powerups, weapon, legs_animation, torso_animation, extra;
} EntityState;

enum { kSendToNobody = 0x1, kSendToSome = 0x2, kSendToOne = 0x100 };
enum { kContentsSolid = 1 };

// The start of each item in the server module's array of entities.
typedef struct {
  EntityState state, unused_state;
  int32_t in_world, unused_count, audience, unused_client, is_map_model;
  float low[3], high[3];  // its box, from `position`
  int32_t contents;
  float unused_bounds[6];
  float position[3], angles[3];
} ServerEntity;

enum { kModeAlive = 0, kModeSpectator = 2, kModeDead = 3, kModeIntermission = 5 };
enum { kTeamNone = 0, kTeamRed = 1, kTeamBlue = 2, kTeamSpectator = 3 };
enum { kPowerupRedFlag = 7, kPowerupBlueFlag = 8, kPowerupWhiteFlag = 9 };

typedef struct {
  int32_t input_ms, mode, unused_a[3];
  float position[3];  // 24 above the feet
  float velocity[3];
  int32_t unused_b[15], flags, unused_c[8], number, unused_d[2];
  float pitch, yaw, roll;  // degrees
  int32_t eye_above_position;
  int32_t unused_e[4], health, unused_f[15];
  int32_t score, hits, rank, team, unused_g[2], last_attacker, unused_h[7], captures, unused_i;
  int32_t powerups[16], unused_j[19], ping, unused_k[3];
} PlayerState;

// All that the stock client module needs to draw one of the server's frames.
typedef struct {
  int32_t flags, ping, time_ms;
  uint8_t hidden_areas[32];
  PlayerState viewer;
  int32_t entity_count;
  EntityState entities[kMaxSnapshotEntities];
  int32_t unused_count, last_command;  // the commands up to this number run as it is reached
} Snapshot;

enum { kSceneWithoutWorld = 1 };

// What the renderer is given to draw a scene.
typedef struct {
  int32_t x, y, width, height;
  float horizontal_fov, vertical_fov;  // degrees
  float position[3];
  float axes[3][3];  // forward, left and up
  int32_t time_ms, flags;
  uint8_t unused[288];
} SceneView;

enum { kModelMesh = 0, kModelLightning = 6 };
enum { kDrawNeverDark = 1, kDrawNotInMirrors = 4, kDrawOverWalls = 8 };

// One thing in a scene: a mesh, a sprite or a beam.
typedef struct {
  int32_t kind, flags, handle;
  float lit_from[3], unused_a;
  float axes[3][3];
  int32_t is_scaled;  // The axes are not of unit length.
  float position[3];
  int32_t unused_b[15];
} SceneModel;

typedef struct {
  float position[3], unused[3];
} SceneVertex;

// A named place on a model, in the model's own axes.
typedef struct {
  float position[3], axes[3][3];
} Joint;

typedef struct {
  int32_t unused_a[2826], width, height, unused_b[5];
} Display;

// The build fails here if a layout above does not have the engine's size.
typedef char EntityStateSize[sizeof(EntityState) == 208 ? 1 : -1];
typedef char SceneViewSize[sizeof(SceneView) == 368 ? 1 : -1];
typedef char SceneModelSize[sizeof(SceneModel) == 140 ? 1 : -1];
typedef char PlayerStateSize[sizeof(PlayerState) == 468 ? 1 : -1];

#endif  // OPENARENA_ENGINE_H
