#pragma once

#include "host/senders/participants.h"

namespace camdirector {

// What a participant's hello does to a session. `SessionHost` calls these, and each throws
// `Refusal`.

/// The session that a first publisher's hello asks for. That publisher has still to join it.
std::unique_ptr<LiveSession> StartSession(const std::string& name, const v1::Hello& hello,
                                          const HostOptions& options, Usage& usage);

/// Welcomes a publisher or peer, new or returning, and returns whether it was known. A publisher
/// that joins a new or ended session opens a match in it.
bool JoinSender(const std::shared_ptr<Client>& client, const v1::Hello& hello, WallTime now,
                Participants& participants, LiveSession& live, const HostOptions& options);

/// Logs the joining of each operator who has been waiting for a session.
void JoinOperators(Participants& participants, LiveSession& live);

}  // namespace camdirector
