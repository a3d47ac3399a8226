#include "cluster/heir.h"

#include <spdlog/spdlog.h>

namespace camdirector {

Heir::Heir(const Node& node, const std::string& session, PostToRoom post)
    : mailbox_(std::move(post)) {
  node.rehearse([this, &node, session, post = mailbox_.address()] {
    auto stored = std::make_shared<StoredSession>(node, session);
    std::optional<Refusal> refusal;
    try {
      stored->Rehearse();
    } catch (const Refusal& why) {
      refusal = why;
    } catch (const std::exception& fault) {
      spdlog::warn("session {}: its hand-over could not be prepared: {}", session, fault.what());
      stored.reset();
    }
    post([this, refusal, stored = std::move(stored)]() mutable {
      refusal_ = refusal;
      rehearsed_ = std::move(stored);
      ready_since_ = WallClock::now();
    });
  });
}

bool Heir::Lapsed(WallTime now) const {
  return ready() && now - ready_since_ > std::chrono::seconds(3);
}

}  // namespace camdirector
