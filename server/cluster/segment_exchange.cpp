#include "cluster/segment_exchange.h"

#include <boost/asio/post.hpp>

#include "cluster/subjects.h"
#include "session/encode.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kPromisePatience{500};
constexpr std::chrono::seconds kAnswerPatience{6};
constexpr std::chrono::seconds kFileMemory{3};

node::SegmentReply ReplyOf(node::SegmentReply reply, const SegmentAnswer& answer) {
  if (answer.file) reply.set_file(*answer.file);
  if (answer.list) *reply.mutable_list() = *answer.list;
  if (answer.refusal) *reply.mutable_refusal() = ErrorMessage(0, *answer.refusal).error();
  return reply;
}

SegmentAnswer AnswerIn(node::SegmentReply& reply) {
  SegmentAnswer answer;
  if (reply.has_file())
    answer.file = std::make_shared<std::string>(std::move(*reply.mutable_file()));
  if (reply.has_list()) answer.list = reply.list();
  if (reply.has_refusal())
    answer.refusal = Refusal(reply.refusal().code(), "{}", reply.refusal().message());
  return answer;
}

}  // namespace

SegmentExchange::SegmentExchange(Bus& bus)
    : bus_(bus), replies_(bus.Subscribe(DownSubject(number_), [this](std::string bytes) {
        boost::asio::post(thread_, [this, bytes = std::move(bytes)] {
          if (node::SegmentReply reply; reply.ParseFromString(bytes)) OnReply(reply);
        });
      })) {}

void SegmentExchange::Stop() {
  replies_.reset();
  thread_.stop();
  thread_.join();
  questions_.clear();
}

void SegmentExchange::Ask(const std::string& series, SegmentRequest request) {
  Key key{series, request.path};
  boost::asio::post(thread_, [this, key = std::move(key), request = std::move(request)]() mutable {
    Join(key, std::move(request));
  });
}

void SegmentExchange::Join(const Key& key, SegmentRequest request) {
  auto found = questions_.find(key);
  if (found == questions_.end()) {
    found = questions_.emplace(key, Question{boost::asio::steady_timer(thread_)}).first;
    node::SegmentQuestion question;
    question.set_asker(number_);
    question.set_path(key.second);
    bus_.Publish(SegmentsSubject(key.first), question, WallClock::now() + kPromisePatience);
    GiveUpAfter(key, kPromisePatience);
  }
  if (!found->second.file) return found->second.requests.push_back(std::move(request));
  request.known(true);
  request.answered({.file = found->second.file});
}

void SegmentExchange::OnReply(node::SegmentReply& reply) {
  const Key key{reply.series(), reply.path()};
  const auto found = questions_.find(key);
  if (found == questions_.end() || found->second.file) return;
  if (reply.promised()) return GiveUpAfter(key, kAnswerPatience);
  const SegmentAnswer answer = AnswerIn(reply);
  for (const SegmentRequest& request : std::exchange(found->second.requests, {})) {
    request.known(true);
    request.answered(answer);
  }
  found->second.file = answer.file;
  if (answer.file) return GiveUpAfter(key, kFileMemory);
  questions_.erase(found);
}

void SegmentExchange::GiveUpAfter(const Key& key, WallClock::duration patience) {
  boost::asio::steady_timer& timer = questions_.at(key).timer;
  timer.expires_after(patience);
  timer.async_wait([this, key](boost::system::error_code /*cancelled*/) {
    const auto found = questions_.find(key);
    if (found == questions_.end() || found->second.timer.expiry() > WallClock::now()) return;
    const auto question = questions_.extract(found);
    for (const SegmentRequest& request : question.mapped().requests) request.known(false);
  });
}

std::shared_ptr<void> SegmentExchange::Offer(const std::string& series,
                                             const std::function<void(SegmentRequest)>& take) {
  return bus_.Subscribe(SegmentsSubject(series), [this, series, take](const std::string& bytes) {
    node::SegmentQuestion question;
    if (!question.ParseFromString(bytes)) return;
    node::SegmentReply reply;
    reply.set_series(series);
    reply.set_path(question.path());
    const std::string asker = DownSubject(question.asker());
    take({question.path(),
          [this, asker, reply](bool known) mutable {
            reply.set_promised(true);
            if (known) bus_.Publish(asker, reply);
          },
          [this, asker, reply](const SegmentAnswer& answer) {
            bus_.Publish(asker, ReplyOf(reply, answer));
          }});
  });
}

}  // namespace camdirector
