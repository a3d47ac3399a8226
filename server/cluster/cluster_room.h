#pragma once

#include "cluster/heir.h"
#include "cluster/lookup.h"
#include "cluster/owner.h"
#include "cluster/tick_merger.h"
#include "cluster/tick_receiver.h"
#include "cluster/uplink.h"
#include "host/watchers/audiences.h"

namespace camdirector {

/// The `Room` of a session that may run on any node, and move; a cluster's `Hosting` makes these
/// for `Registry`. Watchers stay in this room's `Audiences`. Senders' messages and operators'
/// commands go to the owner, the node that runs the session, even if that is this node.
class ClusterRoom final : public Room {
 public:
  ClusterRoom(const Node& node, std::string name, PostToRoom post);
  ~ClusterRoom() override { NoteRelaying(false); }

  void Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) override;
  void Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
               WallTime now) override;
  void Leave(const Client* client, WallTime now) override;
  void Describe(v1::Role role, Told told, WallTime now) override;
  void Recall(v1::Role role, Told told, WallTime now) override;
  void Adopt(bool is_new, WallTime now) override;
  WallTime Run(WallTime now) override;
  void Clear(const Refusal& reason) override;
  int ticks_run() const override { return owner_ ? owner_->ticks_run() : 0; }

  // The room's `Owner` calls these four, so they must not call back into it.
  void Show(const TickMerger::Source& source, Tier tier, const TickOutput& tick);
  bool BackedUp(WallTime now) const { return audiences_.BackedUp(now); }
  void Receive(const node::Down& down);
  uint64_t number() const { return number_; }

 private:
  /// Brings the owner's ticks to one tier (the crew or the spectators) while that has watchers
  /// here.
  struct TierRelay {
    TierRelay(const Node& node, const std::string& name, PostToRoom post)
        : receiver(node, name, std::move(post)) {}

    TickReceiver receiver;
    TickMerger merger;
    TickParts parts;  // what the tier's watchers use, or did lately
    Bus::Subscription ticks;
    WallTime paced_until;  // when the ticks shown so far would end, at the speed of a backlog
  };

  void Listen();
  void OpenRelay(Tier tier);
  void OnTick(Tier tier, const std::string& bytes, WallTime came);
  void SendUp(node::Up& up);

  /// Notes a message from the owner with this term, and links to that owner if it is new. Returns
  /// false if the message is from an outdated owner and must be ignored.
  bool Hear(uint64_t term);
  void Follow(uint64_t term);
  void OnNews(const node::News& news);

  void DropOwner(WallTime now);
  WallTime RunLookup(WallTime now);
  void OnLookup(const Lookup& lookup, WallTime started, const std::optional<Refusal>& why_full);
  void OnVacant(WallTime started, const std::optional<Refusal>& why_full);
  void Offer(bool is_new);
  void RunHeir(WallTime now);
  void NoteRelaying(bool relaying);
  void DismissIfLost();
  WallTime RunRelay(Tier tier, WallTime now);
  void Beat(WallTime now);
  void TellInterest();

  /// Why this node cannot run another session, if it cannot.
  std::optional<Refusal> WhyFull() const;

  const Node& node_;
  std::string name_;
  uint64_t number_ = RandomNumber();
  Mailbox mailbox_;
  Audiences audiences_;
  Uplink uplink_;
  ByTier<std::optional<TierRelay>> relays_;
  std::vector<Bus::Subscription> subscriptions_;
  std::unique_ptr<Owner> owner_;
  std::optional<Heir> heir_;

  uint64_t least_term_ = 0;  // messages from owners with lower terms are dropped
  uint64_t abandoned_term_ = 0;
  WallTime heard_;        // when the owner was last heard from
  WallTime next_lookup_;  // `kNever` while a lookup is under way
  WallTime next_beat_;
  WallTime last_used_;
  std::optional<Refusal> refusal_;  // why this node's last takeover was refused
  WallTime refused_until_;
  WallTime starts_until_;            // until then it would start the session for a full node
  WallTime offered_since_ = kNever;  // this node is full, and has asked others to start the session
  bool lease_in_doubt_ = false;      // this node may hold a lease that no `Owner` has
  bool told_prepared_ = false;
  bool relaying_ = false;  // it counts in `Usage::relayed_sessions`
  bool vacant_ = false;    // the last lookup found no session
  bool interest_changed_ = false;
};

}  // namespace camdirector
