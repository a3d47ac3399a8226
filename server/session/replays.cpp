#include "session/replays.h"

namespace camdirector {
namespace {

/// A still or a slow replay keeps history alive, so it ends this far behind the window.
constexpr Micros kMostLag = std::chrono::minutes(5);

constexpr size_t kMostKeptEvents = 2048;

}  // namespace

void Replays::Start(const std::string& name, const Switcher& output, const Switcher& directed,
                    const v1::Replay& command, const World* world) {
  ReplayOrder order = OrderOf(command, output.camera().name(), SourcesIn(world, earliest_));
  if (directed.follows_plan()) order.director = directed.director();
  if (!Load(name, order, SourcesIn(world, earliest_))) throw NothingToFilm(order, on_air_);
  if (name == kPreview) DropCue();
}

void Replays::Stop(const std::string& output) {
  End(outputs_[output]);
  if (output == kPreview) DropCue();
}

ReplaySources Replays::SourcesIn(const World* world, Micros earliest) const {
  if (world == nullptr) throw Refusal(v1::CODE_INVALID, "nothing has come to air yet");
  return {*world, cameras_, aired_, earliest, on_air_};
}

bool Replays::Load(const std::string& output, const ReplayOrder& order,
                   const ReplaySources& sources) {
  std::optional<FilmedReplay> filmed = Prepare(order, sources);
  if (!filmed) return false;
  OutputReplay& state = outputs_[output];
  state.replay = std::move(filmed->replay);
  state.camera = filmed->camera;
  state.copy = std::move(filmed->copy);
  state.changed = true;
  state.fills_lull = false;
  return true;
}

void Replays::End(OutputReplay& state) {
  state.changed = state.changed || state.replay.has_value();
  state.replay.reset();
  state.waiting.reset();
}

void Replays::Steer(const std::string& camera, const Steering& input) {
  for (auto& [output, state] : outputs_) {
    if (state.replay && state.camera == camera) state.replay->Steer(input);
  }
}

void Replays::BeginTick(Micros epoch_start, const TickOutput& tick) {
  if (std::exchange(epoch_, tick.epoch) != tick.epoch) {
    earliest_ = epoch_start;
    aired_.clear();
    DropCue();
    for (auto& [output, state] : outputs_) {
      End(state);
      state.missed.clear();
    }
  }
  on_air_ = tick.time;
  earliest_ = std::max(earliest_, on_air_ - ToMicros(Seconds(tick.config->replay_window())));
  if (KeptFrom() < earliest_ - kMostLag) Stop(std::string(kPreview));
  aired_.insert(aired_.end(), tick.events.begin() + static_cast<ptrdiff_t>(tick.carried_events),
                tick.events.end());
  while (!aired_.empty() && (aired_.size() > kMostKeptEvents || aired_.front().time < KeptFrom()))
    aired_.pop_front();
  std::erase_if(outputs_, [&](const auto& item) { return !tick.feeds->HasOutput(item.first); });
}

void Replays::ShortenWindow(Instant from) {
  if (from.epoch != epoch_) return;
  earliest_ = std::max(earliest_, std::min(from.time, on_air_));
  if (KeptFrom() < earliest_) DropCue();
  for (auto& [output, state] : outputs_) {
    if (state.replay && state.replay->clock().time < earliest_) End(state);
  }
}

Instant Replays::EarliestShownAfter(uint64_t tick) {
  while (!shown_.empty() && shown_.front().first <= tick) shown_.pop_front();
  return shown_.empty() ? EarliestToCome() : std::min(EarliestToCome(), shown_.front().second);
}

Instant Replays::EarliestToCome() const {
  Instant earliest{epoch_, KeptFrom()};
  for (const auto& [output, state] : outputs_) {
    if (state.replay) earliest = std::min(earliest, {epoch_, state.replay->clock().time});
  }
  return earliest;
}

void Replays::Cover(const std::string& name, const Switcher& output, const Moment& moment,
                    TickOutput& tick) {
  for (const v1::OutputConfig& config : tick.config->outputs()) {
    if (!config.replays().empty() && config.name() == name)
      FollowRules(config, output, moment, tick);
  }
  OutputReplay& state = outputs_[name];
  Picture& picture = tick.pictures.back();
  const Picture* past = nullptr;
  if (state.replay && state.replay->clock().time >= earliest_ - kMostLag)
    past = state.replay->Update(*tick.world, on_air_, tick.tick_length());
  if (past == nullptr && state.replay) End(state);
  if (past == nullptr && name == kPreview && ReturnToCue(*tick.world))
    past = state.replay->Update(*tick.world, on_air_, tick.tick_length());

  if (past != nullptr) {
    const Control control = picture.control;
    picture = *past;
    picture.control = control;
    picture.camera = PlaceInPicture(tick.feeds->FindCamera(state.camera));
    // A client would correct the pose by where it draws the entity now.
    picture.shot.anchor = {};
    tick.replays.push_back({tick.pictures.size() - 1, state.replay->clock()});
    if (const auto& log = tick.game_data.log) {
      tick.replays.back().game_data = GameDataView::Of(
          log, std::min(log->EndAt(state.replay->clock().time), tick.game_data.end));
    }
    const Instant shown{tick.epoch, state.replay->clock().time};
    while (!shown_.empty() && shown_.back().second >= shown) shown_.pop_back();
    shown_.emplace_back(tick.tick, shown);
  }
  if (std::exchange(state.changed, false) || past != nullptr)
    picture.cut = picture.cut || past == nullptr || state.replay->starting();
}

}  // namespace camdirector
