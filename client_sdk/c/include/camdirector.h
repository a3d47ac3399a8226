/* The C library: publishes a game, watches its feeds, and runs the show. docs/c.md is its manual.
 *
 * - Start each struct that has a `size` as CAMDIRECTOR_INIT(its type). Zero and NULL are the
 *   defaults. Later versions add fields only at the end, and use no more than `size` bytes.
 * - No call but camdirector_flush blocks, and none calls back. Use one client from one thread.
 * - A call that cannot be made returns NULL, 0 or false, and camdirector_error says why. What the
 *   server refuses comes later, as a reply.
 * - Text is UTF-8. Arguments are copied. Text and game data that come out are never NULL, and
 *   belong to the client.
 * - Times that end in _us are microseconds of game time. A NULL time takes the default.
 */
#ifndef CAMDIRECTOR_H
#define CAMDIRECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#define CAMDIRECTOR_INIT(type) (type{sizeof(type)})
#else
#define CAMDIRECTOR_INIT(type) ((type){.size = sizeof(type)})
#endif

typedef struct camdirector_client camdirector_client;

/* Identifies a command in its reply. 0 if the call could not be made. */
typedef uint64_t camdirector_request;

typedef struct camdirector_vec3 {
  double x, y, z;
} camdirector_vec3;

typedef struct camdirector_quat {
  double x, y, z, w;
} camdirector_quat;

/* ---- Any client ---- */

enum {
  CAMDIRECTOR_ROLE_SPECTATOR,
  CAMDIRECTOR_ROLE_CREW,     /* watches without the public delay */
  CAMDIRECTOR_ROLE_OPERATOR, /* also switches and edits the session's cameras */
  CAMDIRECTOR_ROLE_PUBLISHER,
  CAMDIRECTOR_ROLE_PEER /* a game client, which streams only its own entities and events */
};

/* An engine's directions and unit of length. The server converts to and from them. */
enum {
  CAMDIRECTOR_AXES_SESSION,
  CAMDIRECTOR_AXES_UNITY,
  CAMDIRECTOR_AXES_GODOT,
  CAMDIRECTOR_AXES_UNREAL,
  CAMDIRECTOR_AXES_SOURCE,
  CAMDIRECTOR_AXES_GLTF,
  CAMDIRECTOR_AXES_BLENDER
};

typedef struct camdirector_options {
  size_t size;
  int32_t role;
  int32_t axes;
  const char* server;  /* HOST:PORT, or tls://HOST:PORT; NULL for 127.0.0.1:7710 */
  const char* session; /* [A-Za-z0-9_-]{1,64} */
  const char* token;
  const char* ca_file; /* for TLS: certificates to trust, in PEM; NULL for the system's */

  /* For a publisher or peer. */
  const char* name;     /* a restarted game with this name takes its entities back */
  const char* config;   /* TOML, used if this publisher starts the session */
  bool own_clock;       /* its times are not the game's; the server estimates the offset */
  bool flags_teleports; /* it flags every teleport, so the server guesses none */
  bool unpaced;         /* for tests: the session runs as fast as its data arrives */
  double speed;         /* game seconds a real second; 0 for 1 */

  /* For a spectator: reads segments from this http:// or https:// address, in place of server. */
  const char* segments;
} camdirector_options;

/* Connects in the background, and reconnects and restores its state until it ends or fails. */
camdirector_client* camdirector_open(const camdirector_options* options);

/* Closes at once; camdirector_flush first to be sure of delivery. NULL is allowed. */
void camdirector_close(camdirector_client* client);

/* Why this thread's last call failed, or "" if it did not. */
const char* camdirector_error(void);

/* The token for the next reconnect. */
bool camdirector_set_token(camdirector_client* client, const char* token);

/* Waits until the server has everything sent so far. False if it has not by then. */
bool camdirector_flush(camdirector_client* client, int32_t timeout_ms);

enum {
  CAMDIRECTOR_LINK_CONNECTING,
  CAMDIRECTOR_LINK_CONNECTED,
  CAMDIRECTOR_LINK_RECONNECTING,
  CAMDIRECTOR_LINK_ENDED, /* the session ended; final */
  CAMDIRECTOR_LINK_FAILED /* the server refused this client; final */
};

/* Why the server refused or closed. docs/protocol.md explains each. */
enum {
  CAMDIRECTOR_CODE_NONE,
  CAMDIRECTOR_CODE_MALFORMED,
  CAMDIRECTOR_CODE_INVALID,
  CAMDIRECTOR_CODE_NOT_FOUND,
  CAMDIRECTOR_CODE_FORBIDDEN,
  CAMDIRECTOR_CODE_LIMIT,
  CAMDIRECTOR_CODE_WRONG_VERSION,
  CAMDIRECTOR_CODE_NO_SESSION,
  CAMDIRECTOR_CODE_SESSION_ENDED,
  CAMDIRECTOR_CODE_REPLACED,
  CAMDIRECTOR_CODE_TOO_SLOW,
  CAMDIRECTOR_CODE_TIMED_OUT,
  CAMDIRECTOR_CODE_SHUTTING_DOWN,
  CAMDIRECTOR_CODE_INTERNAL,
  CAMDIRECTOR_CODE_UNAUTHORIZED,
  CAMDIRECTOR_CODE_BUSY,
  CAMDIRECTOR_CODE_CONFLICT,
  CAMDIRECTOR_CODE_TOO_LATE
};

typedef struct camdirector_status {
  size_t size;
  int32_t link;
  int32_t code;            /* if the reason is the server's */
  const char* reason;      /* why it is not connected; it lasts until the next status */
  int32_t axes;            /* in force, once the server has said */
  bool has_clock_offset;   /* only with own_clock */
  int64_t clock_offset_us; /* game time minus this client's */
  double round_trip;       /* s, of the last ping; negative if there is none */
} camdirector_status;

bool camdirector_get_status(camdirector_client* client, camdirector_status* status);

/* Takes in what has arrived. Call it once a game frame. Replies, frames, events and planned shots
 * can then be read with the camdirector_next_ calls, and last until the next poll. Each of those
 * calls returns false when there is no more. */
bool camdirector_poll(camdirector_client* client);

enum { CAMDIRECTOR_REPLY_DONE, CAMDIRECTOR_REPLY_ERROR, CAMDIRECTOR_REPLY_WARNING };

typedef struct camdirector_reply {
  size_t size;
  int32_t kind;
  int32_t code;                /* if the server refused */
  camdirector_request request; /* 0 if it answers no one command */
  uint64_t tick;               /* if done: the first tick that the command affects */
  const char* message;         /* otherwise: the cause and the remedy */
  const char* key;             /* if one setting is to blame, such as "camera.chase.distance" */
} camdirector_reply;

bool camdirector_next_reply(camdirector_client* client, camdirector_reply* reply);

/* Whom a camera films: every entity that matches any item, or every entity if there is none. */
typedef struct camdirector_targets {
  size_t size;
  const char* const* tags;
  size_t tag_count;
  const char* const* names;
  size_t name_count;
  const uint64_t* ids;
  size_t id_count;
} camdirector_targets;

/* These four are for publishers and operators, and the last two also for a private camera. A
 * publisher's take effect when the time of its last snapshot comes to air. `toml` holds the keys
 * of one camera. A snap with no camera puts every camera at its goal. */
camdirector_request camdirector_put_camera(camdirector_client* client, const char* toml);
camdirector_request camdirector_remove_camera(camdirector_client* client, const char* camera);
camdirector_request camdirector_retarget(camdirector_client* client, const char* camera,
                                         const camdirector_targets* targets);
camdirector_request camdirector_snap(camdirector_client* client, const char* camera);

/* ---- Publishers and peers ---- */

typedef struct camdirector_entity_info {
  size_t size;
  const char* name;
  const char* const* tags;
  size_t tag_count;
  double radius; /* world units that a group keeps in frame round the entity */
  bool has_weight;
  bool has_box;
  double weight;        /* pull on a group; 0 leaves the entity out; without has_weight, 1 */
  camdirector_vec3 box; /* its size along its own axes, if it is a wall that moves */
  double height;        /* world units; 0 for what each camera assumes */
  double origin_share;  /* where its origin lies in that height: 0 at the feet, 1 at the top */
  double eye_height;    /* world units above its feet; 0 for what each camera assumes */
} camdirector_entity_info;

/* Describes an entity, which is present from its first snapshot. Call again to change it. An id is
 * not 0, is unique in the session, and can be used again after its despawn. */
bool camdirector_spawn(camdirector_client* client, uint64_t id, const camdirector_entity_info* info,
                       const int64_t* time_us);

/* By default it was last present in the last snapshot. */
bool camdirector_despawn(camdirector_client* client, uint64_t id, const int64_t* last_present_us);

typedef struct camdirector_transform {
  size_t size; /* the first item's is the stride of its array */
  uint64_t id;
  bool has_rotation; /* without one, the entity faces the way it moves */
  bool teleported;   /* it jumped here, and did not travel */
  camdirector_vec3 position;
  camdirector_quat rotation; /* from local to world */
  camdirector_quat aim;      /* the rotation of its view, if that is not its body's; or all 0 */
} camdirector_transform;

/* An entity left out is at rest, unless complete_through_us is earlier than time_us: then the
 * server waits for it from that time on. */
bool camdirector_snapshot(camdirector_client* client, int64_t time_us,
                          const camdirector_transform* transforms, size_t count,
                          const int64_t* complete_through_us);

typedef struct camdirector_event {
  size_t size;
  int64_t time_us;
  const char* kind;  /* the game's own word, such as "kill" */
  uint64_t subject;  /* who did it, or 0 */
  uint64_t object;   /* to whom, or 0 */
  double importance; /* 0 to 1 */
  bool has_position;
  camdirector_vec3 position;
} camdirector_event;

bool camdirector_send_event(camdirector_client* client, const camdirector_event* event);

/* Sends some of the game's own bytes, before the snapshot of the same time. `key` says that a
 * client can start from these. Send a key first in each epoch, and then every second or two. */
bool camdirector_send_game_data(camdirector_client* client, int64_t time_us, const void* data,
                                size_t bytes, bool key);

/* Replaces the level from the next snapshot on. `triangles` has three indices for each. */
camdirector_request camdirector_set_level(camdirector_client* client,
                                          const camdirector_vec3* vertices, size_t vertex_count,
                                          const uint32_t* triangles, size_t triangle_count);

/* What a triangle of the level stops. */
enum { CAMDIRECTOR_BLOCKS_BOTH = 0, CAMDIRECTOR_BLOCKS_SIGHT = 1, CAMDIRECTOR_BLOCKS_CAMERA = 2 };

/* What a level has beside solid walls. A volume is a box along the axes, as two opposite corners.
 */
typedef struct camdirector_level_details {
  size_t size;
  const uint8_t* blocks;            /* one for each triangle, or NULL if all block both */
  const camdirector_vec3* keep_in;  /* if there are any, cameras stay inside one of them */
  size_t keep_in_count;             /* of volumes */
  const camdirector_vec3* keep_out; /* cameras stay out of these */
  size_t keep_out_count;            /* of volumes */
} camdirector_level_details;

camdirector_request camdirector_set_level_with_details(
    camdirector_client* client, const camdirector_vec3* vertices, size_t vertex_count,
    const uint32_t* triangles, size_t triangle_count, const camdirector_level_details* details);

/* A new map, a seek or a restart, from the next snapshot on. Watchers read `label` in each frame;
 * NULL keeps the last one. Before the first snapshot, it labels the first epoch. */
camdirector_request camdirector_start_epoch(camdirector_client* client, const char* label);

/* With no time it takes effect on the next tick, or with a new epoch that waits to air. */
camdirector_request camdirector_set_config(camdirector_client* client, const char* toml,
                                           const int64_t* time_us);

/* From that time on, every position is the old one plus `offset`. Call before that snapshot. */
camdirector_request camdirector_shift_origin(camdirector_client* client, int64_t time_us,
                                             const camdirector_vec3* offset);

camdirector_request camdirector_pause(camdirector_client* client);

/* Give the time if the game's clock ran on through the pause. */
camdirector_request camdirector_resume(camdirector_client* client, const int64_t* time_us);

/* The match is over. The delayed feed still plays out. */
camdirector_request camdirector_end(camdirector_client* client);

/* ---- Spectators, crew and operators ---- */

typedef struct camdirector_extras {
  size_t size;
  bool game_data;  /* for camdirector_next_game_data */
  bool entities;   /* for camdirector_next_entity */
  bool events;     /* for camdirector_next_event */
  bool level;      /* for camdirector_get_level */
  bool plan;       /* for camdirector_next_planned_shot; operators only */
  double max_rate; /* poses a second of game time, 1 to 240, or 0 for one a tick */
  double batch;    /* s that frames may wait to share a write, 0 to 0.5 */
  uint64_t packed; /* not 0: each batch comes compressed; it needs a batch */
} camdirector_extras;

/* A feed is a camera, or an output such as "program". `extras` may be NULL. */
camdirector_request camdirector_subscribe(camdirector_client* client, const char* feed,
                                          const camdirector_extras* extras);
camdirector_request camdirector_unsubscribe(camdirector_client* client, const char* feed);

/* Only with options.segments; on a stream each gives an error reply. The first holds every feed
 * where it is, or goes on from there. The second plays from about so far before the live picture.
 */
bool camdirector_pause_playback(camdirector_client* client, bool paused);
bool camdirector_play_from(camdirector_client* client, double seconds_ago);

enum { CAMDIRECTOR_FRAME_LIVE, CAMDIRECTOR_FRAME_PAUSED, CAMDIRECTOR_FRAME_STALE };

/* Who chooses a switched output's shots. */
enum {
  CAMDIRECTOR_CONTROL_NONE,
  CAMDIRECTOR_CONTROL_RULES,
  CAMDIRECTOR_CONTROL_DIRECTOR,
  CAMDIRECTOR_CONTROL_TAKEN,
  CAMDIRECTOR_CONTROL_HELD
};

enum { CAMDIRECTOR_INTERPOLATED, CAMDIRECTOR_EXTRAPOLATED, CAMDIRECTOR_HELD };

/* One feed's camera at one instant. Lengths are in world units. */
typedef struct camdirector_frame {
  size_t size;
  const char* feed;
  const char* epoch_label; /* such as the map to draw */
  uint32_t epoch;
  uint32_t shot;
  int64_t time_us;  /* on air */
  int64_t shown_us; /* the time to draw: that of the replay, or else time_us */
  uint64_t tick;
  double exact_tick; /* in a sample, between the ticks of two frames */

  camdirector_vec3 position;
  camdirector_quat rotation;           /* of a camera of the engine that `axes` names */
  camdirector_vec3 right, up, forward; /* the same, as unit vectors in the world */
  int32_t axes;
  bool orthographic;
  double fov;            /* degrees, vertical; unless orthographic */
  double horizontal_fov; /* degrees, at `aspect` */
  double ortho_size;     /* half the frame's height; if orthographic */
  double aspect;         /* width over height */
  double near_clip, far_clip, focus_distance;
  camdirector_vec3 pivot;  /* the point that the camera turns about */
  camdirector_vec3 origin; /* the sum of the game's origin shifts, which positions include */

  int32_t state;
  int32_t control;
  bool cut; /* another shot than in the frame or sample before */
  bool target_lost;
  bool out_of_frame; /* a limit keeps a target out of the safe area */
  bool replaying;
  uint64_t subject; /* the entity filmed, or 0 */
  const char* subject_name;
  uint64_t anchor;        /* the entity that the camera follows, or 0; see camdirector_reanchor */
  const char* camera;     /* on a switched output, the camera shown; "" for a free place */
  const char* blend_from; /* the camera being left */
  double blend_share;     /* 0 to 1, of `camera`; 1 with no blend */
  int64_t replay_from_us, replay_to_us;
  double replay_speed; /* 0 for a still */

  /* In a sample. */
  int32_t method;
  int64_t margin_us; /* from the sample to the newest frame; negative past it */

  uint64_t hidden;    /* do not draw this entity, since the camera is in its eyes; or 0 */
  bool worth_showing; /* on an inset: it shows something that its main output misses */
} camdirector_frame;

bool camdirector_next_frame(camdirector_client* client, camdirector_frame* frame);
bool camdirector_next_event(camdirector_client* client, camdirector_event* event);

/* The camera at the instant that the game draws. With no time, that is now: a little behind the
 * newest frame, and far enough to have the game data ahead. False until the feed's first frame.
 * Its text, game data and entities last until the next sample. */
bool camdirector_sample(camdirector_client* client, const char* feed, const int64_t* time_us,
                        camdirector_frame* sample);

typedef struct camdirector_game_data {
  size_t size;
  const void* data;
  size_t bytes;
  int64_t time_us;
  uint32_t epoch;
  bool key;
  bool restart; /* a key that does not follow on: forget all earlier state first */
} camdirector_game_data;

/* The game data up to the last sample's instant that no earlier sample has had, in order. Read all
 * of it after each sample. */
bool camdirector_next_game_data(camdirector_client* client, camdirector_game_data* data);

/* The one after those, to interpolate towards. A later sample has it again, when it is due. */
bool camdirector_get_game_data_ahead(camdirector_client* client, camdirector_game_data* data);

typedef struct camdirector_entity {
  size_t size;
  uint64_t id;
  camdirector_vec3 position;
  camdirector_quat rotation;
} camdirector_entity;

/* The entities at the last sample's instant. `info` may be NULL. */
bool camdirector_next_entity(camdirector_client* client, camdirector_entity* entity,
                             camdirector_entity_info* info);

/* The last sample again, moved for a game that draws its `anchor` at `position`. */
bool camdirector_reanchor(camdirector_client* client, const camdirector_vec3* position,
                          camdirector_frame* sample);

/* The last sample again, for another width over height. It shows all that it did before. */
bool camdirector_fit_to_aspect(camdirector_client* client, double aspect,
                               camdirector_frame* sample);

enum { CAMDIRECTOR_CLIP_OPENGL, CAMDIRECTOR_CLIP_DIRECT3D, CAMDIRECTOR_CLIP_VULKAN };

/* The last sample's matrices. They are column-major, for column vectors. */
bool camdirector_get_matrices(camdirector_client* client, int32_t clip_space, double view[16],
                              double projection[16]);

typedef struct camdirector_session_info {
  size_t size;
  int32_t tick_rate;
  double delay; /* s that this client runs behind the game */
  const char* const* cameras;
  size_t camera_count;
  const char* const* outputs;
  size_t output_count;
  const char* const* insets; /* the outputs whose director complements "program" */
  size_t inset_count;
} camdirector_session_info;

/* False until the session is on air. It lasts until the next poll. */
bool camdirector_get_session_info(camdirector_client* client, camdirector_session_info* info);

typedef struct camdirector_level {
  size_t size;
  uint64_t version;       /* changes with the level */
  camdirector_vec3 place; /* what `corners` are measured from; add a frame's `origin` too */
  const float* corners;   /* x, y, z of three corners for each triangle */
  size_t triangle_count;
} camdirector_level;

/* False until all of a level has come. It lasts until the next poll. */
bool camdirector_get_level(camdirector_client* client, camdirector_level* level);

/* Opens or changes a private camera, which is then a feed. `toml` holds the keys of one camera,
 * over those of the configured camera `copy_of` unless that is NULL. */
camdirector_request camdirector_open_camera(camdirector_client* client, const char* name,
                                            const char* toml, const char* copy_of);
camdirector_request camdirector_close_camera(camdirector_client* client, const char* name);

/* Sticks are -1 to 1 and lapse after 250 ms, so send them at 10 Hz or more. */
typedef struct camdirector_steering {
  size_t size;
  double look_x, look_y;         /* positive turns right, and looks up */
  double move_x, move_y, move_z; /* positive moves right, up and forward */
  double zoom;                   /* positive moves in */
  double turn_yaw, turn_pitch;   /* degrees, applied once; positive turns right, and looks down */
  bool has_yaw, has_pitch;
  double yaw, pitch; /* degrees to turn and tilt to */
} camdirector_steering;

bool camdirector_steer(camdirector_client* client, const char* camera,
                       const camdirector_steering* steering);

/* ---- Operators ----
 * A NULL output is "program". With `lasting`, no director takes the output back when the operators
 * have gone. */

enum {
  CAMDIRECTOR_CURVE_EASE_IN_OUT,
  CAMDIRECTOR_CURVE_LINEAR,
  CAMDIRECTOR_CURVE_EASE_IN,
  CAMDIRECTOR_CURVE_EASE_OUT
};

typedef struct camdirector_take_options {
  size_t size;
  const char* output;
  int32_t curve;
  bool lasting;
  bool has_duration; /* without one, the config's rules choose */
  double duration;   /* s of blend; 0 cuts */
} camdirector_take_options;

/* Puts a camera on an output until its release. With no camera, it swaps with "preview". `options`
 * may be NULL. */
camdirector_request camdirector_take(camdirector_client* client, const char* camera,
                                     const camdirector_take_options* options);
camdirector_request camdirector_hold(camdirector_client* client, const char* output, bool lasting);

/* Narrows whom an output's director shows. NULL targets set no limit. */
camdirector_request camdirector_restrict(camdirector_client* client, const char* output,
                                         const camdirector_targets* only,
                                         const camdirector_targets* exclude, bool lasting);
camdirector_request camdirector_release(camdirector_client* client, const char* output);
camdirector_request camdirector_set_director(camdirector_client* client, const char* output,
                                             bool enabled);

typedef struct camdirector_replay_options {
  size_t size;
  const char* output;
  const char* camera;     /* a configured camera or a slot; NULL for the output's */
  const int64_t* from_us; /* NULL to go by `back` */
  const int64_t* to_us;   /* NULL for the time on air */
  double back;            /* s before the time on air */
  double speed;           /* 0.1 to 2; 0 for 1 */
  bool still;             /* shows only its start */
  uint64_t subject;       /* for the camera to film; 0 for its own targets */
} camdirector_replay_options;

/* Plays a range of the recent past on an output, which then returns to the live picture. */
camdirector_request camdirector_replay(camdirector_client* client,
                                       const camdirector_replay_options* options);
camdirector_request camdirector_stop_replay(camdirector_client* client, const char* output);

/* One shot of what an output's director means to show. */
typedef struct camdirector_planned_shot {
  size_t size;
  const char* feed;
  uint32_t index; /* in its plan; 0 is the present shot, and starts a new plan */
  bool overruled; /* an operator has taken a camera, or holds the shot */
  int64_t start_us;
  const char* camera; /* "" for a free place */
  uint64_t subject;
  const char* reason; /* for people */
} camdirector_planned_shot;

bool camdirector_next_planned_shot(camdirector_client* client, camdirector_planned_shot* shot);

#ifdef __cplusplus
}
#endif

#endif /* CAMDIRECTOR_H */
