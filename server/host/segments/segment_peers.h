#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "camdirector/v1/segments.pb.h"
#include "host/clients/wire.h"
#include "session/refusal.h"

namespace camdirector {

/// At most one is set. With none, the segment that was asked for is not made yet.
struct SegmentAnswer {
  Bytes file;
  std::optional<v1::SegmentList> list;
  std::optional<Refusal> refusal;
};

/// A request to a series of segments. Its callbacks run on any thread.
struct SegmentRequest {
  std::string path;  // empty for the list

  /// Says, soon, whether the path is known. Only then does `answered` follow.
  std::function<void(bool)> known;
  std::function<void(const SegmentAnswer&)> answered;
};

/// The other servers that may make a series. This base class is for a single server, which has
/// none. Any thread may call it.
class SegmentPeers {
 public:
  virtual ~SegmentPeers() = default;

  virtual void Ask(const std::string& /*series*/, SegmentRequest request) {
    std::exchange(request.known, {})(false);
  }

  /// Takes the others' requests for a series, for as long as the result is held.
  virtual std::shared_ptr<void> Offer(const std::string& /*series*/,
                                      const std::function<void(SegmentRequest)>& /*take*/) {
    return nullptr;
  }
};

}  // namespace camdirector
