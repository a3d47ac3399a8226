#include "cluster/log_writer.h"

#include <spdlog/spdlog.h>

#include <thread>

#include "cluster/bus.h"
#include "cluster/store.h"
#include "cluster/stored_level.h"
#include "cluster/subjects.h"
#include "world/world_view.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kRetryInterval{100};

}  // namespace

void LogWriter::Insist(const std::function<void()>& call) {
  const WallTime give_up = After(WallClock::now(), 2 * node_.lease_length);
  while (!failed_ && lease_->HoldsAt(WallClock::now())) {
    try {
      call();
      return;
    } catch (const NatsError& error) {
      if (WallClock::now() + kRetryInterval >= std::min(give_up, lease_->ends())) {
        spdlog::error("session {}: {}", lease_->session(), error.what());
        break;
      }
      std::this_thread::sleep_for(kRetryInterval);
    }
  }
  failed_ = true;
}

uint64_t LogWriter::Append(const std::string& subject, std::string_view whole) {
  uint64_t first = 0;
  SplitIntoPieces(whole, lease_->term(), ++serial_, node_.store.piece_bytes(),
                  [&](const std::string& piece) {
                    Insist([&] {
                      const uint64_t sequence = node_.store.Append(subject, piece);
                      first = first != 0 ? first : sequence;
                    });
                  });
  return first;
}

void LogWriter::WriteLevel(const std::string& id, const Level& level) {
  kept_.levels.insert(id);
  Append(LevelSubject(lease_->session(), id), SerializeLevel(level.mesh()));
}

bool LogWriter::Write(const node::Chapter& chapter, const std::set<std::string>& levels_in_use) {
  if (!std::exchange(has_stream_, true)) Insist([&] { node_.store.CreateLog(lease_->session()); });
  node::Envelope envelope;
  envelope.set_identity(kept_.identity);
  envelope.set_generation(kept_.generation);
  envelope.set_body(chapter.SerializeAsString());
  // A new owner airs only the last chapter again, so the ticks of the others must have left.
  node_.bus.AwaitSent();
  const uint64_t sequence = Append(LogSubject(lease_->session()), envelope.SerializeAsString());
  if (failed_) return false;
  if (chapter.has_keyframe())
    kept_.keyframes.push_back({InstantOf(chapter.keyframe()), sequence, chapter.level().id()});
  try {
    Trim(InstantOf(chapter.spectators()), levels_in_use);
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", lease_->session(), error.what());  // the next trim retries
  }
  return true;
}

void LogWriter::Trim(Instant spectators, const std::set<std::string>& levels_in_use) {
  auto& keyframes = kept_.keyframes;
  const size_t before = keyframes.size();
  const Instant needed{spectators.epoch, spectators.time - kViewMemory};
  while (keyframes.size() > 1 && keyframes[1].instant <= needed) keyframes.pop_front();
  if (keyframes.size() == before) return;
  node_.store.TrimLog(lease_->session(), keyframes.front().sequence);
  for (const std::string& id : std::set(kept_.levels)) {
    if (levels_in_use.contains(id) ||
        std::ranges::find(keyframes, id, &KeptKeyframe::level) != keyframes.end())
      continue;
    node_.store.DeleteLevel(lease_->session(), id);
    kept_.levels.erase(id);
  }
}

void LogWriter::Finish(bool discard) {
  failed_ = false;
  if (discard && has_stream_) Insist([&] { node_.store.DeleteLog(lease_->session()); });
  lease_->Release();
}

}  // namespace camdirector
