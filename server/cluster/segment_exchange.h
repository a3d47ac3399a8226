#pragma once

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "cluster/bus.h"
#include "cluster/messages.h"
#include "host/segments/segment_peers.h"

namespace camdirector {

/// Carries requests for segments to the node that makes them, so that every node serves the same
/// bytes. Requests for one path share a question, and its answer for a moment.
class SegmentExchange final : public SegmentPeers {
 public:
  explicit SegmentExchange(Bus& bus);
  ~SegmentExchange() override { Stop(); }

  void Ask(const std::string& series, SegmentRequest request) override;
  std::shared_ptr<void> Offer(const std::string& series,
                              const std::function<void(SegmentRequest)>& take) override;

  /// Drops what is unanswered.
  void Stop();

 private:
  using Key = std::pair<std::string, std::string>;  // a series, and a path

  struct Question {
    boost::asio::steady_timer timer;
    std::vector<SegmentRequest> requests;
    Bytes file;  // once it has come
  };

  // These run on `thread_`.
  void Join(const Key& key, SegmentRequest request);
  void OnReply(node::SegmentReply& reply);
  void GiveUpAfter(const Key& key, WallClock::duration patience);

  Bus& bus_;
  uint64_t number_ = RandomNumber();
  boost::asio::thread_pool thread_{1};
  std::map<Key, Question> questions_;
  Bus::Subscription replies_;
};

}  // namespace camdirector
