#pragma once

// The SDK's results, in the adapter protocol's JSON.

#include <nlohmann/json.hpp>

#include "camdirector/spectator.h"

namespace camdirector::client {

using Json = nlohmann::json;

Json AnswerOf(const LinkStatus& status, const std::vector<Reply>& replies);
Json PollAnswer(Spectator& spectator);
Json SampleAnswer(const Spectator& spectator, const std::optional<Sampled>& sample);

}  // namespace camdirector::client
