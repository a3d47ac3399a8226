#pragma once

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <deque>

#include "host/rooms/registry.h"
#include "host/segments/segment_cutter.h"
#include "host/segments/segment_peers.h"
#include "host/segments/series_order.h"

namespace camdirector {

/// Makes and keeps the segments of one feed, for as long as someone asks for them. It joins the
/// session as a spectator, so it can have nothing that a spectator may not. Any thread may call it.
class SegmentSeries : public std::enable_shared_from_this<SegmentSeries> {
 public:
  /// What all series share.
  struct Workshop {
    Registry& registry;
    std::atomic<size_t> memory = 0;  // bytes of files
    boost::asio::thread_pool cutters{2};
    boost::asio::thread_pool slow_packer{1};  // for levels, and the files to start from
  };

  SegmentSeries(SeriesOrder order, Workshop& workshop);

  /// Calls `retired` when nobody wants the series any more.
  void Start(std::function<void()> retired);
  void Ask(SegmentRequest request);
  void Stop();

  const std::string& session() const { return order_.session; }

 private:
  class Spectator;

  struct Kept {
    Segment segment;
    WallTime made;
    bool listed = true;  // until another session has begun
  };

  /// A request that waits for the next segment.
  struct Waiting {
    SegmentRequest request;
    WallTime since;
  };

  // These run on the strand.
  void Join();
  void Subscribe();
  void Leave();
  void Take(v1::ServerMessage message);
  void OnRefused(const v1::Error& error);
  void OnClosed(v1::Code code);
  void Keep(std::vector<Segment> segments);
  void Answer(SegmentRequest request);
  std::shared_ptr<SegmentFile> FindSlowFile(const std::string& path) const;
  SegmentAnswer AnswerFor(const std::string& path) const;
  void AnswerWaiting(const std::function<bool(const Waiting&)>& is_due);
  void Beat();
  void Retire();

  const SeriesOrder order_;
  Workshop& workshop_;
  boost::asio::strand<boost::asio::thread_pool::executor_type> strand_;
  boost::asio::steady_timer timer_{strand_};
  std::function<void()> retired_;  // empty once it has been called
  std::shared_ptr<void> offer_;

  std::shared_ptr<RoomRunner> room_;
  std::shared_ptr<Spectator> spectator_;
  bool subscribed_ = false;  // or it has asked, and has no answer yet
  std::optional<Refusal> refusal_;

  SegmentCutter cutter_;
  std::deque<Kept> kept_;
  bool ended_ = false;
  Seconds window_{0};  // the session's replay window, in real time
  std::vector<Waiting> waiting_;
  WallTime started_ = WallClock::now();
  WallTime last_asked_ = started_;
};

}  // namespace camdirector
