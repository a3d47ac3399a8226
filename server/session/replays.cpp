#include "session/replays.h"

#include "director/sight.h"
#include "session/camera_spec.h"
#include "session/config.h"
#include "session/decode.h"

namespace camdirector {
namespace {

constexpr double kForesight = 3;   // s, for a camera that has less
constexpr double kSafeArea = 0.6;  // a pan with foresight uses all of it

/// A still or a slow replay keeps history alive, so it ends this far behind the window.
constexpr Micros kMostLag = std::chrono::minutes(5);

constexpr size_t kMostKeptEvents = 2048;
constexpr int kReplayScouts = 30;  // they are all tried on one tick

// Replays of missed events.
constexpr Micros kLongestWait = std::chrono::seconds(30);
constexpr size_t kMostMissed = 8;
constexpr Micros kQuietBefore = std::chrono::milliseconds(1500);  // a key event's run-up is live
constexpr Micros kQuietAfter = std::chrono::seconds(1);

/// Gives foresight to a replay's camera if it pans or frames a group. With foresight, a camera that
/// rides with its subject would let it drift about the frame, so that keeps its own config.
void AddForesight(v1::CameraConfig& camera) {
  const std::unique_ptr<Rig> rig = RigOf(camera);
  const bool pans = rig->mount() == Rig::Mount::kHead;
  if (!pans && rig->films() != Rig::Films::kAll) return;
  v1::Framing& framing = *camera.mutable_framing();
  if (pans && framing.foresight() == 0)
    framing.set_safe_area(framing.has_safe_area() ? std::min(framing.safe_area(), kSafeArea)
                                                  : kSafeArea);
  framing.set_foresight(std::max(framing.foresight(), kForesight));
}

double SpeedOf(const v1::Replay& command) {
  const double speed = command.has_speed() ? command.speed() : 1;
  if (speed == 0 || (speed >= 0.1 && speed <= 2)) return speed;
  throw Invalid("replay.speed", "{} is out of range; use 0.1 to 2, or 0 for a still", speed);
}

Micros StartOf(const v1::Replay& command, Micros on_air) {
  if (command.has_from_us()) return DecodeTime(command.from_us());
  if (!command.has_back()) throw Refusal(v1::CODE_INVALID, "a replay needs from_us or back");
  if (command.back() >= 0 && command.back() <= 1e6)
    return on_air - ToMicros(Seconds(command.back()));
  throw Invalid("replay.back", "{} is not a count of seconds into the past", command.back());
}

/// Whether no key event comes from a moment ago until so long from now, as far as foresight sees.
bool IsLull(Micros length, const std::deque<GameEvent>& aired, const Moment& moment,
            const Director* director) {
  const Micros now = moment.world.now();
  const auto disturbs = [&](const GameEvent& event) {
    const double importance =
        director != nullptr ? director->settings().ImportanceOf(event) : event.importance;
    return importance >= kKeyImportance && event.time > now - kQuietAfter &&
           event.time < now + length + kQuietBefore;
  };
  for (auto event = aired.rbegin(); event != aired.rend() && event->time > now - kQuietAfter;
       ++event) {
    if (disturbs(*event)) return false;
  }
  return std::ranges::none_of(moment.coming,
                              [&](const GameEvent* event) { return disturbs(*event); });
}

}  // namespace

void Replays::Start(const std::string& name, const Switcher& output, const Switcher& directed,
                    const v1::Replay& command, const World* world) {
  if (world == nullptr) throw Refusal(v1::CODE_INVALID, "nothing has come to air yet");
  Order order{
      .camera = command.camera().empty() ? output.camera().name() : command.camera(),
      .clock = {.from = StartOf(command, on_air_), .to = on_air_, .speed = SpeedOf(command)},
      .names_camera = !command.camera().empty()};
  ReplayClock& clock = order.clock;
  if (command.has_to_us()) clock.to = std::min(DecodeTime(command.to_us()), on_air_);
  if (clock.from > clock.to) {
    throw Refusal(v1::CODE_INVALID, "a replay cannot start at {} s, after {} at {} s",
                  InSeconds(clock.from), clock.to == on_air_ ? "the time on air" : "its end",
                  InSeconds(clock.to));
  }
  if (clock.to < earliest_) {
    throw Refusal(v1::CODE_INVALID,
                  "nothing before {} s is kept, in this epoch and with a replay_window of {} s",
                  InSeconds(earliest_), cameras_.config()->replay_window());
  }
  if (command.subject() != 0) order.subjects = {command.subject()};
  if (!Load(name, directed, order, *world)) {
    throw Refusal(v1::CODE_NOT_FOUND, "that camera has no target from {} s to {} s",
                  InSeconds(clock.from), InSeconds(clock.speed > 0 ? clock.to : clock.from));
  }
}

bool Replays::Load(const std::string& output, const Switcher& directed, const Order& order,
                   const World& world) {
  std::optional<Replay> replay;
  if (!order.names_camera && directed.follows_plan() && directed.director()->settings().free_places)
    replay = CueDirector(*directed.director(), order, world);
  const std::string camera = replay ? "" : order.camera;
  if (!replay) replay = CueCamera(order, world);
  if (!replay) return false;
  OutputReplay& state = outputs_[output];
  state.replay = std::move(replay);
  state.camera = camera;
  state.changed = true;
  state.fills_lull = false;
  return true;
}

std::optional<Replay> Replays::CueDirector(const Director& director, const Order& order,
                                           const World& world) const {
  ReplayClock clock = order.clock;
  clock.from = std::max(clock.from, earliest_);
  DirectorSettings settings = director.settings();
  settings.first_scouts = kReplayScouts;
  ClipOrder clip{clock.from, clock.to};
  const auto is_subject = [&](EntityId id) { return std::ranges::count(order.subjects, id) > 0; };
  if (order.event) {
    clip.events = {*order.event};
    clip.one_shot = clip.to - clip.from < 3 * settings.min_shot;
  } else {
    std::ranges::copy_if(aired_, std::back_inserter(clip.events), [&](const GameEvent& event) {
      return event.time >= clip.from && event.time <= clip.to &&
             (order.subjects.empty() || is_subject(event.subject) || is_subject(event.object));
    });
    std::ranges::stable_sort(clip.events, {}, &GameEvent::time);
  }
  std::vector<GameEvent> about;
  std::ranges::copy_if(clip.events, std::back_inserter(about), [&](const GameEvent& event) {
    return order.event ||
           (!order.subjects.empty() && settings.ImportanceOf(event) >= kKeyImportance);
  });
  ConcentrateOn(order.subjects, about, settings);
  return Replay::Cue(ClipDirector(std::move(settings), director.restriction(), std::move(clip)),
                     clock, world, on_air_, Seconds(1.0 / cameras_.config()->tick_rate()));
}

std::optional<Replay> Replays::CueCamera(const Order& order, const World& world) const {
  v1::CameraConfig config = cameras_.ConfigOf(order.camera);
  AddForesight(config);
  if (!order.subjects.empty()) {
    config.clear_targets();
    config.mutable_targets()->mutable_ids()->Assign(order.subjects.begin(), order.subjects.end());
  }
  CameraSpec spec = SpecOf(config, AxesOf(cameras_.config()->axes()));
  if (const std::optional<Pose> pose = cameras_.PoseOf(order.camera)) {
    spec.make_rig = [make = spec.make_rig, pose = *pose] {
      std::unique_ptr<Rig> rig = make();
      rig->StartAt(pose);
      return rig;
    };
  }
  ReplayClock clock = order.clock;
  clock.from = std::max(clock.from, earliest_);
  return Replay::Cue(std::move(spec), clock, world);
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
    for (auto& [output, state] : outputs_) {
      End(state);
      state.missed.clear();
    }
  }
  on_air_ = tick.time;
  earliest_ = std::max(earliest_, on_air_ - ToMicros(Seconds(tick.config->replay_window())));
  aired_.insert(aired_.end(), tick.events.begin() + static_cast<ptrdiff_t>(tick.carried_events),
                tick.events.end());
  while (!aired_.empty() && (aired_.size() > kMostKeptEvents || aired_.front().time < earliest_))
    aired_.pop_front();
  std::erase_if(outputs_, [&](const auto& item) { return !tick.feeds->HasOutput(item.first); });
}

void Replays::ShortenWindow(Instant from) {
  if (from.epoch != epoch_) return;
  earliest_ = std::max(earliest_, std::min(from.time, on_air_));
  for (auto& [output, state] : outputs_) {
    if (state.replay && state.replay->clock().time < earliest_) End(state);
  }
}

Instant Replays::EarliestShownAfter(uint64_t tick) {
  while (!shown_.empty() && shown_.front().first <= tick) shown_.pop_front();
  Instant earliest = window_start();
  if (!shown_.empty()) earliest = std::min(earliest, shown_.front().second);
  for (const auto& [output, state] : outputs_) {
    if (state.replay) earliest = std::min(earliest, {epoch_, state.replay->clock().time});
  }
  return earliest;
}

Replays::Order Replays::OrderFor(const v1::ReplayRule& rule, const GameEvent& event,
                                 const TickOutput& tick) const {
  Order order{.camera = rule.camera(),
              .clock = {.from = event.time - ToMicros(Seconds(rule.before())),
                        .to = event.time + ToMicros(Seconds(rule.after())),
                        .speed = rule.speed()},
              .names_camera = !rule.camera().empty(),
              .event = event};
  if (rule.camera().empty() && (tick.pictures.back().camera == kNoCamera || rule.missed()))
    order.camera =
        CameraBank{*tick.feeds, cameras_.handles(), tick.pictures}.Filming(event.subject).name();
  const v1::CameraConfig* camera = FindCamera(*tick.config, rule.camera());
  if (rule.follow_subject() || (camera != nullptr && camera->has_slots())) {
    order.subjects = {event.subject, event.object};
    std::erase(order.subjects, 0U);
  }
  return order;
}

/// Notes the replays that the rules ask for on this tick.
void Replays::TakeOrders(const v1::OutputConfig& output, const Switcher& switcher,
                         const Moment& moment, const TickOutput& tick) {
  OutputReplay& state = outputs_[output.name()];
  if (!state.replay) state.witness.Add(tick.time, tick.pictures.back().shot);
  const double height =
      switcher.has_director() ? switcher.director()->settings().height : kPersonHeight;
  for (const GameEvent& event : std::span(tick.events).subspan(tick.carried_events)) {
    if (event.hearsay && tick.config->peers().events() != v1::PEER_EVENTS_ANY) continue;
    const auto rule = std::ranges::find_if(output.replays(), [&](const v1::ReplayRule& candidate) {
      return candidate.kind() == event.kind && event.importance >= candidate.min_importance() &&
             (!candidate.missed() ||
              state.witness.Judge(event, moment.world, height) == Witness::Saw::kNobody);
    });
    if (rule == output.replays().end()) continue;
    if (rule->missed()) {
      state.missed.push_back(OrderFor(*rule, event, tick));
    } else if (!state.waiting && !state.replay) {
      state.waiting = OrderFor(*rule, event, tick);
    }
  }
  while (!state.missed.empty() &&
         (state.missed.size() > kMostMissed ||
          state.missed.front().event->time <
              std::max(on_air_ - kLongestWait, earliest_ + kRunUp.front())))
    state.missed.pop_front();
}

void Replays::FollowRules(const v1::OutputConfig& output, const Switcher& switcher,
                          const Moment& moment, const TickOutput& tick) {
  TakeOrders(output, switcher, moment, tick);
  OutputReplay& state = outputs_[output.name()];
  // A replay may be longer than foresight reaches, and gives way to an event that it had not seen.
  if (state.replay && state.fills_lull && !IsLull(Micros(0), {}, moment, switcher.director()))
    End(state);

  const Control control = switcher.control();
  const bool is_free = !state.replay && control != Control::kTaken && control != Control::kHeld;
  const auto start = [&](Order order) {
    order.clock.to = std::min(order.clock.to, on_air_);
    if (order.camera.empty()) order.camera = switcher.camera().name();
    return FindCamera(*tick.config, tick.feeds->FamilyOf(order.camera)) != nullptr &&
           Load(output.name(), switcher, order, *tick.world);
  };
  // A game that pauses on the event, as at a round's end, would never air the rest of the range.
  const bool paused = tick.state == v1::FRAME_STATE_PAUSED;
  const auto has_aired = [&](const Order& order) { return order.clock.to <= on_air_ || paused; };
  if (state.waiting && has_aired(*state.waiting)) {
    const Order order = *std::exchange(state.waiting, std::nullopt);
    if (is_free) start(order);
  } else if (is_free && !state.waiting && !state.missed.empty()) {
    const auto best = std::ranges::max_element(
        state.missed, {}, [](const Order& order) { return order.event->importance; });
    const Micros length = ToMicros((best->clock.to - best->clock.from) / best->clock.speed);
    if (!has_aired(*best) || !(paused || IsLull(length, aired_, moment, switcher.director())))
      return;
    state.fills_lull = start(*best) && !paused;
    state.missed.erase(best);
  }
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
