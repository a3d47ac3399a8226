#pragma once

#include <memory>

#include "director/plan.h"

namespace camdirector {

/// A whole tick repeats each plan, which a node must not take for a new one.
struct DatedPlan {
  std::shared_ptr<const Plan> plan;
  uint64_t since = 0;  // the tick that it was first relayed with
};

}  // namespace camdirector
