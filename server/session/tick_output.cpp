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

const ShownReplay* TickOutput::FindReplay(std::string_view feed) const {
  for (const ShownReplay& replay : replays) {
    if (feeds->names[replay.place] == feed) return &replay;
  }
  return nullptr;
}

const World& TickOutput::WorldOn(std::string_view feed) const {
  const ShownReplay* replay = FindReplay(feed);
  return replay != nullptr && replay->world ? *replay->world : *world;
}

const ReplayClock* TickOutput::ReplayOn(std::string_view feed) const {
  const ShownReplay* replay = FindReplay(feed);
  return replay != nullptr ? &replay->clock : nullptr;
}

const GameDataView& TickOutput::GameDataOn(std::string_view feed) const {
  const ShownReplay* replay = FindReplay(feed);
  return replay != nullptr ? replay->game_data : game_data;
}

std::shared_ptr<const Plan> TickOutput::PlanOf(std::string_view feed) const {
  for (const auto& [output, plan] : plans) {
    if (output == feed) return plan;
  }
  return nullptr;
}

}  // namespace camdirector
