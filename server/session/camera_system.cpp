#include "session/camera_system.h"

#include "session/encode.h"
#include "session/output_spec.h"

namespace camdirector {

CameraSystem::CameraSystem(v1::SessionConfig config, const Limits& limits, uint32_t first_shot)
    : limits_(limits), first_shot_(first_shot) {
  Install(std::move(config));
}

void CameraSystem::Install(v1::SessionConfig config, std::string_view only) {
  const std::shared_ptr<const Feeds> feeds_before = table_.feeds();
  overrides_ = {.targets = decltype(Overrides::targets)(config.cameras_size())};
  aired_overrides_.reset();
  table_.Configure(std::make_shared<const v1::SessionConfig>(std::move(config)), only);

  std::erase_if(main_outputs_,
                [&](const auto& main) { return !table_.feeds()->HasOutput(main.first); });
  auto outputs_before = std::exchange(outputs_, {});
  for (const std::string& name : table_.feeds()->outputs()) {
    outputs_.insert(outputs_before.extract(name));
    outputs_[name].Configure(SpecOfOutput(table_, name));
  }
  const std::vector<uint32_t> numbers_before = std::exchange(shot_numbers_, {});
  for (const std::string& name : table_.feeds()->names) {
    const std::optional<size_t> place = feeds_before->Find(name);
    shot_numbers_.push_back(place ? numbers_before[*place] : first_shot_);
  }
}

void CameraSystem::Film(const Moment& moment, bool attended, Micros epoch_start, TickOutput& tick) {
  if (!aired_overrides_) aired_overrides_ = std::make_shared<const Overrides>(overrides_);
  tick.config = table_.config();
  tick.overrides = aired_overrides_;
  tick.feeds = table_.feeds();
  tick.pictures.reserve(tick.feeds->names.size());
  if (filmed_) filmed_("");
  table_.Film(moment, filmed_, tick.pictures, warnings_);
  replays_.BeginTick(epoch_start, tick);
  const CameraBank bank{*tick.feeds, table_.handles(), tick.pictures};
  for (const std::string& name : tick.feeds->outputs()) {
    Switcher& switcher = outputs_.at(name);
    if (tick.jumped) switcher.Snap();
    const Director* director = switcher.director();
    if (director != nullptr && !director->settings().complements.empty())
      switcher.Complement(main_outputs_[director->settings().complements]);
    tick.pictures.push_back(switcher.Update(bank, moment, attended));
    if (auto plan = switcher.plan()) tick.plans.emplace_back(name, std::move(plan));
    replays_.Cover(name, switcher, moment, tick);
    if (const auto main = main_outputs_.find(name); main != main_outputs_.end()) {
      main->second = {};
      if (tick.ReplayOn(name) == nullptr)
        main->second = {switcher.follows_plan() ? switcher.plan() : nullptr,
                        tick.pictures.back().subject};
    }
    if (filmed_) filmed_(name);
  }
  for (size_t place = 0; place < tick.pictures.size(); ++place)
    tick.pictures[place].shot_number = shot_numbers_[place] += tick.pictures[place].cut ? 1 : 0;
  RenewDesk();
  tick.desk = desk_;
}

void CameraSystem::RenewDesk() {
  std::map<std::string, Restriction> restrictions;
  for (const auto& [name, output] : outputs_) {
    if (output.restriction() != Restriction()) restrictions[name] = output.restriction();
  }
  const std::optional<v1::Replay>& cue = replays_.cue();
  const v1::SessionInfo& told = desk_ ? *desk_ : v1::SessionInfo::default_instance();
  if (restrictions == told_restrictions_ && told.cue_number() == replays_.cue_number()) return;
  v1::SessionInfo desk;
  if (cue) *desk.mutable_cue() = *cue;
  desk.set_cue_number(replays_.cue_number());
  for (const auto& [name, restriction] : restrictions)
    EncodeRestriction(name, restriction, *desk.add_restrictions());
  desk_ = std::make_shared<const v1::SessionInfo>(std::move(desk));
  told_restrictions_ = std::move(restrictions);
}

}  // namespace camdirector
