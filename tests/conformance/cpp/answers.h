#pragma once

// The SDK's results, in the adapter protocol's JSON.

#include "adapter_text.h"
#include "camdirector/spectator.h"

namespace camdirector::client {

using namespace conformance;

Json AnswerOf(const LinkStatus& status, const std::vector<Reply>& replies);
Json PollAnswer(Spectator& spectator);
Json SampleAnswer(const Spectator& spectator, const std::optional<Sampled>& sample);

}  // namespace camdirector::client
