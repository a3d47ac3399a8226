#include "cli/match_publisher.h"

namespace camdirector {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kCheckInterval{100};
constexpr std::chrono::seconds kReconnectPatience{60};
constexpr uint64_t kUnconfirmedSnapshots = 256;  // when unpaced

client::PublisherOptions FlaggingTeleports(client::PublisherOptions publishing) {
  publishing.flags_teleports = true;
  return publishing;
}

}  // namespace

MatchPublisher::MatchPublisher(const client::Options& options, client::PublisherOptions publishing,
                               Wait wait)
    : speed_(publishing.unpaced ? 0 : publishing.speed),
      wait_(std::move(wait)),
      publisher_(options, FlaggingTeleports(std::move(publishing))) {
  Deliver();
  patience_ = kReconnectPatience;
}

bool MatchPublisher::Play(const Game& game, const std::function<void(Micros)>& on_progress) {
  if (snapshots_ > 0) publisher_.StartEpoch();
  if (snapshots_ == 0) started_ = Clock::now();
  std::optional<Micros> last;  // in this epoch
  try {
    game(static_cast<Axes>(publisher_.status().axes), [&](const v1::ClientMessage& message) {
      if (message.has_start_epoch()) last.reset();
      if (message.has_snapshot()) {
        const v1::Snapshot& snapshot = message.snapshot();
        const Micros complete(snapshot.has_complete_through_us() ? snapshot.complete_through_us()
                                                                 : snapshot.time_us());
        played_ += complete - std::exchange(last, complete).value_or(complete);
        WaitForTurn();
        on_progress(complete);
      }
      Forward(message, publisher_);
    });
  } catch (const Stopped&) {
    return false;
  }
  return true;
}

void MatchPublisher::WaitForTurn() {
  ++snapshots_;
  if (speed_ == 0 && snapshots_ % kUnconfirmedSnapshots == 0) Deliver();
  const auto left = [&] {
    return speed_ == 0 ? Seconds(0) : played_ / speed_ - Seconds(Clock::now() - started_);
  };
  do {
    CheckLink();
    if (publisher_.status().state == client::LinkState::kEnded) {
      throw std::runtime_error("another publisher ended the session");
    }
    if (wait_(std::min<Seconds>(left(), kCheckInterval))) throw Stopped();
  } while (left().count() > 0);
}

void MatchPublisher::End() {
  publisher_.End();
  Deliver();
}

void MatchPublisher::Deliver() {
  for (int tries = 0; !publisher_.Flush(kCheckInterval); ++tries) {
    CheckLink();
    const bool given_up = tries >= 10 && wait_(Seconds(0));
    if (given_up || publisher_.status().state == client::LinkState::kEnded) {
      throw std::runtime_error("stopped before the server had everything");
    }
  }
  CheckLink();
}

void MatchPublisher::CheckLink() {
  const client::LinkStatus status = publisher_.status();
  reporter_.Update(status);
  CheckReplies(publisher_.Poll());
  if (status.state == client::LinkState::kConnected) last_connected_ = Clock::now();
  if (Clock::now() - last_connected_ > patience_) {
    throw std::runtime_error(status.reason + "; is camdirector serve running there?");
  }
}

}  // namespace camdirector
