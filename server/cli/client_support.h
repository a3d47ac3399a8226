#pragma once

// What the subcommands that are clients share.

#include "camdirector/publisher.h"
#include "camdirector/v1/client.pb.h"
#include "cli/commands.h"

namespace camdirector {

client::Options OptionsOf(const ClientFlags& flags, v1::Axes axes);

/// Sends one of a match's messages through the SDK.
void Forward(const v1::ClientMessage& message, client::Publisher& publisher);

/// Prints warnings, and throws on an error.
void CheckReplies(const std::vector<client::Reply>& replies);

/// Tells the user when a link goes down or comes back, and throws if it has failed for good.
class LinkReporter {
 public:
  void Update(const client::LinkStatus& status);

 private:
  std::string reason_;
};

}  // namespace camdirector
