#pragma once

#include <random>

#include "camdirector/v1/client.pb.h"
#include "http_client.h"
#include "tick_queue.h"

namespace camdirector::client {

/// Fetches one feed's segments into a `TickQueue`. It asks for the list once, and then follows the
/// path that each segment gives for the next. It lives on the I/O thread.
class SegmentReader : public std::enable_shared_from_this<SegmentReader> {
 public:
  /// Where to begin. With neither, it joins the live picture, or waits for a session.
  struct Start {
    std::optional<uint64_t> tick;
    std::optional<double> seconds_ago;
  };

  /// What has happened, for its owner to look at whenever `changed` is called.
  struct State {
    bool listed = false;    // the server has accepted the subscription
    bool ended = false;     // the last segment has come
    std::string trouble;    // why the last request got no answer; it goes on trying
    bool hopeless = false;  // unless this is set
    std::optional<v1::Error> refusal;
    std::vector<std::string> warnings;
  };

  struct Callbacks {
    std::function<std::string()> token;  // it may throw
    std::function<void()> changed;
  };

  SegmentReader(const HttpOrigin& origin, boost::asio::io_context& context, std::string list_path,
                Start start, Callbacks callbacks);

  /// Fetches more if the queue is low, and no request is under way.
  void Fill();

  /// No callback runs afterwards.
  void Close();

  State& state() { return state_; }
  TickQueue& queue() { return queue_; }

 private:
  using Step = std::function<void()>;
  using Take = std::function<void(const HttpResponse&)>;

  void Get(const std::string& path, bool is_list, const Take& take);
  void After(std::chrono::milliseconds wait, Step step);
  void OnList(const HttpResponse& response);
  void Choose(const v1::SegmentList& list);
  void FetchSegment();
  void FetchLevel();
  void FetchStart();
  void AddSegment();
  void OnBadSegment(const std::string& cause);

  std::shared_ptr<HttpClient> http_;
  boost::asio::steady_timer timer_;
  std::string list_path_;
  Start start_;
  Callbacks callbacks_;
  State state_;
  TickQueue queue_;
  bool busy_ = false;
  std::chrono::milliseconds retry_{0};
  std::minstd_rand random_{std::random_device()()};

  std::string path_;   // of the segment to fetch; empty if the list must say
  bool joins_ = true;  // that segment does not follow on from the last
  v1::Pack segment_;   // while its level and its start are fetched
  std::string level_path_;

  std::string bad_path_;
  std::string bad_cause_;  // until it has been told
  int bad_tries_ = 0;
};

}  // namespace camdirector::client
