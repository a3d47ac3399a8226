#include "director/switcher.h"

namespace camdirector {
namespace {

/// How closely one end of a rule names a camera; negative if it names another.
int Closeness(const std::string& named, const std::string& camera, const Feeds& feeds) {
  if (named.empty()) return 0;
  if (named == camera) return 2;
  return named == feeds.families[feeds.FindCamera(camera)] ? 1 : -1;
}

}  // namespace

void Switcher::Configure(OutputSpec spec) {
  selector_.Configure(std::move(spec.selector));
  rules_ = std::move(spec.rules);
}

void Switcher::Take(const std::string& camera, std::optional<Transition> transition) {
  selector_.Take(camera);
  ordered_ = transition;
}

Picture Switcher::Update(const CameraBank& bank, const Moment& moment) {
  const std::string& camera = selector_.Choose(bank, moment);
  const std::optional<Transition> ordered = std::exchange(ordered_, std::nullopt);
  if (ordered || camera != mixer_.camera()) {
    mixer_.Go(camera, ordered ? *ordered : RuleFor(mixer_.camera(), camera, bank.feeds), bank,
              moment);
  }
  return mixer_.Update(bank, moment);
}

Transition Switcher::RuleFor(const std::string& from, const std::string& to,
                             const Feeds& feeds) const {
  Transition transition;
  if (feeds.FindCamera(from) < 0) return transition;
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
