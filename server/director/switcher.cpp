#include "director/switcher.h"

namespace camdirector {
namespace {

/// How closely one end of a rule names a camera; negative if it names another.
int Closeness(const std::string& named, const CameraHandle& camera, const Feeds& feeds) {
  if (named.empty()) return 0;
  if (named == camera.name()) return 2;
  return named == feeds.families[*camera.place()] ? 1 : -1;
}

}  // namespace

void Switcher::Configure(OutputSpec spec) {
  const bool was_directed = directed();
  selector_.Configure(std::move(spec.selector));
  rules_ = std::move(spec.rules);
  enabled_ = spec.director_enabled;
  if (!spec.director) {
    director_.reset();
  } else if (director_) {
    director_->Configure(*std::move(spec.director));
  } else {
    director_.emplace(*std::move(spec.director));
  }
  FollowNewRules(was_directed);
}

void Switcher::EnableDirector(bool enabled) {
  const bool was_directed = directed();
  enabled_ = enabled;
  FollowNewRules(was_directed);
}

void Switcher::FollowNewRules(bool was_directed) {
  if (director_ && enabled_ && !was_directed) director_->Restart();
  if (held_) Hold(shot_lasts_);
  TellDirector();
}

void Switcher::Take(const CameraHandle& camera, std::optional<Transition> transition,
                    bool lasting) {
  selector_.Take(camera);
  directors_camera_ = {};
  shot_lasts_ = lasting;
  ordered_ = transition;
  held_ = false;
  TellDirector();
}

void Switcher::Hold(bool lasting) {
  if (!directed() && !selector_.taken()) selector_.Take(camera());
  held_ = true;
  shot_lasts_ = lasting;
  TellDirector();
}

void Switcher::Release() {
  ReleaseShot();
  Restrict({}, false);
}

void Switcher::ReleaseShot() {
  if (director_ && selector_.taken()) director_->Restart();
  selector_.Release();
  held_ = false;
  TellDirector();
}

void Switcher::TellDirector() {
  if (director_) director_->Hold(held_ || selector_.taken() || !enabled_);
}

Control Switcher::control() const {
  if (selector_.taken()) return held_ ? Control::kHeld : Control::kTaken;
  if (!directed()) return Control::kRules;
  return held_ ? Control::kHeld : Control::kDirector;
}

bool Switcher::Restrict(Restriction restriction, bool lasting) {
  restriction_lasts_ = lasting;
  if (director_) director_->Restrict(std::move(restriction));
  return director_.has_value();
}

void Switcher::Snap() {
  if (director_) director_->Snap();
}

const CameraHandle& Switcher::camera() const {
  return directors_camera_.empty() ? selector_.camera() : directors_camera_;
}

/// Empty if the director is overruled, or has nothing to show.
CameraHandle Switcher::Direct(CameraBank& bank, const Moment& moment, bool attended) {
  unattended_ = attended || !directed() ? Seconds(0) : unattended_ + moment.length;
  if (unattended_ > director_->settings().resume_after) {
    if (!shot_lasts_) ReleaseShot();
    if (!restriction_lasts_) Restrict({}, false);
  }
  if (selector_.taken() && !bank.Find(selector_.wanted())) ReleaseShot();
  bank.own = own_camera_;
  const CameraHandle camera = director_->Update(bank, moment);
  if (camera == own_camera_) bank.own_picture = &director_->free_picture();
  const bool lost = camera != own_camera_ && !bank.HasTarget(camera);
  lost_for_ = lost ? lost_for_ + (moment.stepped ? moment.length : Seconds(0)) : Seconds(0);
  const bool falls_back =
      lost_for_ > std::max<Seconds>(selector_.patience(), director_->settings().lead_out) &&
      selector_.CanFallBack(bank);
  return selector_.taken() || !directed() || falls_back ? CameraHandle() : camera;
}

Picture Switcher::Update(CameraBank bank, const Moment& moment, bool attended) {
  CameraHandle camera = director_ ? Direct(bank, moment, attended) : CameraHandle();
  // A director that is turned off leaves its camera on air.
  if (!directed() && !directors_camera_.empty()) selector_.RestOn(directors_camera_);
  selector_.KeepTo(bank);
  directors_camera_ = camera == own_camera_ ? bank.Filming(bank.own_picture->subject) : camera;
  if (camera.empty()) camera = selector_.Choose(bank, moment);
  const std::optional<Transition> ordered = std::exchange(ordered_, std::nullopt);
  if (ordered || camera != mixer_.camera()) {
    mixer_.Go(camera, ordered ? *ordered : RuleFor(mixer_.camera(), camera, bank.feeds), bank,
              moment);
  }
  held_ = held_ && (directed() || selector_.taken());  // its camera may have been removed
  Picture picture = mixer_.Update(bank, moment);
  picture.control = control();
  picture.worth_showing = follows_plan() && director_->worth_showing();
  return picture;
}

Transition Switcher::RuleFor(const CameraHandle& from, const CameraHandle& to,
                             const Feeds& feeds) const {
  Transition transition;
  if (!from.place() || !to.place()) return transition;
  std::pair best(-1, -1);
  for (const BlendRule& rule : rules_) {
    const std::pair closeness(Closeness(rule.to, to, feeds), Closeness(rule.from, from, feeds));
    if (closeness.first < 0 || closeness.second < 0 || closeness <= best) continue;
    best = closeness;
    transition = rule.transition;
  }
  return transition;
}

}  // namespace camdirector
