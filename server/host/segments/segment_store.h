#pragma once

#include "host/segments/segment_peers.h"
#include "host/segments/series_order.h"

namespace camdirector {

class Registry;

/// Finds the series that answers a request for segments: on this server, on another node, or by
/// starting one. Any thread may call it, and answers come on any thread.
class SegmentStore {
 public:
  using Answered = std::function<void(const SegmentAnswer&)>;

  explicit SegmentStore(Registry& registry);
  ~SegmentStore();

  void List(const SeriesOrder& order, const Answered& answered);
  void Read(const std::string& path, const Answered& answered);

  /// Whether this server makes any series.
  bool in_use();

  /// Ends every series, and waits for its threads.
  void Stop();

 private:
  struct Parts;

  /// Asks here, and then the other nodes. Calls `unknown` if none knows the path.
  void Ask(const std::string& series, const std::string& path, const Answered& answered,
           const std::function<void()>& unknown);
  void StartAndList(const SeriesOrder& order, const Answered& answered);

  std::unique_ptr<Parts> parts_;
};

}  // namespace camdirector
