#pragma once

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
};

/// A switched output: shows one camera at a time, and numbers its own shots.
class Switcher {
 public:
  void Configure(OutputSpec spec);

  /// From the next tick on. With no transition, the rules choose one.
  void Take(const std::string& camera, std::optional<Transition> transition);
  void Release() { selector_.Release(); }
  const std::string& camera() const { return selector_.camera(); }

  Picture Update(const CameraBank& bank, const Moment& moment);

 private:
  Transition RuleFor(const std::string& from, const std::string& to, const Feeds& feeds) const;

  Selector selector_;
  Mixer mixer_;
  std::vector<BlendRule> rules_;
  std::optional<Transition> ordered_;
};

}  // namespace camdirector
