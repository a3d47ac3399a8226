// How a `LiveSession` goes on at another server.
#include "host/ticks/live_session.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

/// However short `reconnect_grace` is, senders get this long to find the session again.
constexpr Seconds kLeastGrace{5};

}  // namespace

std::optional<TickOutput> LiveSession::Redo(const v1::LogEntry& entry, WallTime then) {
  const SenderId id = entry.sender();
  std::optional<TickOutput> output = Log(entry);
  if (id != kStandIn) last_id_ = std::max(last_id_, id);
  if (entry.message().has_snapshot() || entry.message().has_resume())
    clock_.Observe(session_, id, /*own_clock=*/false, then);
  if (entry.has_leave() && !entry.leave().may_return()) clock_.Forget(id);
  played_out_ = output ? output->ended : played_out_ && session_.ended();
  if (output && !output->ended)
    redone_ = {.epoch = output->epoch, .speed = output->speed, .config = output->config};
  return output;
}

void LiveSession::Continue(const std::vector<Ticket>& tickets, LogListener* listener,
                           WallTime now) {
  listener_ = listener;
  if (redone_) pacer_.Continue(*redone_, now);
  last_id_ = std::max<SenderId>(last_id_, 1);
  const auto senders = session_.intake().senders();
  const Seconds grace = std::max(Seconds(config().reconnect_grace()), kLeastGrace);
  for (const auto& [id, sender] : senders) {
    const auto ticket = std::ranges::find(tickets, id, &Ticket::id);
    if (ticket != tickets.end() && !session_.ended()) {
      Seat& seat = seats_[id] = {.role = sender.role,
                                 .name = ticket->name,
                                 .instance = ticket->instance,
                                 .sequence = ticket->sequence,
                                 .expires = After(now, grace)};
      if (ticket->clock_offset)
        seat.own_clock.emplace(*ticket->clock_offset, session_.timeline().newest_run());
    }
    Leave(id, seats_.contains(id));
  }
}

std::vector<LiveSession::Ticket> LiveSession::Tickets() const {
  std::vector<Ticket> tickets;
  for (const auto& [id, seat] : seats_) {
    if (!seat.MayReturn()) continue;
    tickets.push_back({id, seat.name, seat.instance, seat.sequence});
    if (seat.own_clock) tickets.back().clock_offset = seat.own_clock->offset();
  }
  return tickets;
}

}  // namespace camdirector
