#include "session/tick_output.h"

namespace camdirector {

const Picture* TickOutput::Find(std::string_view feed) const {
  const int place = feeds ? feeds->Find(feed) : -1;
  return place >= 0 ? &pictures[place] : nullptr;
}

const ReplayClock* TickOutput::ReplayOn(std::string_view feed) const {
  for (const auto& [place, clock] : replays) {
    if (feeds->names[place] == feed) return &clock;
  }
  return nullptr;
}

std::shared_ptr<const Plan> TickOutput::PlanOf(std::string_view feed) const {
  for (const auto& [output, plan] : plans) {
    if (output == feed) return plan;
  }
  return nullptr;
}

}  // namespace camdirector
