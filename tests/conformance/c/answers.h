#pragma once

// The C library's results, in the adapter protocol's JSON.

#include "adapter_text.h"
#include "camdirector.h"

namespace camdirector::conformance {

Json PollAnswer(camdirector_client* client);
Json SampleAnswer(camdirector_client* client, const camdirector_frame& sample);

}  // namespace camdirector::conformance
