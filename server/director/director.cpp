#include "director/director.h"

#include <algorithm>

#include "director/scene_builder.h"
#include "director/sight.h"

namespace camdirector {
namespace {

constexpr double kScoutsASecond = 130;

}  // namespace

void Director::Configure(DirectorSettings settings) {
  outdated_ = outdated_ || settings != settings_;
  settings_ = std::move(settings);
  // A planned cut can fall on the very next tick, before there is a new plan.
  const auto ruled_out = std::ranges::find_if_not(shots_, [&](const PlannedShot& shot) {
    if (shot.ride == Ride::kEyes) return settings_.eyes_share > 0;
    return shot.camera.empty() ? settings_.free_places
                               : std::ranges::count(settings_.cameras, shot.camera) > 0;
  });
  shots_.erase(ruled_out, shots_.end());
  if (shots_.empty()) Restart();
}

void Director::Restrict(Restriction restriction) {
  outdated_ = outdated_ || restriction != restriction_;
  if (restriction != restriction_) camera_.ForgetSubject();
  restriction_ = std::move(restriction);
}

void Director::Hold(bool holds) {
  outdated_ = outdated_ || holds != holds_;
  holds_ = holds;
}

void Director::Restart() {
  shots_.clear();
  before_.reset();
  no_cut_until_ = hurried_ = -kMaxGameTime;
  subject_ = 0;
  camera_.ForgetSubject();
  outdated_ = true;
}

void Director::Snap() {
  Restart();
  memory_ = {};
  inset_ = {};
}

CameraHandle Director::Update(const CameraBank& bank, const Moment& moment) {
  const WorldView world =
      (moment.ahead != nullptr ? *moment.ahead : moment.world).Limited(settings_.foresight);
  memory_.NoteAired(moment.events, world.now());
  cut_ = false;
  NoteEvents(moment.events);
  NoteComing(moment.coming, world);
  if (moment.stepped || outdated_) Step(bank, moment, world);
  worth_showing_ =
      !settings_.complements.empty() && inset_.IsWorthShowing(shots_, cut_, world.now(), settings_);
  if (shots_.empty()) return {};
  const PlannedShot& shot = shots_.front();
  const Picture* picture =
      shot.camera.empty() ? &camera_.Update(shot, cut_, !holds_ && world.now() >= no_cut_until_,
                                            world, moment.length, settings_)
                          : &bank.At(shot.camera);
  EntityId lead = shot.camera.empty() ? camera_.lead() : picture->subject;
  if (shot.ride != Ride::kNone) lead = shot.subject;
  if (lead != 0 || !picture->target_lost) subject_ = lead;
  // A cut of the camera's own starts a shot too.
  if (picture->cut && !shot.is_place()) shots_.front().start = std::max(shot.start, world.now());
  if (moment.stepped) memory_.NoteShown(subject_, moment.length);
  if (moment.stepped && !holds_)
    shares_.NoteShown(shot.camera, shot.ride, moment.length, settings_);
  return shot.camera.empty() ? bank.own : shot.camera;
}

/// An event that no plan foresaw still gets its time before a cut.
void Director::NoteEvents(std::span<const GameEvent> events) {
  for (const GameEvent& event : events) {
    const bool on_air = subject_ != 0 && (event.subject == subject_ || event.object == subject_);
    if (!on_air || settings_.ImportanceOf(event) < kKeyImportance || shots_.empty() ||
        event.time > shots_.front().start + settings_.max_shot)
      continue;
    no_cut_until_ = event.time + settings_.lead_out;
    outdated_ = outdated_ || (shots_.size() > 1 && shots_[1].start < no_cut_until_);
  }
}

/// With hardly more foresight than a lead-in, a key event cannot wait for the next round.
void Director::NoteComing(std::span<const GameEvent* const> coming, const WorldView& world) {
  const Micros known = std::exchange(horizon_, world.horizon());
  if (settings_.foresight > settings_.lead_in + 2 * kPlanCell) return;
  const auto is_news = [&](const GameEvent* event) {
    return event->time >= known && event->time < horizon_ &&
           settings_.ImportanceOf(*event) >= kKeyImportance;
  };
  // Plans that are made at once cost most, so they come no oftener than rounds do.
  if (world.now() < hurried_ + kPlanCell || std::ranges::none_of(coming, is_news)) return;
  hurried_ = world.now();
  outdated_ = true;
}

void Director::Step(const CameraBank& bank, const Moment& moment, const WorldView& world) {
  // A tick's time is rounded, and may fall just short of the cell that it starts.
  const Micros now = world.now() + Micros(2);
  const Obstacles walls(world);
  // A resume can skip game time, and with it all that was planned.
  const bool skipped = now - std::exchange(last_step_, now) > 2 * moment.length + kPlanCell;
  if (skipped || (!shots_.empty() && !MayStay(bank, world))) Restart();
  // With little foresight, the subject of the next ride may have died since that was planned.
  outdated_ = outdated_ || (shots_.size() > 1 && shots_[1].ride != Ride::kNone &&
                            shots_[1].start <= now && world.Find(shots_[1].subject) == nullptr);
  if (std::exchange(outdated_, false)) {
    round_.reset();
    next_start_ = world.now();
  }
  const bool begins = !round_;
  if (begins) BeginRound(bank, moment, world);
  const bool adopts = next_start_ <= now;
  if (adopts) {
    round_->Advance(1, walls, area_, settings_, random_);
    // The round took the cuts before its start as made.
    while (shots_.size() > 1 && shots_[1].start < round_->start()) Cut(now);
    Adopt();
    round_.reset();
    next_start_ += (settings_.foresight >= kAmpleForesight ? 2 : 1) * kPlanCell;
  } else if (!begins) {
    // The first tick of a round builds its scene, and the last edits it.
    round_->Advance((now - round_began_) / (next_start_ - round_began_ - moment.length), walls,
                    area_, settings_, random_);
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
  std::vector<WeighedEvent> events = memory_.Weigh(moment.coming, world, settings_);
  if (!settings_.complements.empty()) inset_.Discount(events, settings_);
  coming_.clear();
  for (const WeighedEvent& item : events) {
    if (item.event.time > world.now()) coming_.push_back(item.event);
  }
  std::span<const PlannedShot> earlier = shots_;
  while (earlier.size() > 1 && earlier[1].start < start) earlier = earlier.subspan(1);
  const Obstacles walls(world);
  const int scouts =
      start == world.now()
          ? settings_.first_scouts
          : static_cast<int>(std::min(1.0, InSeconds(start - world.now())) * kScoutsASecond);
  Scene scene =
      BuildScene({world, walls, events, settings_, restriction_, memory_, subject_}, start);
  area_.Note(scene, world.level().level.get());
  round_.emplace(std::move(scene), earlier, bank, walls, camera_.picture().shot.pose, settings_,
                 shares_, holds_ && !earlier.empty() ? 0 : scouts);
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
  if (shots_.size() == 1) return;
  // A cut just after a hand-over would leave the wrong name over the next shot.
  const Micros named = shots_[0].ride == Ride::kEscort ? camera_.named_until() : Micros::min();
  shots_[0].end = shots_[1].start = std::max({shots_[1].start, no_cut_until_, named});
}

void Director::Cut(Micros now) {
  const PlannedShot& shot = shots_.front();
  before_ = {shot.camera,
             shot.ride == Ride::kNone ? shot.dolly.At(now) : camera_.picture().shot.pose.position};
  shots_.erase(shots_.begin());
  cut_ = true;
}

void Director::Publish() {
  published_ = std::make_shared<const Plan>(Plan{shots_, coming_, holds_});
}

}  // namespace camdirector
