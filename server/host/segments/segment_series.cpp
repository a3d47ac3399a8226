#include "host/segments/segment_series.h"

#include <boost/asio/post.hpp>

#include "host/rooms/room_runner.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kSeriesBeat{250};
constexpr std::chrono::seconds kLongestHold{2};  // of a request for the next segment

// How long a segment outlasts the replay window. The rest of its life is for those who read it.
constexpr std::chrono::seconds kListedBeyondWindow{15};
constexpr std::chrono::seconds kKeptBeyondWindow{30};

/// A series keeps so many segments even past --max-segment-mb, for those who watch it live.
constexpr size_t kLeastKept = 5;

constexpr double kSpectatorsBatch = 0.1;  // s

}  // namespace

/// The series' connection to its room. It reads on the series' strand, and not on the tick's
/// thread.
class SegmentSeries::Spectator final : public Client,
                                       public std::enable_shared_from_this<Spectator> {
 public:
  explicit Spectator(const std::shared_ptr<SegmentSeries>& series)
      : series_(series), strand_(series->strand_) {}

 private:
  void Wake() override {
    asio::post(strand_, [self = shared_from_this()] { self->Read(); });
  }
  void OnClosing(const Refusal& /*reason*/) override {}

  void Read() {
    const std::shared_ptr<SegmentSeries> series = series_.lock();
    std::vector<Bytes> batch;
    outbox().Take(batch);
    for (const Bytes& bytes : batch) {
      if (series && series->spectator_.get() == this) series->Take(Deserialize(bytes, carrier()));
    }
    if (!batch.empty() && !outbox().Rest()) Wake();
  }

  std::weak_ptr<SegmentSeries> series_;
  decltype(SegmentSeries::strand_) strand_;
};

SegmentSeries::SegmentSeries(SeriesOrder order, Workshop& workshop)
    : order_(std::move(order)),
      workshop_(workshop),
      strand_(asio::make_strand(workshop.cutters)),
      cutter_(order_.Name(), workshop.registry.options().limits.game_data_span, workshop.memory) {}

void SegmentSeries::Start(std::function<void()> retired) {
  retired_ = std::move(retired);
  offer_ = workshop_.registry.hosting().segment_peers().Offer(
      order_.Name(), [this](SegmentRequest request) { Ask(std::move(request)); });
  asio::post(strand_, [self = shared_from_this()] { self->Beat(); });
}

void SegmentSeries::Ask(SegmentRequest request) {
  asio::post(strand_, [self = shared_from_this(), request = std::move(request)]() mutable {
    self->Answer(std::move(request));
  });
}

void SegmentSeries::Stop() {
  asio::post(strand_, [self = shared_from_this()] {
    self->refusal_ = Stopping();
    self->Retire();
  });
}

void SegmentSeries::Join() {
  try {
    room_ = workshop_.registry.Open(order_.session);
  } catch (const Refusal& stopping) {
    refusal_ = stopping;
    return;
  }
  v1::Hello hello;
  hello.set_role(v1::ROLE_SPECTATOR);
  hello.set_axes(order_.axes);
  spectator_ = std::make_shared<Spectator>(shared_from_this());
  room_->Join(spectator_, std::move(hello));
  Subscribe();
}

void SegmentSeries::Subscribe() {
  v1::ClientMessage message;
  *message.mutable_subscribe() = order_.subscribe;
  message.mutable_subscribe()->set_batch(kSpectatorsBatch);
  room_->Deliver(spectator_, {message}, [] {});
  subscribed_ = true;
}

void SegmentSeries::Leave() {
  if (room_) std::exchange(room_, nullptr)->Leave(std::exchange(spectator_, nullptr));
}

void SegmentSeries::Take(v1::ServerMessage message) {
  if (message.has_error()) {
    OnRefused(message.error());
  } else if (message.has_close()) {
    OnClosed(message.close().code());
  } else if (message.has_done()) {
    refusal_.reset();
  } else if (!message.has_welcome() && !message.has_ack()) {
    if (const v1::SessionInfo& info = message.session_info(); message.has_session_info())
      window_ =
          Seconds(info.replay_window() / (info.speed() > 0 ? std::min(1.0, info.speed()) : 1));
    Keep(cutter_.Add(std::move(message)));
  }
}

/// It asks again on each beat, since the config or the session's load may change.
void SegmentSeries::OnRefused(const v1::Error& error) {
  subscribed_ = false;
  if (error.code() == v1::CODE_LIMIT || error.code() == v1::CODE_SESSION_ENDED) return;
  Keep(cutter_.Finish(/*end=*/false));
  refusal_ = Refusal(error.code(), "{}", error.message());
  AnswerWaiting([](const Waiting&) { return true; });
}

void SegmentSeries::OnClosed(v1::Code code) {
  const bool end = code == v1::CODE_SESSION_ENDED;
  Keep(cutter_.Finish(end));
  Leave();
  if (!end) return;
  ended_ = !kept_.empty();
  refusal_.reset();
  Join();
}

void SegmentSeries::Keep(std::vector<Segment> segments) {
  if (segments.empty()) return;
  if (std::exchange(ended_, false)) {
    for (Kept& kept : kept_) kept.listed = false;
  }
  for (Segment& segment : segments) kept_.push_back({std::move(segment), WallClock::now()});
  workshop_.registry.usage().metrics.Add(Metrics::kSegmentsMade, segments.size());
  AnswerWaiting([](const Waiting&) { return true; });
  const size_t most_mb = workshop_.registry.options().limits.segment_mb;
  while (kept_.size() > kLeastKept && workshop_.memory >> 20U >= most_mb) kept_.pop_front();
}

void SegmentSeries::Answer(SegmentRequest request) {
  const std::string& path = request.path;
  const WallTime now = WallClock::now();
  const bool is_next = path == cutter_.next_path();
  const std::shared_ptr<SegmentFile> slow_file = FindSlowFile(path);
  const bool known = retired_ && (path.empty() || is_next || slow_file || AnswerFor(path).file);
  request.known(known);
  if (!known) return;
  last_asked_ = now;
  const bool is_starting = kept_.empty() && now - started_ < kLongestHold;
  if (slow_file) {
    asio::post(workshop_.slow_packer, [slow_file, answered = std::move(request.answered)] {
      answered({.file = slow_file->bytes()});
    });
  } else if (!refusal_ && (is_next || (path.empty() && is_starting))) {
    waiting_.push_back({std::move(request), now});
  } else {
    request.answered(AnswerFor(path));
  }
}

std::shared_ptr<SegmentFile> SegmentSeries::FindSlowFile(const std::string& path) const {
  for (const Kept& kept : kept_) {
    for (const auto* file : {&kept.segment.start, &kept.segment.level}) {
      if (*file && (*file)->path() == path) return *file;
    }
  }
  return nullptr;
}

SegmentAnswer SegmentSeries::AnswerFor(const std::string& path) const {
  for (const Kept& kept : kept_) {
    if (kept.segment.file->path() == path) return {.file = kept.segment.file->bytes()};
  }
  if (refusal_ || !path.empty()) return {.refusal = refusal_};
  v1::SegmentList list;
  const WallTime now = WallClock::now();
  for (const Kept& kept : kept_) {
    if (kept.listed && now - kept.made < window_ + kListedBeyondWindow)
      *list.add_segments() = kept.segment.listed;
  }
  list.set_next(cutter_.next_path());
  list.set_ended(ended_);
  return {.list = std::move(list)};
}

void SegmentSeries::AnswerWaiting(const std::function<bool(const Waiting&)>& is_due) {
  std::erase_if(waiting_, [&](const Waiting& waiting) {
    if (!is_due(waiting)) return false;
    waiting.request.answered(AnswerFor(waiting.request.path));
    return true;
  });
}

void SegmentSeries::Beat() {
  if (!retired_) return;
  const WallTime now = WallClock::now();
  const Seconds lifetime = window_ + kKeptBeyondWindow;
  while (!kept_.empty() && now - kept_.front().made > lifetime) kept_.pop_front();
  if (now - last_asked_ > lifetime || (refusal_ && kept_.empty())) return Retire();

  // The first list waits for the first segment, unless the session proves not to be on air.
  const bool is_off_air = cutter_.info() == nullptr && now - started_ >= kSeriesBeat;
  AnswerWaiting([&](const Waiting& waiting) {
    return now - waiting.since >= kLongestHold || (waiting.request.path.empty() && is_off_air);
  });
  if (!room_) Join();
  if (room_ && !subscribed_) Subscribe();
  timer_.expires_after(kSeriesBeat);
  timer_.async_wait([self = shared_from_this()](boost::system::error_code) { self->Beat(); });
}

void SegmentSeries::Retire() {
  if (!retired_) return;
  offer_.reset();
  timer_.cancel();
  Leave();
  AnswerWaiting([](const Waiting&) { return true; });
  kept_.clear();
  std::exchange(retired_, {})();
}

}  // namespace camdirector
