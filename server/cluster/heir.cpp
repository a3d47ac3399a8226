#include "cluster/heir.h"

#include <spdlog/spdlog.h>

namespace camdirector {
namespace {

/// An owner that drains lets go as soon as it hears of a ready heir, which is far sooner than this.
constexpr std::chrono::seconds kLongestReady{3};

}  // namespace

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

bool Heir::Lapsed(WallTime now) const { return ready() && now - ready_since_ > kLongestReady; }

}  // namespace camdirector
