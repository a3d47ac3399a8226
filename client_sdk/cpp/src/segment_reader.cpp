#include "segment_reader.h"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <cmath>

#include "packing/pack.h"

namespace camdirector::client {
namespace {

constexpr std::chrono::milliseconds kFirstHttpRetry{100};
constexpr std::chrono::milliseconds kLongestHttpRetry{1000};
constexpr std::chrono::milliseconds kNotYetWait{500};
constexpr int kTriesOfASegment = 2;

/// A live picture starts this many segments from the end, so that the next is there in time.
constexpr double kLiveSegments = 2;

bool IsPassing(unsigned status) {
  return status == 0 || status == 408 || status == 429 || status >= 500;
}

std::string StatusText(const HttpResponse& response) {
  v1::Error error;
  if (response.is_protobuf && error.ParseFromString(response.body)) return error.message();
  return "the answer has status " + std::to_string(response.status);
}

/// Throws `std::runtime_error`, with what is wrong with the file.
v1::Pack PackIn(const HttpResponse& response) {
  if (response.status != 200) throw std::runtime_error("is missing: " + StatusText(response));
  try {
    return packing::Unpack(response.body);
  } catch (const packing::Damaged& damage) {
    throw std::runtime_error(std::string("is damaged: ") + damage.what());
  }
}

}  // namespace

SegmentReader::SegmentReader(const HttpOrigin& origin, boost::asio::io_context& context,
                             std::string list_path, Start start, Callbacks callbacks)
    : http_(std::make_shared<HttpClient>(origin, context)),
      timer_(context),
      list_path_(std::move(list_path)),
      start_(start),
      callbacks_(std::move(callbacks)) {}

void SegmentReader::Fill() {
  if (busy_ || state_.ended || state_.refusal || !queue_.is_low()) return;
  busy_ = true;
  if (!path_.empty()) return FetchSegment();
  Get(list_path_, true, [this](const HttpResponse& response) { OnList(response); });
}

void SegmentReader::Close() {
  callbacks_ = {};
  timer_.cancel();
  http_->Close();
}

/// Tries until an answer comes that is not a passing fault.
void SegmentReader::Get(const std::string& path, bool is_list, const Take& take) {
  const auto done = [self = shared_from_this(), this, path, is_list,
                     take](const HttpResponse& response) {
    if (IsPassing(response.status)) {
      state_.trouble = response.status == 0 ? response.error : StatusText(response);
      state_.hopeless = !response.worth_retrying;
      retry_ = std::clamp(2 * retry_, kFirstHttpRetry, kLongestHttpRetry);
      After(retry_, [this, path, is_list, take] { Get(path, is_list, take); });
    } else {
      state_.trouble.clear();
      retry_ = {};
      take(response);
    }
    if (const Step changed = callbacks_.changed) changed();
  };
  std::string token;
  try {
    if (is_list) token = callbacks_.token();
  } catch (const std::exception& fault) {
    const HttpResponse failed{.error = std::string("the token callback failed: ") + fault.what()};
    return After({}, [done, failed] { done(failed); });
  }
  http_->Get(path, token, done);
}

/// The wait is cut by up to half at random, so that a crowd does not come back all at once.
void SegmentReader::After(std::chrono::milliseconds wait, Step step) {
  timer_.expires_after(std::chrono::milliseconds(
      std::uniform_int_distribution(wait.count() / 2, wait.count())(random_)));
  timer_.async_wait([self = shared_from_this(), step = std::move(step)](auto /*cancelled*/) {
    if (self->callbacks_.changed) step();
  });
}

void SegmentReader::OnList(const HttpResponse& response) {
  busy_ = false;
  v1::SegmentList list;
  if (response.status != 200 || !response.is_protobuf || !list.ParseFromString(response.body) ||
      !list.next().starts_with('/')) {
    v1::Error& error = state_.refusal.emplace();
    if (response.status != 200 && response.is_protobuf && error.ParseFromString(response.body))
      return;
    error.set_code(v1::CODE_MALFORMED);
    error.set_message("no list of segments came, but an answer with status " +
                      std::to_string(response.status) + "; check the address, and the cache");
    return;
  }
  state_.listed = true;
  const bool skips = bad_tries_ >= kTriesOfASegment;
  if (!bad_cause_.empty() && bad_tries_ <= kTriesOfASegment) {
    state_.warnings.push_back("segment " + bad_path_ + " " + std::exchange(bad_cause_, "") +
                              (skips ? "; skipping it" : "; going on from the list"));
  }
  const auto bad = std::ranges::find(list.segments(), bad_path_, &v1::ListedSegment::path);
  if (skips && bad != list.segments().end()) start_.tick = bad->last_tick() + 1;
  Choose(list);
}

void SegmentReader::Choose(const v1::SegmentList& list) {
  const auto& segments = list.segments();
  auto chosen = segments.end();
  if (start_.tick) {
    chosen = std::ranges::find_if(
        segments, [&](const v1::ListedSegment& item) { return item.last_tick() >= *start_.tick; });
    state_.ended = chosen == segments.end() && list.ended();
  } else if (!list.ended() || start_.seconds_ago) {
    const double back = kLiveSegments + std::round(start_.seconds_ago.value_or(0));
    chosen -= static_cast<int>(std::min<double>(back, segments.size()));
  }
  const bool is_listed = chosen != segments.end();
  // The next may be of another session, whose ticks count from 0 again.
  queue_.Break(is_listed ? start_.tick : std::nullopt, start_.seconds_ago.has_value());
  if (!start_.tick && !is_listed && !list.ended()) start_.tick = 0;
  path_ = is_listed ? chosen->path() : list.next();
  joins_ = true;
}

void SegmentReader::FetchSegment() {
  Get(path_, false, [this](const HttpResponse& response) {
    if (response.status == 204) return After(kNotYetWait, [this] { FetchSegment(); });
    try {
      segment_ = PackIn(response);
    } catch (const std::runtime_error& fault) {
      return OnBadSegment(fault.what());
    }
    FetchLevel();
  });
}

void SegmentReader::FetchLevel() {
  if (segment_.level().empty() || segment_.level() == level_path_) return FetchStart();
  level_path_ = segment_.level();
  Get(level_path_, false, [this](const HttpResponse& response) {
    try {
      queue_.Add(PackIn(response));
    } catch (const std::runtime_error& fault) {
      state_.warnings.push_back("level " + level_path_ + " " + fault.what() +
                                "; going on without it");
    }
    FetchStart();
  });
}

void SegmentReader::FetchStart() {
  if (!joins_ || segment_.start().empty()) return AddSegment();
  Get(segment_.start(), false, [this](const HttpResponse& response) {
    try {
      queue_.Add(PackIn(response));
    } catch (const std::runtime_error& fault) {
      return OnBadSegment(std::string("has a start that ") + fault.what());
    }
    AddSegment();
  });
}

void SegmentReader::AddSegment() {
  path_ = segment_.next();
  queue_.Add(std::exchange(segment_, {}));
  if (queue_.last_tick()) start_ = {.tick = *queue_.last_tick() + 1};
  state_.ended = path_.empty();
  bad_path_.clear();
  joins_ = busy_ = false;
}

/// The warning waits for the list, which may show that the whole feed has gone.
void SegmentReader::OnBadSegment(const std::string& cause) {
  bad_tries_ = path_ == bad_path_ ? bad_tries_ + 1 : 1;
  bad_path_ = std::exchange(path_, "");
  bad_cause_ = cause;
  After(bad_tries_ > kTriesOfASegment ? kLongestHttpRetry : 2 * kFirstHttpRetry, [this] {
    busy_ = false;
    Fill();
  });
}

}  // namespace camdirector::client
