#include "cluster/stream_reader.h"

#include <google/protobuf/util/json_util.h>

#include <charconv>

#include "formats/iso_time.h"

namespace camdirector {
namespace {

constexpr int64_t kAnswerPatienceMs = 2000;

/// Asks for the subject's first message from each of `count` sequence numbers on, and returns the
/// answers in that order.
std::vector<node::StreamAnswer> AskForMessages(natsConnection* connection,
                                               natsSubscription* answers, const std::string& inbox,
                                               const Store::Range& range, uint64_t from,
                                               uint64_t count) {
  const std::string reading = "reading " + range.subject;
  for (uint64_t sequence = from; sequence < from + count; ++sequence) {
    CheckNats(
        natsConnection_PublishRequestString(
            connection, ("$JS.API.STREAM.MSG.GET." + range.stream).c_str(),
            fmt::format("{}.{}", inbox, sequence).c_str(),
            fmt::format(R"({{"seq":{},"next_by_subj":"{}"}})", sequence, range.subject).c_str()),
        reading);
  }
  std::vector<node::StreamAnswer> all(count);
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  for (size_t missing = count; missing > 0;) {
    NatsMessage message;
    CheckNats(natsSubscription_NextMsg(message.out(), answers, kAnswerPatienceMs), reading);
    const std::string_view number = natsMsg_GetSubject(message.get()) + inbox.size() + 1;
    uint64_t sequence = 0;
    std::from_chars(number.data(), number.data() + number.size(), sequence);
    // While a stream changes its leader, two servers may answer.
    if (sequence - from >= count || all[sequence - from].ByteSizeLong() > 0) continue;
    node::StreamAnswer& answer = all[sequence - from];
    const std::string_view json = DataOf(message.get());
    if (!google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &answer, options)
             .ok())
      throw NatsError(reading + ": NATS gave an answer that cannot be read");
    if (answer.has_error() && answer.error().err_code() != JSNoMessageFoundErr)
      throw NatsError(fmt::format("{}: {}", reading, answer.error().description()));
    --missing;
  }
  return all;
}

}  // namespace

void ReadStream(const NatsConnection& connection, Unsubscriber& unsubscriber,
                const Store::Range& range, uint64_t last,
                const std::function<void(const Store::Stored&)>& take) {
  const std::string inbox = fmt::format("_INBOX.{}", RandomNumber());
  NatsSubscription answers;
  CheckNats(natsConnection_SubscribeSync(answers.out(), connection.get(), (inbox + ".*").c_str()),
            "reading " + range.subject);
  const std::shared_ptr<void> ending(
      nullptr, [&](void* /*nothing*/) { unsubscriber.End(std::move(answers)); });
  // It asks for one at first, and after a gap, since all that are asked for in a gap are the same.
  uint64_t count = 1;
  for (uint64_t next = range.from; next <= last;) {
    const uint64_t from = next;
    for (const node::StreamAnswer& answer :
         AskForMessages(connection.get(), answers.get(), inbox, range, from, count)) {
      if (!answer.has_message()) return;
      if (answer.message().seq() < next) continue;
      next = answer.message().seq() + 1;
      Store::Stored stored{
          .sequence = answer.message().seq(),
          .time = ParseIsoTime(answer.message().time()).value_or(IsoTime()).since_1970};
      if (stored.piece.ParseFromString(answer.message().data())) take(stored);
    }
    count = next == from + count ? std::min<uint64_t>(range.at_once, last + 1 - next) : 1;
  }
}

}  // namespace camdirector
