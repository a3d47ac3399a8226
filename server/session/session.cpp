#include "session/session.h"

#include "session/config.h"
#include "session/config_edits.h"
#include "session/encode.h"
#include "session/message_kinds.h"
#include "session/settings.h"

namespace camdirector {
namespace {

// A replay window gives way in slices, so that freeing one does not hold up a tick.
constexpr int kWindowSlices = 32;
constexpr Micros kLeastWindowSlice = std::chrono::milliseconds(100);

}  // namespace

Session::Session(const v1::SessionConfig& config, double speed, const Limits& limits,
                 const Numbering& numbering)
    : limits_(limits),
      timeline_(numbering.epoch),
      cameras_(CompleteConfig(config, limits), limits_, numbering.shot),
      numbering_(numbering) {
  timeline_.Open(speed, nullptr);
}

std::optional<TickOutput> Session::Apply(const v1::LogEntry& entry) {
  if (entry.has_message()) CheckPermission(sender(entry.sender()).role, entry.message());
  return ApplyPermitted(entry);
}

std::optional<TickOutput> Session::ApplyPermitted(const v1::LogEntry& entry) {
  switch (entry.input_case()) {
    case v1::LogEntry::kTick:
      return Tick(entry.tick());
    case v1::LogEntry::kMessage:
      Receive(entry.sender(), entry.message(), entry.for_newest_epoch());
      break;
    case v1::LogEntry::kJoin:
      Join(entry.sender(), entry.join());
      break;
    case v1::LogEntry::kLeave:
      intake_.Leave(entry.sender(), entry.leave().may_return());
      break;
    case v1::LogEntry::kSeating:
      cameras_.table().Seat(entry.seating());
      break;
    case v1::LogEntry::kShortenReplayWindow:
      cameras_.replays().ShortenWindow(
          {entry.shorten_replay_window().epoch(), Micros(entry.shorten_replay_window().from_us())});
      break;
    case v1::LogEntry::kAbandonLevel:
      intake_.AbandonLevel(entry.sender());
      break;
    case v1::LogEntry::kBreakGameData:
      intake_.BreakGameData(entry.sender());
      break;
    case v1::LogEntry::kSavedGame:
      Restore(entry.saved_game());
      break;
    case v1::LogEntry::kSavedShow:
      Restore(entry.saved_show());
      break;
    case v1::LogEntry::INPUT_NOT_SET:
      throw Refusal(v1::CODE_MALFORMED, "a log entry is empty");
  }
  return std::nullopt;
}

void Session::Join(SenderId id, const v1::Join& join) {
  if (!IsParticipant(join.role()) || !v1::Axes_IsValid(join.axes()))
    throw Refusal(v1::CODE_MALFORMED, "a sender has a role or axes that none can have");
  if (ended() && join.role() == v1::ROLE_PEER) {
    throw Refusal(v1::CODE_NO_SESSION, "the session has ended");
  }
  if (ended() && join.role() == v1::ROLE_PUBLISHER) {
    timeline_.Open(join.speed(), std::make_shared<const v1::SessionConfig>(
                                     CompleteConfig(join.config(), limits_)));
  }
  intake_.Join(id, join);
}

void Session::Receive(SenderId id, const v1::ClientMessage& message, bool for_newest_epoch) {
  const Sender& sender = intake_.sender(id);
  if (message.has_at_time_us()) return intake_.Hold(id, message, DecodeTime(message.at_time_us()));
  if (KindOf(message).scope() == v1::SCOPE_GAME) {
    intake_.Receive(id, message);
    if (message.has_set_level() && !message.set_level().more())
      level_file_ = message.set_level().file();
    if (const std::string warning = intake_.TakeWarning(); !warning.empty())
      notices_.push_back({0, WarningMessage(warning)});
  } else if (for_newest_epoch) {
    EditNewestEpochsConfig(sender, message);
  } else if (sender.role == v1::ROLE_PUBLISHER &&
             timeline_.ConfigOnTheWayTo(timeline_.newest().number)) {
    // In a recording that lacks `for_newest_epoch`, such a command waits until the reopened
    // session's own config is in force.
    return intake_.Hold(id, message, Micros::min());
  } else {
    Command(message, static_cast<v1::Axes>(sender.axes));
  }
  if (message.has_set_config()) intake_.NoteMapLoaded();
  if (IsAnswered(message)) notices_.push_back({id, DoneMessage(message.sequence(), next_tick_)});
}

void Session::Command(const v1::ClientMessage& command, v1::Axes axes) {
  const Epoch* epoch = timeline_.on_air();
  cameras_.Apply(command, axes, epoch != nullptr ? epoch->world.get() : nullptr);
}

bool Session::IsForNewestEpoch(SenderId id, const v1::ClientMessage& message) const {
  const uint32_t newest = timeline_.newest().number;
  if (newest == timeline_.current_epoch() || sender(id).role != v1::ROLE_PUBLISHER ||
      !KindOf(message).timed() || message.has_at_time_us())
    return false;
  // On air, a new map's config would film the end of the old map, and a camera would be shifted a
  // second time as the epoch opens. Once that epoch has a config, later commands mean that one.
  const bool shifts = timeline_.ShiftOnTheWayTo(newest) != Vec3(0);
  return timeline_.ConfigOnTheWayTo(newest) ||
         (message.has_set_config() && (config()->delay() > 0 || shifts)) ||
         (message.has_put_camera() && shifts);
}

v1::SessionConfig Session::ShiftedConfigOfNewestEpoch() const {
  const auto coming = timeline_.ConfigOnTheWayTo(timeline_.newest().number);
  v1::SessionConfig config = coming ? *coming : cameras_.ConfigInForce();
  ShiftPositions(config, timeline_.ShiftOnTheWayTo(timeline_.newest().number));
  return config;
}

void Session::EditNewestEpochsConfig(const Sender& sender, const v1::ClientMessage& command) {
  auto edited = std::make_shared<const v1::SessionConfig>(EditedConfig(
      ShiftedConfigOfNewestEpoch(), command, static_cast<v1::Axes>(sender.axes), limits_));
  // A session that was restored from a keyframe starts in that epoch.
  if (timeline_.newest().number == timeline_.current_epoch()) {
    cameras_.Install(*edited);
  } else {
    timeline_.newest().opening_config = std::move(edited);
  }
}

void Session::Forget() {
  const Instant keep = std::min(aired_, cameras_.replays().EarliestShownAfter(aired_tick_));
  if (keep.epoch != 0) timeline_.ForgetBefore(keep.epoch, keep.time);
}

std::optional<v1::LogEntry> Session::ShorterReplayWindow() const {
  const Instant start = cameras_.replays().window_start();
  if (start >= aired_) return std::nullopt;
  const Micros slice = std::max(kLeastWindowSlice, (aired_.time - start.time) / kWindowSlices);
  v1::LogEntry entry;
  entry.mutable_shorten_replay_window()->set_epoch(start.epoch);
  entry.mutable_shorten_replay_window()->set_from_us(
      std::min(start.time + slice, aired_.time).count());
  return entry;
}

std::optional<TickOutput> Session::Tick(const v1::Tick& tick) {
  const bool stepped = tick.epoch() != 0;
  if (stepped) CheckStep(tick);
  const Upcoming next = upcoming();
  TickOutput output{.tick = next_tick_, .config = config()};
  if (stepped) {
    ShowStep(tick, next, output);
  } else if (next.over) {
    output.ended = true;
    if (const Epoch* last = timeline_.on_air()) {
      output.epoch = last->number;
      output.speed = last->speed;
      output.ended_game_data = last->game_data;
      AirCues(timeline_.Advance(last->number, step_, Micros::max()), output);
    }
    output.time = time_;
    return output;
  } else {
    output.state = next.paused ? v1::FRAME_STATE_PAUSED : v1::FRAME_STATE_STALE;
  }

  const Epoch* epoch = timeline_.on_air();
  if (epoch == nullptr) return std::nullopt;
  if (!stepped) {
    // How long after the pause began an event happened is not known, so a delay must keep it.
    const Micros next_time = TimeOfStep(step_ + 1, static_cast<int>(config()->tick_rate()));
    AirCues(timeline_.TakeCuesBefore(next_time, config()->delay() == 0), output);
  }
  output.epoch = epoch->number;
  output.time = time_;
  output.known = known_;
  output.speed = epoch->speed;
  output.world = epoch->world;
  output.epoch_label = epoch->label;
  output.game_data = timeline_.AirGameData(/*hold_paused=*/config()->delay() > 0);
  output.origin = epoch->world->OriginAt(time_);
  output.pictures = std::move(spare_pictures_);
  output.pictures.clear();
  if (!view_) view_.emplace(*epoch->world, time_, horizon_);
  view_->MoveTo(*epoch->world, time_, horizon_, known_);
  const WorldView& ahead = *view_;
  const std::vector<const GameEvent*> coming = epoch->EventsBefore(horizon_);
  cameras_.Film(
      {ahead.Limited(Micros(0)), output.events, output.tick_length(), stepped, &ahead, coming},
      intake_.HasOperator(), epoch->start.value_or(time_), output);
  for (const std::string& warning : cameras_.TakeWarnings()) {
    notices_.push_back({0, WarningMessage(warning)});
  }
  for (const std::string& warning : warnings_.Check(output))
    notices_.push_back({0, WarningMessage(warning)});
  ++next_tick_;
  return output;
}

/// Refuses a step that has already aired or has no data. `Pacer` never asks for one, but a log may
/// come from a file.
void Session::CheckStep(const v1::Tick& tick) const {
  const Epoch* epoch = timeline_.Find(tick.epoch());
  const Epoch* on_air = timeline_.on_air();
  if (epoch != nullptr && epoch->start && (on_air == nullptr || on_air->number <= tick.epoch())) {
    const auto coming = timeline_.ConfigOnTheWayTo(tick.epoch());
    const auto rate = static_cast<int>((coming ? coming : config())->tick_rate());
    const int64_t first = epoch == on_air ? step_ + 1 : FirstStepFrom(*epoch->start, rate);
    if (tick.step() >= first && tick.step() <= FirstStepFrom(epoch->latest, rate)) return;
  }
  throw Refusal(v1::CODE_INVALID, "step {} of epoch {} is not among those to come", tick.step(),
                tick.epoch());
}

void Session::ShowStep(const v1::Tick& tick, const Upcoming& upcoming, TickOutput& output) {
  const Epoch* before = timeline_.on_air();
  const bool in_order =
      upcoming.step && upcoming.step->epoch == tick.epoch() && upcoming.step->number == tick.step();
  output.jumped = before != nullptr && (before->number != tick.epoch() || !in_order);
  if (before != nullptr && before->number != tick.epoch())
    output.ended_game_data = before->game_data;
  const auto coming = timeline_.ConfigOnTheWayTo(tick.epoch());
  const v1::SessionConfig& awaited = coming ? *coming : *config();
  step_ = tick.step();
  time_ = TimeOfStep(step_, static_cast<int>(awaited.tick_rate()));
  // The horizon is set before the cues air, since one of them may install a config whose foresight
  // this step has not waited for.
  const Epoch& epoch = *timeline_.Find(tick.epoch());
  horizon_ = epoch.HorizonOf(time_, awaited);
  known_ = std::max(horizon_, std::min(epoch.MendingHorizonOf(time_, awaited),
                                       epoch.closed ? epoch.latest : epoch.complete));
  OpenEpochsThrough(tick.epoch(), output);
  output.carried_events = output.events.size();
  AirCues(timeline_.Advance(tick.epoch(), step_, time_), output);
  if (output.jumped) cameras_.table().SnapAll();
}

/// What is left of each epoch on the way airs before the next one's config comes into force.
void Session::OpenEpochsThrough(uint32_t last, TickOutput& output) {
  const uint32_t first = timeline_.current_epoch();
  for (uint32_t number = first + 1; number <= last; ++number) {
    AirCues(timeline_.Advance(number - 1, step_, Micros::max()), output);
    const Epoch& epoch = *timeline_.Find(number);
    if (epoch.opening_config) {
      cameras_.Install(*epoch.opening_config);
    } else if (epoch.carried_origin != Vec3(0)) {
      v1::SessionConfig shifted = cameras_.ConfigInForce();
      ShiftPositions(shifted, epoch.carried_origin);
      cameras_.Install(std::move(shifted));
    }
  }
}

void Session::AirCues(std::vector<Cue> cues, TickOutput& output) {
  for (Cue& cue : cues) {
    if (auto* event = std::get_if<GameEvent>(&cue)) {
      output.events.push_back(std::move(*event));
      continue;
    }
    const HeldCommand& held = std::get<HeldCommand>(cue);
    try {
      Command(*held.message, held.axes);
      notices_.push_back({held.sender, DoneMessage(held.message->sequence(), next_tick_)});
    } catch (const Refusal& refusal) {
      notices_.push_back({held.sender, ErrorMessage(held.message->sequence(), refusal)});
    }
  }
}

v1::LogEntry TickEntry(const std::optional<Step>& step) {
  v1::LogEntry entry;
  v1::Tick& tick = *entry.mutable_tick();
  if (step) {
    tick.set_epoch(step->epoch);
    tick.set_step(step->number);
  }
  return entry;
}

}  // namespace camdirector
