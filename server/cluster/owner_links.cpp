#include "cluster/owner_links.h"

namespace camdirector {
namespace {

const node::Wants& WantsOf(const node::Interest& interest, Tier tier) {
  return tier == Tier::kCrew ? interest.crew() : interest.spectators();
}

bool UseTheSame(const node::Wants& a, const node::Wants& b) {
  return (a.watchers() > 0) == (b.watchers() > 0) && a.every_feed() == b.every_feed() &&
         a.entities() == b.entities() && a.game_data() == b.game_data() &&
         std::ranges::equal(a.feeds(), b.feeds());
}

node::Down AnswerTo(const node::Up& up) {
  node::Down down;
  down.set_link(up.link());
  down.set_line(up.line());
  return down;
}

}  // namespace

class OwnerLinks::RemoteClient final : public InnerClient {
 public:
  RemoteClient(OwnerLinks& links, uint64_t room, node::Down address)
      : links_(links), room_(room), address_(std::move(address)) {}

 private:
  void OnMessage(v1::ServerMessage message) override {
    const bool urgent = !message.has_ack() && !message.has_clock_offset();
    node::Down down = address_;
    *down.add_messages() = std::move(message);
    links_.Hold(room_, std::move(down), urgent);
  }

  OwnerLinks& links_;
  uint64_t room_;
  node::Down address_;
};

void OwnerLinks::Receive(node::Up& up, WallTime now) {
  const uint64_t room = up.room();
  if (up.serial() == 1) {
    Break(links_[room], now);
    links_[room].number = up.link();
  }
  const auto found = links_.find(room);
  if (found != links_.end() && found->second.number == up.link()) {
    if (++found->second.received == up.serial()) {
      found->second.heard = now;
      Take(room, found->second, up, now);
      return;
    }
    Break(found->second, now);
  }
  node::Down broken = AnswerTo(up);
  broken.set_broken(true);
  send_(room, broken);
}

void OwnerLinks::Take(uint64_t room, Link& link, node::Up& up, WallTime now) {
  node::Down answer = AnswerTo(up);
  const auto line = link.lines.find(up.line());
  if (up.has_join()) {
    const auto& added = link.lines[up.line()] = std::make_shared<RemoteClient>(*this, room, answer);
    host_.Join(added, up.join(), now);
  } else if (up.has_delivery() && line != link.lines.end()) {
    auto& messages = *up.mutable_delivery()->mutable_messages();
    host_.Receive(*line->second,
                  {std::move_iterator(messages.begin()), std::move_iterator(messages.end())}, now);
    answer.set_taken(true);
    held_back_.push_back({room, std::move(answer)});
  } else if (up.has_leave() && line != link.lines.end()) {
    host_.Leave(line->second.get(), now);
    link.lines.erase(line);
  } else if (up.has_describe()) {
    size_t watchers = 0;
    for (const auto& [key, other] : links_)
      watchers += other.interest.crew().watchers() + other.interest.spectators().watchers();
    if (auto status = host_.Describe(up.describe(), watchers, up.with_past()))
      *answer.mutable_status() = *std::move(status);
    Dispatch({room, std::move(answer)});
  } else if (up.has_interest()) {
    TakeInterest(room, link, *up.mutable_interest());
    answer.set_prepare(room == heir_);
    Dispatch({room, std::move(answer)});  // lets the node notice a lost `Down`
  }
}

void OwnerLinks::TakeInterest(uint64_t room, Link& link, node::Interest& interest) {
  link.interest.Swap(&interest);
  if (room == own_room_) return;
  bool changed = false;
  for (const Tier tier : kTiers) {
    const node::Wants& wants = WantsOf(link.interest, tier);
    whole_[tier] = whole_[tier] || wants.whole();
    if (wants.has_missed_after())
      missed_after_[tier] =
          std::min(missed_after_[tier].value_or(UINT64_MAX), wants.missed_after());
    changed = changed || !UseTheSame(wants, WantsOf(interest, tier));
  }
  if (changed) SumWants();
}

void OwnerLinks::SumWants() {
  wanted_ = {};
  for (const auto& [room, link] : links_) {
    for (const Tier tier : kTiers) {
      const node::Wants& wants = WantsOf(link.interest, tier);
      if (room == own_room_ || wants.watchers() == 0) continue;
      std::optional<TickParts>& sum = wanted_[tier];
      if (!sum) sum.emplace();
      sum->every_feed = sum->every_feed || wants.every_feed();
      sum->Add({.entities = wants.entities(), .game_data = wants.game_data()});
      for (const std::string& feed : wants.feeds()) sum->Add({feed});
    }
  }
}

uint64_t OwnerLinks::ShownByAll(Tier tier) const {
  uint64_t least = UINT64_MAX;
  for (const auto& [room, link] : links_) {
    const node::Wants& wants = WantsOf(link.interest, tier);
    if (room != own_room_ && wants.watchers() > 0 && !wants.whole())
      least = std::min(least, wants.shown());
  }
  return least;
}

uint64_t OwnerLinks::FindHeir() {
  const auto may_inherit = [&](const auto& item) {
    return item.first != own_room_ && item.second.number != 0 && item.second.interest.may_own();
  };
  const auto chosen = links_.find(heir_);
  if (chosen != links_.end() && may_inherit(*chosen))
    return chosen->second.interest.prepared() ? heir_ : 0;
  const auto found = std::ranges::find_if(links_, may_inherit);
  heir_ = found != links_.end() ? found->first : 0;
  if (heir_ == 0) return 0;
  node::Down down;
  down.set_link(found->second.number);
  down.set_prepare(true);
  Dispatch({heir_, std::move(down)});
  return 0;
}

void OwnerLinks::Hold(uint64_t room, node::Down down, bool urgent) {
  const uint64_t chapter = journal_.Bookmark(urgent);
  if (!unconfirmed_.empty()) {
    Outgoing& last = unconfirmed_.back();
    if (last.room == room && last.down.link() == down.link() && last.down.line() == down.line() &&
        last.chapter == chapter) {
      // One ack covers those before it.
      if (last.down.messages().rbegin()->has_ack() && down.messages(0).has_ack())
        last.down.mutable_messages()->RemoveLast();
      last.down.MergeFrom(down);
      return;
    }
  }
  unconfirmed_.push_back({room, std::move(down), chapter});
}

void OwnerLinks::Flush() {
  for (; !unconfirmed_.empty() && unconfirmed_.front().chapter <= journal_.confirmed();
       unconfirmed_.pop_front())
    Dispatch(std::move(unconfirmed_.front()));
  if (host_.backed_up() || journal_.backed_up()) return;
  for (Outgoing& outgoing : std::exchange(held_back_, {})) Dispatch(std::move(outgoing));
}

void OwnerLinks::Dispatch(Outgoing outgoing) {
  const auto found = links_.find(outgoing.room);
  if (found == links_.end() || found->second.number != outgoing.down.link()) return;
  outgoing.down.set_serial(++found->second.sent);
  send_(outgoing.room, outgoing.down);
}

void OwnerLinks::Expire(WallTime now) {
  const auto is_silent = [&](const auto& item) { return now - item.second.heard > patience_; };
  for (auto& item : links_) {
    if (is_silent(item)) Break(item.second, now);
  }
  if (std::erase_if(links_, is_silent) > 0) SumWants();
}

/// What the node wants still counts, so that its watchers miss nothing while it links again.
void OwnerLinks::Break(Link& link, WallTime now) {
  link.number = link.received = link.sent = 0;
  for (const auto& [number, line] : std::exchange(link.lines, {})) host_.Leave(line.get(), now);
}

}  // namespace camdirector
