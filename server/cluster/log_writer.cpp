#include "cluster/log_writer.h"

#include <spdlog/spdlog.h>

#include "cluster/bus.h"
#include "cluster/store.h"
#include "cluster/stored_level.h"
#include "cluster/subjects.h"

namespace camdirector {

void LogWriter::Insist(const std::function<void()>& call) {
  try {
    if (!failed_) lease_->Insist(call);
  } catch (const NatsError& error) {
    spdlog::error("session {}: {}", lease_->session(), error.what());
    failed_ = true;
  }
}

std::pair<uint64_t, uint64_t> LogWriter::Append(const std::string& subject, std::string_view whole,
                                                uint64_t serial) {
  uint64_t first = 0;
  uint64_t last = 0;
  SplitIntoPieces(whole, lease_->term(), serial, node_.store.piece_bytes(),
                  [&](const std::string& piece) {
                    Insist([&] { last = node_.store.Append(subject, piece); });
                    first = first != 0 ? first : last;
                  });
  return {first, last};
}

void LogWriter::WriteLevel(const std::string& id, const Level& level) {
  kept_.levels.insert(id);
  Append(LevelSubject(lease_->session(), id), SerializeLevel(level.mesh()), 1);
}

bool LogWriter::Write(const node::Chapter& chapter, const std::set<std::string>& levels_in_use) {
  if (!std::exchange(has_stream_, true)) Insist([&] { node_.store.CreateLog(lease_->session()); });
  node::Envelope envelope;
  envelope.set_identity(kept_.identity);
  envelope.set_generation(kept_.generation);
  envelope.set_body(chapter.SerializeAsString());
  // A new owner airs only the last chapter again, so the ticks of the others must have left.
  node_.bus.AwaitSent();
  const auto [first, last] =
      Append(LogSubject(lease_->session()), envelope.SerializeAsString(), ++serial_);
  if (failed_) return false;
  kept_.stream.Add(chapter, first, last);
  if (node_.usage.draining) return true;  // an heir may be reading the stream
  try {
    Trim(levels_in_use);
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", lease_->session(),
                  error.what());  // a later trim takes it along
  }
  return true;
}

void LogWriter::Trim(const std::set<std::string>& levels_in_use) {
  const StreamContents::Outdated outdated = kept_.stream.Trim();
  for (const uint64_t piece : outdated.idle) node_.store.DeletePiece(lease_->session(), piece);
  if (outdated.before == 0) return;
  node_.store.TrimLog(lease_->session(), outdated.before);
  for (const std::string& id : std::set(kept_.levels)) {
    if (levels_in_use.contains(id) || kept_.stream.Needs(id)) continue;
    node_.store.DeleteLevel(lease_->session(), id);
    kept_.levels.erase(id);
  }
}

void LogWriter::Finish(bool discard, uint64_t heir) {
  failed_ = false;
  if (discard && has_stream_) Insist([&] { node_.store.DeleteLog(lease_->session()); });
  lease_->Release(heir);
}

}  // namespace camdirector
