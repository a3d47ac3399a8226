#pragma once

#include <set>

#include "support/scenery.h"

namespace camdirector {

using Poses = std::map<EntityId, Pose>;

/// A config at 20 ticks a second, whose `program` has a director with these keys.
std::string Directed(const std::string& keys = "", int delay = 3);

/// Entities 1 and 2 circle each other. 3 and 4 are far off: 3 lies still, and 4 strolls.
Poses Fight(double t);

/// Entities 1 and 2 circle each other, and so do 3 and 4, far off.
Poses TwoFights(double t);

/// Sends an event at a time in seconds.
void Tell(Stage& stage, double time, const std::string& event);

/// The share of the ticks of `program` that name one of these subjects.
double ShareOf(const Stage& stage, const std::set<EntityId>& subjects, size_t first_tick = 0);

std::vector<double> CutTimes(const Stage& stage);

/// One of the figures that `score` gives `program`, with any feed that is shown beside it. NaN if
/// it gives none by that name.
double FigureOf(const Stage& stage, const std::string& name, const std::string& beside = "");

}  // namespace camdirector
