#pragma once

#include <string>

#include "cluster/nats_connection.h"

namespace camdirector {

// Small wrappers of nats.c's JetStream calls, which the parts of `Store` share.

using StreamInfo = NatsOwned<jsStreamInfo, jsStreamInfo_Destroy>;

/// For a request that may wait for the disk, or for a new stream's election.
jsOptions SlowOptions();

inline bool IsMissing(natsStatus status, jsErrCode code) {
  return status == NATS_NOT_FOUND || code == JSStreamNotFoundErr;
}

/// Makes a stream with `js_AddStream`, or changes one with `js_UpdateStream`.
natsStatus SetStream(decltype(js_AddStream) set, jsCtx* jet_stream, const std::string& name,
                     const std::string& subject, int replicas, jsErrCode* code = nullptr);

}  // namespace camdirector
