#include "session/intake.h"

#include <algorithm>

#include "session/config.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

bool IsJump(Micros from, Micros to) { return to < from - kJumpBack || to > from + kJumpAhead; }

}  // namespace

void Intake::Join(SenderId id, const v1::Join& join) {
  Sender& sender = senders_[id];
  sender.id = id;
  sender.role = join.role();
  sender.axes = AxesOf(join.axes());
  sender.flags_teleports = join.flags_teleports();
  sender.away = false;
  if (sender.role == v1::ROLE_PUBLISHER) NoteMapLoaded();
}

void Intake::Leave(SenderId id, bool may_return) {
  const auto found = senders_.find(id);
  if (found == senders_.end()) return;
  found->second.away = true;
  if (opener_ == id) opener_ = 0;
  if (may_return) return;
  uploads_.erase(id);
  const Sender sender = senders_.extract(found).mapped();
  const bool publisher_left = std::ranges::any_of(
      senders_, [](const auto& item) { return item.second.role == v1::ROLE_PUBLISHER; });
  if (sender.role == v1::ROLE_PUBLISHER && !publisher_left) {
    End();
  } else {
    entities_.DespawnAll(id, timeline_.newest().latest);
  }
}

const Sender& Intake::sender(SenderId id) const {
  const auto found = senders_.find(id);
  if (found == senders_.end()) throw Refusal(v1::CODE_NOT_FOUND, "sender {} has not joined", id);
  return found->second;
}

bool Intake::HasOperator() const {
  return std::ranges::any_of(
      senders_, [](const auto& item) { return item.second.role == v1::ROLE_OPERATOR; });
}

void Intake::Receive(SenderId id, const v1::ClientMessage& message) {
  Sender& sender = senders_.at(id);
  switch (message.body_case()) {
    case v1::ClientMessage::kSnapshot:
      return OnSnapshot(sender, message.snapshot());
    case v1::ClientMessage::kSpawn:
      return entities_.Spawn(sender, message.spawn().id(),
                             DecodeInfo(message.spawn(), sender.axes, limits_),
                             std::min(TimeOf(message.spawn(), sender), Now(sender) + kJumpAhead),
                             *timeline_.newest().world, limits_);
    case v1::ClientMessage::kDespawn:
      return entities_.Despawn(
          sender, message.despawn().id(),
          std::clamp(TimeOf(message.despawn(), sender), std::min(sender.complete, Now(sender)),
                     Now(sender) + kJumpAhead));
    case v1::ClientMessage::kEvent:
      return OnEvent(sender, message.event());
    case v1::ClientMessage::kGameData:
      return OnGameData(sender, message.game_data());
    case v1::ClientMessage::kShiftOrigin:
      return OnShiftOrigin(sender, message.shift_origin());
    case v1::ClientMessage::kSetLevel:
      return OnSetLevel(sender, message.set_level());
    case v1::ClientMessage::kPause:
      return OnPause(sender, message.pause());
    case v1::ClientMessage::kResume:
      return OnResume(message.resume());
    case v1::ClientMessage::kStartEpoch:
      return OnStartEpoch(sender, message.start_epoch());
    case v1::ClientMessage::kEnd:
      return End();
    default:
      ThrowUnhandled(message);
  }
}

void Intake::Hold(SenderId id, const v1::ClientMessage& command, Micros time) {
  timeline_.newest().AddCue(time, HeldCommand{id, static_cast<v1::Axes>(sender(id).axes),
                                              std::make_shared<const v1::ClientMessage>(command)});
}

void Intake::OnSnapshot(Sender& sender, const v1::Snapshot& snapshot) {
  Micros time = DecodeTime(snapshot.time_us());
  Micros complete =
      snapshot.has_complete_through_us() ? DecodeTime(snapshot.complete_through_us()) : time;
  if (complete > time) {
    throw Refusal(v1::CODE_INVALID, "complete_through_us ({}) is later than time_us ({})",
                  complete.count(), time.count());
  }
  CheckLimit(limits_, &Limits::entities, snapshot.ids_size(), "entities in a snapshot");
  DecodeSnapshot(snapshot, sender.axes, transforms_);
  entities_.Check(sender, transforms_);
  // What others sent before they heard of the new epoch must not set its clock.
  if (opener_ != 0 && opener_ != sender.id) return;
  if (sender.role == v1::ROLE_PEER && timeline_.newest().paused()) {
    // The pause is the publisher's: a peer's clock does not run on through it.
    const Micros from = timeline_.newest().pauses.back().from;
    time = std::min(
        time, sender.epoch == timeline_.newest().number ? std::max(from, sender.latest) : from);
    complete = std::min(complete, time);
  }
  if (Jumps(sender, time)) StartEpoch(sender);
  if (sender.role == v1::ROLE_PUBLISHER) map_loaded_ = false;

  Epoch& epoch = timeline_.newest();
  if (!epoch.start) {
    epoch.start = epoch.latest = time;
    epoch.complete = complete;
    opener_ = 0;
    entities_.EnterWorld(*epoch.world, time);
  }
  if (sender.epoch != epoch.number) {
    sender.epoch = epoch.number;
    sender.complete = sender.complete_before = std::min(complete, *epoch.start) - Micros(1);
  }
  entities_.Move(sender, time, transforms_, !snapshot.rotations().empty(), *epoch.world);
  sender.latest = time;
  sender.CompleteThrough(complete);
  epoch.Reach(time, complete);
  if (epoch.speed == 0) epoch.doubted_after = entities_.DoubtedAfter(epoch.complete);
}

bool Intake::Jumps(const Sender& sender, Micros time) const {
  const Epoch& epoch = timeline_.newest();
  if (!epoch.start) return false;
  if (sender.epoch == epoch.number) {
    // Ahead is measured from the session's clock, so a sender that was quiet can speak again.
    const bool jumped = time < sender.latest - kJumpBack || time > epoch.latest + kJumpAhead;
    if (jumped && sender.role == v1::ROLE_PUBLISHER) return true;
    if (time < sender.latest) {
      throw Refusal(v1::CODE_INVALID,
                    "time went back from {} s to {} s; send snapshots in order, or have a "
                    "publisher start an epoch",
                    InSeconds(sender.latest), InSeconds(time));
    }
    if (!jumped) return false;
  } else if (SetsTheClockAlone(sender)) {
    return IsJump(epoch.latest, time);
  }
  CheckNear(time, "the snapshot");
  return false;
}

bool Intake::SetsTheClockAlone(const Sender& sender) const {
  return sender.role == v1::ROLE_PUBLISHER && std::ranges::none_of(senders_, [&](const auto& item) {
           const Sender& other = item.second;
           return other.role == v1::ROLE_PUBLISHER && !other.away &&
                  other.epoch == timeline_.newest().number;
         });
}

void Intake::OnEvent(const Sender& sender, const v1::Event& message) {
  GameEvent event = DecodeEvent(message, sender.axes, limits_);
  Epoch& epoch = timeline_.newest();
  event.time = TimeOf(message, sender);
  CheckNear(event.time, "the event");
  const std::array owners{entities_.OwnerOf(event.subject), entities_.OwnerOf(event.object)};
  event.hearsay = sender.role == v1::ROLE_PEER && (owners[0] || owners[1]) &&
                  std::ranges::count(owners, sender.id) == 0;
  // With no time to go by, it airs with the epoch's first step.
  const Micros cue = epoch.start || message.has_time_us() ? event.time : Micros::min();
  epoch.AddCue(cue, std::move(event));
}

void Intake::OnGameData(const Sender& sender, const v1::GameData& message) {
  const Micros time = DecodeTime(message.time_us());
  CheckLimit(limits_, &Limits::game_data_bytes, message.data().size(), "bytes of game data");
  const auto other = senders_.find(game_data().sender);
  if (other != senders_.end() && other->first != sender.id && !other->second.away)
    throw Refusal(v1::CODE_FORBIDDEN, "another publisher sends this session's game data");
  // What others sent before they heard of the new epoch belongs to the one before.
  if (opener_ != 0 && opener_ != sender.id) return;

  Epoch& epoch = timeline_.newest();
  const std::optional<Micros> latest = game_data().latest;
  const bool goes_back = latest && time < *latest - kJumpBack;
  // A game's clock may run on through a pause.
  const bool jumps =
      goes_back || (epoch.start && !epoch.paused() && time > epoch.latest + kJumpAhead);
  if (!jumps && time < epoch.latest) CheckNear(time, "the game data");
  if (jumps && message.key() && !epoch.start) {
    epoch.game_data.reset();  // none of it has aired
    game_data_ = {};
  } else if (jumps && message.key() && sender.epoch == epoch.number) {
    StartEpoch(sender);
  } else if (jumps) {
    throw Refusal(v1::CODE_INVALID,
                  "the game data is at {} s, but {} at {} s; if game time has jumped, start an "
                  "epoch and send a key",
                  InSeconds(time), goes_back ? "the last was" : "the session's clock is",
                  InSeconds(goes_back ? *latest : epoch.latest));
  }
  warning_ = game_data_.Add(sender.id, message, limits_, timeline_.newest());
}

void Intake::OnShiftOrigin(const Sender& sender, const v1::ShiftOrigin& shift) {
  const Micros time = DecodeTime(shift.time_us());
  const Vec3 offset = DecodePosition(shift.offset(), sender.axes, "the origin's offset");
  Epoch& epoch = timeline_.newest();
  CheckNear(time, "the shift");
  if ((sender.epoch == epoch.number && time <= sender.latest) ||
      time < epoch.world->OriginAt(Micros::max()).since) {
    throw Refusal(v1::CODE_INVALID,
                  "an origin shift at {} s is too late; send it before the first snapshot that has "
                  "the new positions",
                  InSeconds(time));
  }
  epoch.world->ShiftOrigin(time, offset);
}

void Intake::OnSetLevel(const Sender& sender, const v1::SetLevel& part) {
  Epoch& epoch = timeline_.newest();
  Micros time = sender.epoch == epoch.number ? Now(sender) + Micros(1) : Micros::min();
  if (part.has_time_us()) {
    time = DecodeTime(part.time_us());
    CheckNear(time, "the level");
  }
  std::optional<LevelMesh> mesh = uploads_[sender.id].Add(part, sender.axes, limits_);
  if (!mesh) return;
  PlacedLevel placed{.place =
                         mesh->origin -
                         epoch.world->OriginAt(part.has_time_us() ? time : Micros::max()).offset};
  if (!mesh->empty()) {
    placed.level = levels_.emplace_back(std::make_shared<const Level>(*std::move(mesh)));
  }
  // An epoch that brings a level is a map loaded afresh, with the origin that its config assumes.
  if (!epoch.start || time <= *epoch.start) epoch.carried_origin = Vec3(0);
  NoteMapLoaded();
  // What has aired stays as it was, since private cameras are still to see it.
  epoch.world->SetLevel(std::max(time, timeline_.FirstUnairedIn(epoch.number)), std::move(placed));
}

size_t Intake::upload_bytes() const {
  size_t bytes = 0;
  for (const auto& [id, upload] : uploads_) bytes += upload.bytes();
  return bytes;
}

void Intake::OnPause(const Sender& sender, const v1::Pause& pause) {
  const Micros time = TimeOf(pause, sender);
  if (!timeline_.newest().start) {
    throw Refusal(v1::CODE_INVALID, "there is nothing to pause before the first snapshot");
  }
  if (timeline_.newest().paused()) throw Refusal(v1::CODE_INVALID, "the game is already paused");
  CheckNear(time, "the pause");
  timeline_.Pause(pause.has_time_us() ? std::max(time, GameNow()) : GameNow());
}

void Intake::OnResume(const v1::Resume& resume) {
  if (!timeline_.newest().paused()) throw Refusal(v1::CODE_INVALID, "the game is not paused");
  Micros time = std::max(GameNow(), timeline_.newest().pauses.back().from);
  if (resume.has_time_us()) time = std::max(time, DecodeTime(resume.time_us()));
  timeline_.Resume(time);
  for (auto& [id, sender] : senders_) sender.CompleteThrough(time);
}

void Intake::OnStartEpoch(const Sender& sender, const v1::StartEpoch& message) {
  CheckLimit(limits_, &Limits::text_bytes, message.label().size(), "bytes in an epoch's label");
  StartEpoch(sender);
  if (message.has_label())
    timeline_.newest().label = std::make_shared<const std::string>(message.label());
}

void Intake::StartEpoch(const Sender& sender) {
  const Epoch& last = timeline_.newest();
  opener_ = sender.epoch != 0 ? sender.id : 0;
  if (!last.start) return;
  const Vec3 origin = last.world->OriginAt(Micros::max()).offset;
  entities_.LeaveWorld(origin);
  PlacedLevel level = last.world->LevelAt(Micros::max());
  level.place += origin;
  Epoch& next = timeline_.Open(last.speed, nullptr);
  next.world->SetLevel(Micros::min(), std::move(level));
  next.label = last.label;
  game_data_ = {};
  if (!map_loaded_) next.carried_origin = origin;
}

void Intake::End() {
  timeline_.newest().closed = true;
  entities_ = {};
  game_data_ = {};
  uploads_.clear();
  opener_ = 0;
  std::erase_if(senders_, [](const auto& item) { return item.second.role != v1::ROLE_OPERATOR; });
}

void Intake::CheckNear(Micros time, std::string_view what) const {
  const Epoch& epoch = timeline_.newest();
  if (!epoch.start || std::chrono::abs(time - epoch.latest) <= kJumpAhead) return;
  throw Refusal(v1::CODE_INVALID,
                "{} is at {} s, but the session's clock is at {} s; use the game's clock, or say "
                "own_clock in hello",
                what, InSeconds(time), InSeconds(epoch.latest));
}

Micros Intake::GameNow() const {
  const Epoch& epoch = timeline_.newest();
  std::optional<Micros> now;
  for (const auto& [id, sender] : senders_) {
    if (sender.role != v1::ROLE_PUBLISHER || sender.epoch != epoch.number) continue;
    now = std::max({now.value_or(Micros::min()), sender.latest, sender.complete});
  }
  return now.value_or(epoch.latest);
}

Micros Intake::Now(const Sender& sender) const {
  const Epoch& epoch = timeline_.newest();
  // A sender that has been quiet for long is taken to be with the others.
  const bool current = sender.epoch == epoch.number && sender.latest > epoch.latest - kJumpBack;
  return current ? sender.latest : epoch.latest;
}

}  // namespace camdirector
