#include "segment_player.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <map>

#include "link.h"
#include "segment_reader.h"

namespace camdirector::client {
namespace {

/// A player that has been kept waiting for longer than this does not hurry to make it up.
constexpr std::chrono::milliseconds kMostMadeUp{250};

std::string ListPath(const Options& options, const v1::Subscribe& request) {
  // The server refuses a name with such a mark in it, and says why.
  const auto as_name = [](std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '/' || c == '?' || c == '#' || c == '.' || c == '%'; }, '~');
    return name.empty() ? "~" : name;
  };
  std::string path = "/v1/sessions/" + as_name(options.session) + "/feeds/" +
                     as_name(request.feed()) + "/segments?format=protobuf";
  if (request.entities()) path += "&entities=1";
  if (request.events()) path += "&events=1";
  if (request.level()) path += "&level=1";
  if (request.game_data()) path += "&game_data=1";
  if (options.axes == Axes::kSession) return path;
  const std::string& axes = v1::Axes_Name(static_cast<v1::Axes>(options.axes));
  return path +
         "&axes=" + boost::to_lower_copy(axes.substr(axes.find('_') + 1), std::locale::classic());
}

class SegmentPlayer final : public Transport,
                            public Playback,
                            public std::enable_shared_from_this<SegmentPlayer> {
 public:
  SegmentPlayer(std::shared_ptr<Link> link, boost::asio::io_context& context)
      : link_(std::move(link)), context_(context), timer_(context) {}

  void Open() {
    Post([this] {
      try {
        if (link_->role() != v1::ROLE_SPECTATOR)
          throw std::runtime_error("segments are for spectators; other roles need the stream");
        origin_.emplace(link_->options());
        Welcome();
      } catch (const std::runtime_error& error) {
        link_->OnDisconnected(error.what(), false);
        Shut();
      }
    });
  }

  void Wake() override {
    Post([] {});
  }
  void Stop() override {
    Post([this] { Shut(); });
  }
  Playback* playback() override { return this; }

  void Pause(bool paused) override {
    Post([this, paused] { paused_ = paused; });
  }

  void PlayFrom(double seconds_ago) override {
    Post([this, seconds_ago] {
      played_.reset();
      is_buffering_ = true;
      for (auto& [name, feed] : feeds_) Read(feed, {.seconds_ago = seconds_ago});
    });
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Feed {
    v1::Subscribe request;
    uint64_t sequence = 0;
    bool answered = false;
    bool catches_up = false;  // it was added while the others played on
    std::shared_ptr<SegmentReader> reader;
  };

  void Post(std::function<void()> work) {
    boost::asio::post(context_, [self = shared_from_this(), work = std::move(work)] {
      if (!self->shut_) work();
      self->Update();
    });
  }

  void Update() {
    if (!shut_) TakeRequests();
    if (!shut_) Report();
    if (!shut_) Play();
    for (auto& [name, feed] : feeds_) feed.reader->Fill();
  }

  void Welcome() {
    v1::ServerMessage message;
    message.mutable_welcome()->set_resumed(true);
    message.mutable_welcome()->set_axes(static_cast<v1::Axes>(link_->status().axes));
    link_->OnMessage(std::move(message));
  }

  void TakeRequests() {
    for (const v1::ClientMessage& request : link_->TakeUnsentMessages()) {
      if (request.sequence() <= last_sequence_) continue;
      last_sequence_ = request.sequence();
      if (request.has_subscribe() && !request.subscribe().plan()) {
        Subscribe(request);
      } else if (request.has_unsubscribe() && feeds_.contains(request.unsubscribe().feed())) {
        Remove(request.unsubscribe().feed());
        Confirm(request.sequence());
      } else if (request.has_unsubscribe()) {
        Refuse(request.sequence(), v1::CODE_NOT_FOUND, "there is no such subscription");
      } else {
        Refuse(request.sequence(), v1::CODE_FORBIDDEN,
               "segments are the same for everyone, so they have no private cameras, steering or "
               "plans; use the stream for those");
      }
    }
  }

  void Subscribe(const v1::ClientMessage& request) {
    Remove(request.subscribe().feed());
    Feed& feed = feeds_[request.subscribe().feed()];
    feed = {request.subscribe(), request.sequence()};
    Read(feed, {.tick = played_ ? std::optional(*played_ + 1) : std::nullopt});
  }

  void Remove(const std::string& name) {
    const auto removed = feeds_.extract(name);
    if (!removed) return;
    removed.mapped().reader->Close();
    if (!removed.mapped().answered) Confirm(removed.mapped().sequence);
  }

  void Read(Feed& feed, SegmentReader::Start start) {
    if (feed.reader) feed.reader->Close();
    feed.catches_up = start.tick.has_value();
    feed.reader = std::make_shared<SegmentReader>(
        origin_.value(), context_, ListPath(link_->options(), feed.request), start,
        SegmentReader::Callbacks{[this] { return link_->Token(); }, [this] { Update(); }});
  }

  /// Tells the link what has happened to the readers.
  void Report() {
    std::string trouble;
    bool hopeless = false;
    std::vector<std::string> refused;
    for (auto& [name, feed] : feeds_) {
      SegmentReader::State& state = feed.reader->state();
      for (const std::string& warning : std::exchange(state.warnings, {})) Warn(warning);
      if (state.listed && !std::exchange(feed.answered, true)) Confirm(feed.sequence);
      if (state.refusal && feed.reader->queue().size() == 0) refused.push_back(name);
      if (!state.trouble.empty()) trouble = link_->options().segments + ": " + state.trouble;
      hopeless = hopeless || state.hopeless;
    }
    for (const std::string& name : refused) {
      if (!shut_) ReportRefusal(name);
    }
    if (!trouble.empty() && !link_->OnDisconnected(trouble, !hopeless)) Shut();
    if (std::exchange(has_trouble_, !trouble.empty()) && trouble.empty()) {
      Welcome();
      Wake();  // for the requests that waited
    }
    if (std::ranges::all_of(feeds_, [](const auto& item) { return item.second.answered; })) {
      v1::ServerMessage message;
      message.mutable_ack()->set_sequence(last_sequence_);
      link_->OnMessage(std::move(message));
    }
  }

  void ReportRefusal(const std::string& name) {
    Feed& feed = feeds_.at(name);
    const v1::Error error = feed.reader->state().refusal.value_or(v1::Error());
    if (error.code() == v1::CODE_UNAUTHORIZED) return Close(error.code(), error.message());
    feed.answered = true;
    Refuse(feed.sequence, error.code(), error.message());
    Remove(name);
  }

  void Play() {
    while (!(paused_ && played_) && link_->HasRoom()) {
      const std::optional<uint64_t> tick = NextTick();
      if (!tick) return EndIfPlayedOut();
      const Clock::time_point now = Clock::now();
      if (now < due_) return WakeAt(due_);
      if (now - due_ > kMostMadeUp) due_ = now;
      for (auto& [name, feed] : feeds_) {
        TickQueue& queue = feed.reader->queue();
        if (queue.size() == 0 || queue.next_tick() != *tick) continue;
        feed.catches_up = false;
        Deliver(queue.TakeTick());
      }
      played_ = tick;
      due_ += tick_length_;
    }
  }

  /// Empty while a feed has run dry. Play then waits until each has over a second in hand.
  std::optional<uint64_t> NextTick() {
    std::optional<uint64_t> next;
    bool is_dry = false;
    bool is_low = false;
    for (auto& [name, feed] : feeds_) {
      TickQueue& queue = feed.reader->queue();
      const SegmentReader::State& state = feed.reader->state();
      if (feed.catches_up && played_) queue.SkipThrough(*played_);
      if (queue.size() > 0) next = std::min(next.value_or(UINT64_MAX), queue.next_tick());
      if (state.ended || state.refusal || feed.catches_up) continue;
      is_dry = is_dry || queue.size() == 0;
      is_low = is_low || queue.is_low();
    }
    is_buffering_ = is_dry || (is_buffering_ && is_low);
    return is_buffering_ ? std::nullopt : next;
  }

  void EndIfPlayedOut() {
    const auto is_over = [](const auto& item) {
      SegmentReader& reader = *item.second.reader;
      return reader.state().ended && reader.queue().size() == 0;
    };
    if (feeds_.empty() || !std::ranges::all_of(feeds_, is_over)) return;
    for (auto& [name, feed] : feeds_) Deliver(feed.reader->queue().TakeRest());
    Close(v1::CODE_SESSION_ENDED, "the session has ended");
  }

  void Deliver(TickQueue::Messages messages) {
    for (v1::ServerMessage& message : messages) {
      if (message.has_session_info()) {
        const double rate = message.session_info().tick_rate() * message.session_info().speed();
        tick_length_ = std::chrono::round<Clock::duration>(
            std::chrono::duration<double>(rate > 1e-3 ? 1 / rate : 0));
      }
      link_->OnMessage(std::move(message));
    }
  }

  void WakeAt(Clock::time_point time) {
    timer_.expires_at(time);
    timer_.async_wait([self = shared_from_this()](boost::system::error_code cancelled) {
      if (!cancelled) self->Update();
    });
  }

  void Confirm(uint64_t sequence) {
    v1::ServerMessage message;
    message.mutable_done()->set_sequence(sequence);
    link_->OnMessage(std::move(message));
  }

  void Refuse(uint64_t sequence, v1::Code code, const std::string& reason) {
    v1::ServerMessage message;
    message.mutable_error()->set_sequence(sequence);
    message.mutable_error()->set_code(code);
    message.mutable_error()->set_message(reason);
    link_->OnMessage(std::move(message));
  }

  void Warn(const std::string& text) {
    v1::ServerMessage message;
    message.mutable_warning()->set_message(text);
    link_->OnMessage(std::move(message));
  }

  void Close(v1::Code code, const std::string& reason) {
    v1::ServerMessage message;
    message.mutable_close()->set_code(code);
    message.mutable_close()->set_message(reason);
    link_->OnMessage(std::move(message));
    Shut();
  }

  void Shut() {
    shut_ = true;
    timer_.cancel();
    for (auto& [name, feed] : std::exchange(feeds_, {})) feed.reader->Close();
  }

  std::shared_ptr<Link> link_;
  boost::asio::io_context& context_;
  boost::asio::steady_timer timer_;
  std::optional<HttpOrigin> origin_;
  std::map<std::string, Feed> feeds_;
  uint64_t last_sequence_ = 0;
  bool has_trouble_ = false;
  bool shut_ = false;

  std::optional<uint64_t> played_;  // the last tick
  Clock::time_point due_;           // of the next
  Clock::duration tick_length_{0};  // in real time; 0 for an unpaced session
  bool is_buffering_ = true;
  bool paused_ = false;
};

}  // namespace

std::shared_ptr<Transport> PlaySegments(std::shared_ptr<Link> link,
                                        boost::asio::io_context& context) {
  auto player = std::make_shared<SegmentPlayer>(std::move(link), context);
  player->Open();
  return player;
}

}  // namespace camdirector::client
