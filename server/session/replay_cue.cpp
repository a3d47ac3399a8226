// The part of `Replays` that keeps the cue: the one replay that waits on preview.
#include "session/replays.h"
#include "session/settings.h"

namespace camdirector {

Micros Replays::KeptFrom() const {
  return cue_ ? std::min(earliest_, Micros(cue_->from_us())) : earliest_;
}

void Replays::DropCue() {
  if (std::exchange(cue_, std::nullopt)) ++cue_number_;
}

/// Loads a cue on an output, and returns the order that did so.
ReplayOrder Replays::LoadCue(const std::string& output, const v1::Replay& cue, double speed,
                             const World* world) {
  const ReplaySources sources = SourcesIn(world, KeptFrom());
  ReplayOrder order = OrderOf(cue, switchers_.find(kPreview)->second.camera().name(), sources);
  order.clock.speed = speed;
  order.has_end = true;
  if (const auto meant = switchers_.find(cue.output()); meant != switchers_.end())
    order.director = meant->second.director();
  if (!Load(output, order, sources)) throw NothingToFilm(order, on_air_);
  return order;
}

void Replays::Cue(v1::Replay cue, const World* world) {
  if (cue.has_speed() && cue.speed() == 0)
    throw Invalid("cue.speed", "is that at which it will play; use 0.1 to 2");
  const ReplayOrder order = LoadCue(std::string(kPreview), cue, 0, world);
  // All that was left open is settled now, so that what is on preview is what airs.
  const OutputReplay& preview = outputs_[std::string(kPreview)];
  cue.set_from_us(preview.replay->clock().from.count());
  cue.set_camera(preview.camera);
  cue.set_subject(order.subjects.empty() ? 0 : order.subjects.front());
  cue.clear_subject_name();
  if (!cue.has_speed()) cue.set_speed(1);
  cue_ = std::move(cue);
  ++cue_number_;
}

void Replays::ChangeCuesCamera(const std::string& camera, const World* world) {
  v1::Replay cue = cue_.value();
  cue.set_camera(camera);
  // To choose a slot is to choose whom to see.
  if (cameras_.feeds()->FamilyOf(camera) != camera) cue.clear_subject();
  Cue(std::move(cue), world);
}

void Replays::PlayCue(const v1::PlayCue& command, const World* world) {
  if (!cue_) {
    throw Refusal(v1::CODE_NOT_FOUND,
                  "nothing is cued; the last cue has aired, was dropped, or is no longer kept");
  }
  if (command.has_number() && command.number() != cue_number_)
    throw Refusal(v1::CODE_CONFLICT, "the cue has just been changed; look at preview again");
  const double speed = command.has_speed() ? command.speed() : cue_->speed();
  if (std::clamp(speed, 0.1, 2.0) != speed)
    throw Invalid("play_cue.speed", "{} is out of range; use 0.1 to 2", speed);
  const std::string output = command.output().empty() ? cue_->output() : command.output();
  LoadCue(output, *cue_, speed, world);
  if (output != kPreview) Stop(std::string(kPreview));
}

/// After a check, the still comes back. False if there is no cue.
bool Replays::ReturnToCue(const World& world) {
  if (!cue_) return false;
  try {
    LoadCue(std::string(kPreview), *cue_, 0, &world);
    return true;
  } catch (const Refusal&) {
    DropCue();  // its camera has been removed, or given other targets
    return false;
  }
}

}  // namespace camdirector
