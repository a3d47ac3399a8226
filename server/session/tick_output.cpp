#include "session/tick_output.h"

namespace camdirector {

const Picture* TickOutput::Find(std::string_view feed) const {
  const std::optional<size_t> place = feeds ? feeds->Find(feed) : std::nullopt;
  return place ? &pictures[*place] : nullptr;
}

void TickOutput::CutEveryFeed() {
  jumped = true;
  for (Picture& picture : pictures) picture.cut = true;
}

const World& TickOutput::WorldOn(std::string_view feed) const {
  for (const ShownReplay& replay : replays) {
    if (replay.world && feeds->names[replay.place] == feed) return *replay.world;
  }
  return *world;
}

const ReplayClock* TickOutput::ReplayOn(std::string_view feed) const {
  for (const ShownReplay& replay : replays) {
    if (feeds->names[replay.place] == feed) return &replay.clock;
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
