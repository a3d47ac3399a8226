#include "math/calm_path.h"

#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(CalmPath, MeetsAGateWithTheLeastSquaredAcceleration) {
  // From rest to 1 in time T with a free end, the calmest path is 1.5 s^2 - 0.5 s^3 for s = t / T.
  CalmPath path;
  std::vector<PathGate> gates(21, {.pull = 1});
  path.Plan({.cells = gates.size()}, gates);
  gates.assign(21, {});
  gates.back().low = 1;
  const Outlook outlook{.now = std::chrono::milliseconds(100), .cells = gates.size()};
  path.Plan(outlook, gates, 0);
  for (size_t i = 0; i < gates.size(); ++i) {
    const double s = (static_cast<double>(i) + 0.5) / 20.5;
    ASSERT_NEAR(path.AtGate(i), 1.5 * s * s - 0.5 * s * s * s, 0.003);
  }
}

TEST(CalmPath, ANewPlanKeepsThePositionAndTheVelocity) {
  CalmPath path;
  for (int round = 0; round < 9; ++round) {
    const Micros now = std::chrono::milliseconds(100) * round;
    const CalmPath before = path;
    path.Plan({.now = now, .cells = 10},
              std::vector<PathGate>(10, {.ideal = round % 2 * 50.0, .pull = 9}));
    if (round == 0) continue;
    for (const Micros time : {now, now + Micros(100)})
      ASSERT_NEAR(path.At(time), before.At(time), 1e-5);
  }
}

}  // namespace
}  // namespace camdirector
