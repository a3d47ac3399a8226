#pragma once

#include "director/director.h"
#include "director/mixer.h"
#include "director/selector.h"

namespace camdirector {

inline constexpr std::string_view kProgram = "program";
inline constexpr std::string_view kPreview = "preview";

struct BlendRule {
  std::string from;  // a camera or a template; empty for any
  std::string to;
  Transition transition;
};

struct OutputSpec {
  SelectorSettings selector;
  std::vector<BlendRule> rules;
  std::optional<DirectorSettings> director;
  bool director_enabled = true;
};

/// A switched output: shows one camera at a time, and numbers its own shots.
class Switcher {
 public:
  void Configure(OutputSpec spec);

  /// From the next tick on. With no transition, the rules choose one.
  void Take(const std::string& camera, std::optional<Transition> transition);
  void Hold();
  void Release();

  /// False if it has no director.
  bool Restrict(Restriction restriction);

  /// Whether what an operator has just ordered outlasts every operator's connection.
  void SetLasting(bool lasting) { lasting_ = lasting; }

  /// Game time has jumped.
  void Snap();

  /// The configured camera that it shows, or would show but for its director's own.
  const std::string& camera() const;

  Control control() const;
  bool lasting() const { return lasting_; }

  /// `attended` says that an operator is connected.
  Picture Update(CameraBank bank, const Moment& moment, bool attended);

  /// Null if it has no director.
  std::shared_ptr<const Plan> plan() const { return director_ ? director_->plan() : nullptr; }

 private:
  Transition RuleFor(const std::string& from, const std::string& to, const Feeds& feeds) const;

  std::string Direct(CameraBank& bank, const Moment& moment, bool attended);
  bool directed() const { return director_ && enabled_; }
  void TellDirector();

  std::optional<Director> director_;
  bool enabled_ = true;
  bool held_ = false;
  bool lasting_ = false;
  Seconds unattended_{0};
  Seconds lost_for_{0};  // the director's camera has had no target
  Selector selector_;
  Mixer mixer_;
  std::vector<BlendRule> rules_;
  std::optional<Transition> ordered_;
};

}  // namespace camdirector
