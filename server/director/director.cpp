#include "director/director.h"

#include <algorithm>

#include "director/scene_builder.h"
#include "director/sight.h"

namespace camdirector {
namespace {

/// With less, what happens next is known so late that plans must come twice as often.
constexpr Micros kAmpleForesight = std::chrono::seconds(3);

constexpr double kScoutsASecond = 130;
constexpr double kLeastScouts = 12;  // for a plan that is needed at once

}  // namespace

void Director::Configure(DirectorSettings settings) {
  outdated_ = outdated_ || settings != settings_;
  settings_ = std::move(settings);
  // A planned cut can fall on the very next tick, before there is a new plan.
  const auto ruled_out = std::ranges::find_if_not(shots_, [&](const PlannedShot& shot) {
    return shot.camera.empty() ? settings_.free_places
                               : std::ranges::count(settings_.cameras, shot.camera) > 0;
  });
  shots_.erase(ruled_out, shots_.end());
  if (shots_.empty()) Restart();
}

void Director::Restrict(Restriction restriction) {
  outdated_ = outdated_ || restriction != restriction_;
  restriction_ = std::move(restriction);
}

void Director::Hold(bool holds) {
  outdated_ = outdated_ || holds != holds_;
  holds_ = holds;
}

void Director::Restart() {
  shots_.clear();
  before_.reset();
  no_cut_until_ = -kMaxGameTime;
  subject_ = 0;
  outdated_ = true;
}

void Director::Snap() {
  Restart();
  memory_ = {};
}

CameraHandle Director::Update(const CameraBank& bank, const Moment& moment) {
  const WorldView world =
      (moment.ahead != nullptr ? *moment.ahead : moment.world).Limited(settings_.foresight);
  memory_.NoteAired(moment.events, world.now());
  cut_ = false;
  NoteEvents(moment.events);
  if (moment.stepped || outdated_) Step(bank, moment, world);
  if (shots_.empty()) return {};
  const PlannedShot& shot = shots_.front();
  const Picture* picture = shot.camera.empty()
                               ? &camera_.Update(shot, cut_, world, moment.length, settings_)
                               : &bank.At(shot.camera);
  if (picture->subject != 0 || !picture->target_lost) subject_ = picture->subject;
  // A cut of the camera's own starts a shot too.
  if (picture->cut && !shot.camera.empty())
    shots_.front().start = std::max(shot.start, world.now());
  if (moment.stepped) memory_.NoteShown(subject_, moment.length);
  return shot.camera.empty() ? bank.own : shot.camera;
}

/// An event that no plan foresaw still gets its time before a cut.
void Director::NoteEvents(std::span<const GameEvent> events) {
  for (const GameEvent& event : events) {
    const bool on_air = subject_ != 0 && (event.subject == subject_ || event.object == subject_);
    if (!on_air || settings_.ImportanceOf(event) < kKeyImportance ||
        event.time < no_cut_until_ + settings_.min_shot)
      continue;
    no_cut_until_ = event.time + settings_.lead_out;
    outdated_ = outdated_ || (shots_.size() > 1 && shots_[1].start < no_cut_until_);
  }
}

void Director::Step(const CameraBank& bank, const Moment& moment, const WorldView& world) {
  // A tick's time is rounded, and may fall just short of the cell that it starts.
  const Micros now = world.now() + Micros(2);
  const Obstacles walls(world);
  // A resume can skip game time, and with it all that was planned.
  const bool skipped = now - std::exchange(last_step_, now) > 2 * moment.length + kPlanCell;
  if (skipped || (!shots_.empty() && !MayStay(bank, world))) Restart();
  if (std::exchange(outdated_, false)) {
    round_.reset();
    next_start_ = world.now();
  }
  const bool begins = !round_;
  if (begins) BeginRound(bank, moment, world);
  const bool adopts = next_start_ <= now;
  if (adopts) {
    round_->Advance(1, walls, settings_, random_);
    // The round took the cuts before its start as made.
    while (shots_.size() > 1 && shots_[1].start < round_->start()) Cut(now);
    Adopt();
    round_.reset();
    next_start_ += (settings_.foresight >= kAmpleForesight ? 2 : 1) * kPlanCell;
  } else if (!begins) {
    // The first tick of a round builds its scene, and the last edits it.
    round_->Advance((now - round_began_) / (next_start_ - round_began_ - moment.length), walls,
                    settings_, random_);
  }
  const bool cuts = shots_.size() > 1 && shots_[1].start <= now;
  if (cuts) Cut(now);
  if (adopts || cuts) Publish();
}

bool Director::MayStay(const CameraBank& bank, const WorldView& world) const {
  const Picture* picture = bank.Find(shots_.front().camera);
  const Actor* subject = world.Find(picture != nullptr ? picture->subject : subject_);
  return subject == nullptr || restriction_.Allows(subject->id(), subject->info());
}

void Director::BeginRound(const CameraBank& bank, const Moment& moment, const WorldView& world) {
  const Micros start = next_start_ = std::max(next_start_, world.now());
  const std::vector<WeighedEvent> events = memory_.Weigh(moment.coming, world, settings_);
  coming_.clear();
  for (const WeighedEvent& item : events) {
    if (item.event.time > world.now()) coming_.push_back(item.event);
  }
  std::span<const PlannedShot> earlier = shots_;
  while (earlier.size() > 1 && earlier[1].start < start) earlier = earlier.subspan(1);
  const Obstacles walls(world);
  const auto scouts = static_cast<int>(std::clamp(
      Seconds(start - world.now()).count() * kScoutsASecond, kLeastScouts, kScoutsASecond));
  round_.emplace(
      BuildScene({world, walls, events, settings_, restriction_, memory_, subject_}, start),
      earlier, bank, settings_, holds_ && !earlier.empty() ? 0 : scouts);
  round_began_ = world.now();
}

void Director::Adopt() {
  std::optional<OnAir> on_air;
  if (!shots_.empty())
    on_air = {static_cast<int>((round_->start() - shots_.front().start) / kPlanCell), before_};
  std::vector<PlannedShot> shots = round_->Finish(on_air, holds_, settings_);
  shots_.resize(std::min<size_t>(shots_.size(), 1));
  if (shots.empty()) return;
  if (shots.front().start == Micros::min()) {
    shots.front().start = shots_.front().start;
    if (shots.front().key_events.empty()) shots.front().reason = shots_.front().reason;
    shots_.clear();
  } else if (shots_.empty()) {
    shots.front().start = round_->start();
    cut_ = true;
  }
  shots_.insert(shots_.end(), shots.begin(), shots.end());
  if (shots_.size() > 1) shots_[0].end = shots_[1].start = std::max(shots_[1].start, no_cut_until_);
}

void Director::Cut(Micros now) {
  before_ = {shots_.front().camera, shots_.front().dolly.At(now)};
  shots_.erase(shots_.begin());
  cut_ = true;
}

void Director::Publish() {
  published_ = std::make_shared<const Plan>(Plan{shots_, coming_, holds_});
}

}  // namespace camdirector
