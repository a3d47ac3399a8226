#include "cluster/uplink.h"

#include "host/clients/receiving.h"
#include "session/encode.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

/// How long a command or a question waits for an owner. It is short, since both soon go stale.
constexpr Seconds kShortPatience{2};

/// Clients measure round trips with bare pings, so this node answers them without the owner.
bool IsABarePing(const v1::ClientMessage& message) {
  return message.has_ping() && message.sequence() == 0;
}

Refusal NoOwner(const std::string& session) {
  return {v1::CODE_BUSY, "no node runs session {} just now, or NATS cannot be reached",
          Quoted(session)};
}

}  // namespace

void Uplink::Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) {
  LocalClient& line = lines_[++numbers_] = {client, std::move(hello)};
  numbers_by_client_[client.get()] = numbers_;
  if (Streams(line.hello.role())) line.since = now;
  if (term_ != 0) SendJoin(numbers_, line);
}

void Uplink::SendJoin(uint64_t number, LocalClient& line) {
  node::Up up;
  *up.mutable_join() = line.hello;
  Transmit(number, std::move(up));
  // A sender's messages wait for its welcome, so that until then it can try another owner.
  if (!Streams(line.hello.role())) SendHeld(number, line);
}

void Uplink::Deliver(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
                     WallTime now) {
  const auto found = numbers_by_client_.find(&client);
  if (found == numbers_by_client_.end() || client.outbox().closing()) {
    taken();
    return;
  }
  LocalClient& line = lines_.at(found->second);
  for (v1::ClientMessage& message : messages) {
    if (line.open && IsABarePing(message)) {
      Pong(client);
      continue;
    }
    if (!Streams(line.hello.role()) && IsAnswered(message))
      line.unanswered.insert(message.sequence());
    line.held.push_back(std::move(message));
  }
  client.Flush();
  // While only pings wait, the connection reads on, and so notices a client that has given up.
  if (std::ranges::all_of(line.held, IsABarePing)) {
    taken();
    return;
  }
  line.taken.push_back(std::move(taken));
  line.since = std::min(line.since, now);
  if (line.open) SendHeld(found->second, line);
}

void Uplink::SendHeld(uint64_t number, LocalClient& line) {
  line.open = true;
  line.since = kNever;
  for (size_t pings = std::erase_if(line.held, IsABarePing); pings > 0; --pings) Pong(*line.client);
  line.client->Flush();
  if (line.held.empty()) return;
  node::Up up;
  for (v1::ClientMessage& message : std::exchange(line.held, {}))
    *up.mutable_delivery()->add_messages() = std::move(message);
  Transmit(number, std::move(up));
}

void Uplink::Leave(const Client* client) {
  const auto number = numbers_by_client_.extract(client);
  if (!number) return;
  lines_.erase(number.mapped());
  node::Up up;
  up.set_leave(true);
  Transmit(number.mapped(), std::move(up));
}

void Uplink::Describe(v1::Role role, bool with_past, Told told, WallTime now) {
  const Question& question = questions_[++numbers_] = {role, with_past, std::move(told), now};
  Ask(numbers_, question);
}

void Uplink::Ask(uint64_t number, const Question& question) {
  node::Up up;
  up.set_describe(question.role);
  up.set_with_past(question.with_past);
  Transmit(number, std::move(up));
}

void Uplink::Tell(node::Interest interest) {
  node::Up up;
  *up.mutable_interest() = std::move(interest);
  Transmit(0, std::move(up));
}

void Uplink::Transmit(uint64_t line, node::Up up) {
  if (term_ == 0) return;
  up.set_term(term_);
  up.set_room(room_);
  up.set_link(link_);
  up.set_serial(++sent_);
  up.set_line(line);
  send_(up);
}

void Uplink::Connect(uint64_t term) {
  term_ = term;
  ++link_;
  sent_ = received_ = 0;
  for (auto& [number, line] : lines_) {
    if (std::exchange(line.open, false)) {
      Fail(line, {v1::CODE_BUSY,
                  "the link to the node that ran session {} has broken, and what "
                  "it had not confirmed may be lost",
                  Quoted(session_)});
    }
    if (term != 0 && !line.client->outbox().closing()) SendJoin(number, line);
  }
  for (const auto& [number, question] : questions_) Ask(number, question);
}

bool Uplink::Receive(const node::Down& down) {
  if (term_ == 0 || down.link() != link_) return true;
  if (down.broken() || down.serial() != ++received_) return false;
  if (const auto question = questions_.extract(down.line())) {
    v1::SessionStatus status = down.status();
    question.mapped().told(down.has_status() ? &status : nullptr, std::nullopt);
  }
  const auto found = lines_.find(down.line());
  if (found == lines_.end()) return true;
  LocalClient& line = found->second;
  for (const v1::ServerMessage& message : down.messages()) Pass(message, line);
  line.client->Flush();
  if (down.taken() && !line.taken.empty()) {
    line.taken.front()();
    line.taken.pop_front();
  }
  if (!line.open && !line.client->outbox().closing()) SendHeld(found->first, line);
  return true;
}

void Uplink::Pass(const v1::ServerMessage& message, LocalClient& line) {
  if (message.has_close()) {
    Fail(line, {message.close().code(), "{}", message.close().message()});
    return;
  }
  if (message.has_done() || message.has_error()) {
    const auto answered = line.unanswered.find(message.has_done() ? message.done().sequence()
                                                                  : message.error().sequence());
    if (answered != line.unanswered.end()) line.unanswered.erase(answered);
  }
  line.client->Queue(message);
}

void Uplink::Fail(LocalClient& line, const Refusal& reason) {
  for (const uint64_t sequence : std::exchange(line.unanswered, {}))
    line.client->Queue(ErrorMessage(sequence, reason));
  line.client->Flush();
  if (Streams(line.hello.role())) line.client->Close(reason);
  line.held.clear();
  line.since = kNever;
  for (const Taken& taken : std::exchange(line.taken, {})) taken();
}

void Uplink::AnswerVacant(WallTime as_of, const std::optional<Refusal>& why_full) {
  for (auto& [number, line] : lines_) {
    if (line.since > as_of) continue;
    if (line.hello.role() != v1::ROLE_PUBLISHER) {
      Fail(line, NoSession(session_));
    } else if (why_full) {
      Fail(line, *why_full);
    }
  }
  std::erase_if(questions_, [&](const auto& item) {
    if (item.second.since <= as_of) item.second.told(nullptr, std::nullopt);
    return item.second.since <= as_of;
  });
}

void Uplink::Expire(WallTime now) {
  for (auto& [number, line] : lines_) {
    if (line.since == kNever ||
        now - line.since < (Streams(line.hello.role()) ? patience_ : kShortPatience))
      continue;
    Fail(line, NoOwner(session_));
  }
  std::erase_if(questions_, [&](const auto& item) {
    const bool expired = now - item.second.since > kShortPatience;
    if (expired) item.second.told(nullptr, NoOwner(session_));
    return expired;
  });
}

void Uplink::Clear(const Refusal& reason) {
  term_ = 0;
  for (auto& [number, line] : std::exchange(lines_, {})) Fail(line, reason);
  for (const auto& [number, question] : std::exchange(questions_, {}))
    question.told(nullptr, reason);
  numbers_by_client_.clear();
}

bool Uplink::HasWaiting() const {
  return !questions_.empty() ||
         std::ranges::any_of(lines_, [](const auto& item) { return item.second.since != kNever; });
}

bool Uplink::HasWaitingPublisher() const {
  return std::ranges::any_of(lines_, [](const auto& item) {
    return item.second.since != kNever && item.second.hello.role() == v1::ROLE_PUBLISHER;
  });
}

}  // namespace camdirector
