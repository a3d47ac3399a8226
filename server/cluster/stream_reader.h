#pragma once

#include "cluster/store.h"

namespace camdirector {

/// Reads a subject's pieces up to the one with the sequence number `last`, for `Store::Read`. It
/// asks the stream's leader for each. A consumer would be quicker, but NATS may place one on a
/// server that has died, and nobody is told.
void ReadStream(const NatsConnection& connection, Unsubscriber& unsubscriber,
                const Store::Range& range, uint64_t last,
                const std::function<void(const Store::Stored&)>& take);

}  // namespace camdirector
