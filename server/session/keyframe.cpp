#include "session/keyframe.h"

#include "session/encode.h"

namespace camdirector {
namespace {

/// Writes a session's state as the entries that would lead to it, which any version can read. The
/// last makes it exact, for a program that is built from the same sources.
class Writer {
 public:
  Writer(const Session& session, v1::Keyframe& keyframe)
      : session_(session), epoch_(session.timeline().newest()), keyframe_(keyframe) {}

  void Write() {
    Add(JoinEntry(kStandIn, v1::ROLE_PUBLISHER, Axes::kUnity));
    if (epoch_.label) Say(kStandIn).mutable_start_epoch()->set_label(*epoch_.label);
    WriteOrigin();
    WriteGameData();
    WriteSenders();
    if (epoch_.paused()) Say(kStandIn).mutable_pause();
    WriteGameDataOfThePause();
    if (session_.intake().game_data().wants_key && epoch_.game_data)
      Add(BreakGameDataEntry(SenderOfGameData()));
    const Timeline& timeline = session_.timeline();
    // The keyframe's config already replaces whatever the epochs before its own would command.
    uint32_t first = epoch_.number;
    while (first > timeline.current_epoch() && !timeline.Find(first)->opening_config) --first;
    for (uint32_t number = first; number <= epoch_.number; ++number)
      WriteCues(*timeline.Find(number));
    Add(JoinEntry(kStandIn, v1::ROLE_OPERATOR, Axes::kUnity));
    WriteChoices();
    for (const v1::Seating& seating : session_.cameras().table().Seatings())
      *keyframe_.add_entries()->mutable_seating() = seating;
    Add(LeaveEntry(kStandIn, false));
    *keyframe_.add_entries()->mutable_saved_game() = session_.SaveGame();
  }

 private:
  void Add(v1::LogEntry entry) { *keyframe_.add_entries() = std::move(entry); }

  v1::ClientMessage& Say(SenderId id) {
    keyframe_.add_entries()->set_sender(id);
    return *keyframe_.mutable_entries()->rbegin()->mutable_message();
  }

  /// It goes on under its own sender, whose next delta must follow on from it.
  SenderId SenderOfGameData() const {
    const SenderId id = session_.intake().game_data().sender;
    return session_.intake().senders().contains(id) ? id : kStandIn;
  }

  /// The number of the first item that was sent in a pause that still lasts, or else the log's end.
  uint64_t FirstOfThePause(const GameDataLog& log) const {
    uint64_t first = log.end();
    while (epoch_.paused() && first > log.begin() &&
           log[first - 1].paused_at == epoch_.pauses.back().from)
      --first;
    return first;
  }

  /// From the last key on.
  void WriteGameData() {
    if (!epoch_.game_data) return;
    const GameDataLog& log = *epoch_.game_data;
    const uint64_t end = FirstOfThePause(log);
    const uint64_t shown = std::min(log.EndAt(epoch_.latest), end);
    Add(JoinEntry(SenderOfGameData(), v1::ROLE_PUBLISHER, Axes::kUnity));
    for (uint64_t number = log.KeyBefore(shown).value_or(shown); number < end; ++number)
      EncodeGameData(log[number], *Say(SenderOfGameData()).mutable_game_data());
  }

  /// It follows the pause, so that it waits for that again. A pause can be long, so it too is only
  /// from the last key on.
  void WriteGameDataOfThePause() {
    if (!epoch_.game_data) return;
    const GameDataLog& log = *epoch_.game_data;
    const uint64_t first = FirstOfThePause(log);
    const uint64_t from = std::max(first, log.KeyBefore(log.end()).value_or(log.end()));
    if (from > first) Add(BreakGameDataEntry(SenderOfGameData()));
    for (uint64_t number = from; number < log.end(); ++number)
      EncodeGameData(log[number], *Say(SenderOfGameData()).mutable_game_data());
  }

  void WriteOrigin() {
    Origin told;
    for (const Micros time : {epoch_.latest, Micros::max()}) {
      const Origin origin = epoch_.world->OriginAt(time);
      if (origin.since == told.since) continue;
      v1::ShiftOrigin& shift = *Say(kStandIn).mutable_shift_origin();
      shift.set_time_us(origin.since.count());
      EncodePosition(origin.offset - told.offset, Axes::kUnity, *shift.mutable_offset());
      told = origin;
    }
  }

  /// The time of a sender's snapshot in the keyframe. It stays near the session's clock, so that a
  /// sender that has long been quiet does not seem to make the clock jump.
  Micros TimeOf(const Sender& sender) const {
    return std::max(sender.epoch == epoch_.number ? sender.latest : *epoch_.start,
                    epoch_.latest - kJumpAhead / 2);
  }

  void WriteSenders() {
    const auto& senders = session_.intake().senders();
    Micros earliest = epoch_.latest;
    for (const auto& [id, sender] : senders) {
      if (sender.role != v1::ROLE_OPERATOR) earliest = std::min(earliest, TimeOf(sender));
    }
    // The stand-in sends the first snapshot. Otherwise the first real publisher would set the clock
    // alone, and one that lags the others could be taken for a jump and start a new epoch.
    v1::Snapshot& opening = *Say(kStandIn).mutable_snapshot();
    opening.set_time_us(earliest.count());
    opening.set_complete_through_us(std::min(earliest, epoch_.complete).count());
    for (const auto& [id, sender] : senders) WriteSender(sender);
  }

  void WriteSender(const Sender& sender) {
    Add(JoinEntry(sender.id, sender.role, sender.axes, sender.flags_teleports));
    const Micros time = TimeOf(sender);
    const Vec3 origin = ToldOrigin(time);
    v1::Snapshot snapshot;
    for (const auto& [id, member] : session_.intake().entities().members()) {
      if (member.owner != sender.id) continue;
      EncodeInfo(id, *member.info, sender.axes, *Say(sender.id).mutable_spawn());
      if (member.life == nullptr) continue;
      const Pose pose = member.life->track.last_pose();
      AddTransform(id, {pose.position + origin, pose.rotation}, sender.axes, snapshot,
                   member.life->AimAt(member.life->track.last_time()));
    }
    if (sender.epoch == epoch_.number || !snapshot.ids().empty()) {
      snapshot.set_time_us(time.count());
      snapshot.set_complete_through_us(
          std::clamp(sender.complete, time - kJumpAhead, time).count());
      *Say(sender.id).mutable_snapshot() = std::move(snapshot);
    }
    if (sender.away) Add(LeaveEntry(sender.id, true));
  }

  /// The origin's offset at `time`, counting only the shifts that `WriteOrigin` has written.
  Vec3 ToldOrigin(Micros time) const {
    const Origin origin = epoch_.world->OriginAt(epoch_.latest);
    return time >= origin.since ? origin.offset : Vec3(0);
  }

  /// Writes the commands and events that are still to air. A peer's hearsay is left out, since the
  /// stand-in is a publisher and would turn it into a trusted event.
  void WriteCues(const Epoch& epoch) {
    const bool newest = epoch.number == epoch_.number;
    for (const auto& [time, cue] : epoch.cues) {
      if (const auto* held = std::get_if<HeldCommand>(&cue)) {
        Add(JoinEntry(kStandIn, v1::ROLE_PUBLISHER, static_cast<Axes>(held->axes)));
        v1::ClientMessage& command = Say(kStandIn) = *held->message;
        command.set_at_time_us(std::max(newest ? time : Micros::min(), -kMaxGameTime).count());
      } else if (newest && time > epoch.latest && !std::get<GameEvent>(cue).hearsay) {
        Add(JoinEntry(kStandIn, v1::ROLE_PUBLISHER, Axes::kUnity));
        EncodeEvent(std::get<GameEvent>(cue), Axes::kUnity, *Say(kStandIn).mutable_event());
      }
    }
  }

  void WriteChoices() {
    for (const std::string& name : session_.cameras().table().feeds()->outputs()) {
      const Switcher& output = session_.cameras().output(name);
      if (output.control() != Control::kDirector && !output.camera().empty())
        WriteTake(name, output);
      if (output.restriction() != Restriction()) WriteRestriction(name, output);
    }
  }

  void WriteTake(const std::string& name, const Switcher& output) {
    v1::ClientMessage& command = Say(kStandIn);
    command.set_lasting(output.lasting());
    command.mutable_take()->set_output(name);
    command.mutable_take()->set_camera(output.camera().name());
    // The release hands the output back to its rules, which keep that camera unless another ranks
    // higher.
    if (output.control() == Control::kRules) Say(kStandIn).mutable_release()->set_output(name);
  }

  void WriteRestriction(const std::string& name, const Switcher& output) {
    v1::ClientMessage& command = Say(kStandIn);
    command.set_lasting(output.restriction_lasts());
    EncodeRestriction(name, output.restriction(), *command.mutable_restrict());
  }

  const Session& session_;
  const Epoch& epoch_;
  v1::Keyframe& keyframe_;
};

}  // namespace

std::optional<v1::Keyframe> KeyframeOf(const Session& session) {
  const Epoch& epoch = session.timeline().newest();
  if (!epoch.start || epoch.closed) return std::nullopt;
  v1::Keyframe keyframe;
  keyframe.set_epoch(epoch.number);
  keyframe.set_time_us(epoch.latest.count());
  *keyframe.mutable_config() = session.ShiftedConfigOfNewestEpoch();
  keyframe.set_speed(epoch.speed);
  Writer(session, keyframe).Write();
  return keyframe;
}

PlacedLevel LevelToKeep(const Session& session) {
  return session.timeline().newest().world->LevelAt(Micros::max());
}

v1::SetLevel MessageOf(const PlacedLevel& placed) {
  v1::SetLevel message;
  if (!placed.level) return message;
  for (const auto& vertex : placed.level->mesh().vertices) {
    for (int axis = 0; axis < 3; ++axis) message.add_vertices(placed.place[axis] + vertex[axis]);
  }
  for (const auto& triangle : placed.level->mesh().triangles)
    message.mutable_triangles()->Add(triangle.begin(), triangle.end());
  const LevelMesh& mesh = placed.level->mesh();
  for (size_t i = 0; i < mesh.triangles.size() && mesh.sight_only + mesh.camera_only > 0; ++i)
    message.add_blocks(static_cast<v1::Blocks>(mesh.StopsOf(i)));
  EncodeVolumes(mesh.keep_in, placed.place, *message.mutable_keep_in());
  EncodeVolumes(mesh.keep_out, placed.place, *message.mutable_keep_out());
  return message;
}

std::vector<v1::LogEntry> EntriesOf(const v1::Keyframe& keyframe, v1::SetLevel level) {
  v1::ClientMessage message;
  *message.mutable_set_level() = std::move(level);
  std::vector<v1::LogEntry> entries{JoinEntry(kStandIn, v1::ROLE_PUBLISHER, Axes::kUnity)};
  entries.push_back(MessageEntry(kStandIn, std::move(message)));
  entries.insert(entries.end(), keyframe.entries().begin(), keyframe.entries().end());
  return entries;
}

v1::LogEntry JoinEntry(SenderId id, v1::Role role, Axes axes, bool flags_teleports) {
  v1::LogEntry entry;
  entry.set_sender(id);
  entry.mutable_join()->set_role(role);
  entry.mutable_join()->set_axes(static_cast<v1::Axes>(axes));
  entry.mutable_join()->set_flags_teleports(flags_teleports);
  return entry;
}

v1::LogEntry LeaveEntry(SenderId id, bool may_return) {
  v1::LogEntry entry;
  entry.set_sender(id);
  entry.mutable_leave()->set_may_return(may_return);
  return entry;
}

v1::LogEntry BreakGameDataEntry(SenderId id) {
  v1::LogEntry entry;
  entry.set_sender(id);
  entry.mutable_break_game_data();
  return entry;
}

v1::LogEntry MessageEntry(SenderId id, v1::ClientMessage message) {
  v1::LogEntry entry;
  entry.set_sender(id);
  *entry.mutable_message() = std::move(message);
  return entry;
}

}  // namespace camdirector
