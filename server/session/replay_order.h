#pragma once

#include <deque>

#include "director/replay.h"
#include "session/camera_table.h"
#include "session/refusal.h"

namespace camdirector {

/// What a replay is to show, and who may film it.
struct ReplayOrder {
  std::string camera;
  ReplayClock clock;
  std::vector<EntityId> subjects;
  bool names_camera = false;           // and does not leave the choice to a director
  std::optional<GameEvent> event;      // that a rule replays
  const Director* director = nullptr;  // whose settings film it, if they allow free places
  bool has_end = true;                 // so a still may start later, where its subject appears

  /// An order that waits has no director yet.
  void SaveOrRestore(auto& state) { state(camera, clock, subjects, names_camera, event, has_end); }
};

/// The copy of a configured camera that films a replay.
struct ReplayCamera {
  v1::CameraConfig config;
  Axes axes = Axes::kUnity;
  std::optional<Pose> start;  // where the original had been steered to

  CameraSpec Spec() const;
};

/// What a session has of the past.
struct ReplaySources {
  const World& world;
  const CameraTable& cameras;
  const std::deque<GameEvent>& aired;
  Micros earliest;  // that a replay may show
  Micros on_air;
};

struct FilmedReplay {
  Replay replay;
  std::string camera;  // empty if a director films it
  ReplayCamera copy;   // of that camera
};

/// Checks a command. `usual_camera` stands in if it names none. Throws `Refusal`.
ReplayOrder OrderOf(const v1::Replay& command, const std::string& usual_camera,
                    const ReplaySources& sources);

/// Empty if there is nothing to film.
std::optional<FilmedReplay> Prepare(const ReplayOrder& order, const ReplaySources& sources);

Refusal NothingToFilm(const ReplayOrder& order, Micros on_air);

}  // namespace camdirector
