#include "cluster/tick_reader.h"

#include <gmock/gmock.h>

#include "cluster/tick_writer.h"
#include "session/config.h"

namespace camdirector {
namespace {

class PlanRelay {
 public:
  /// What a node makes of a tick that has this plan.
  std::shared_ptr<const Plan> Pass(const std::shared_ptr<const Plan>& plan) {
    const TickOutput tick{.tick = ++ticks_,
                          .epoch = 1,
                          .config = config_,
                          .world = std::make_shared<World>(),
                          .plans = {{"program", plan}}};
    node::AiredTick message;
    writer.Write(tick, {}, message);
    return reader.Read(message, /*after_gap=*/false, nullptr).PlanOf("program");
  }

  TickWriter writer;
  TickReader reader;

 private:
  std::shared_ptr<const v1::SessionConfig> config_ =
      std::make_shared<const v1::SessionConfig>(CompleteConfig({}, NoLimits()));
  uint64_t ticks_ = 0;
};

TEST(TickReader, APlanIsNewOnlyWhenTheDirectorHasMadeAnother) {
  PlanRelay relay;
  const auto plan = std::make_shared<const Plan>();
  const auto first = relay.Pass(plan);
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(relay.Pass(plan), first);
  relay.writer.StartAfresh();
  EXPECT_EQ(relay.Pass(plan), first);
  relay.writer.StartAfresh();
  EXPECT_NE(relay.Pass(std::make_shared<const Plan>(*plan)), first);
}

TEST(TickReader, ANodeThatJoinsLateGetsTheStandingPlan) {
  PlanRelay relay;
  const auto plan = std::make_shared<const Plan>(Plan{.overruled = true});
  relay.Pass(plan);
  relay.reader = {};
  relay.writer.StartAfresh();
  EXPECT_THAT(relay.Pass(plan), ::testing::Pointee(::testing::Field(&Plan::overruled, true)));
}

}  // namespace
}  // namespace camdirector
