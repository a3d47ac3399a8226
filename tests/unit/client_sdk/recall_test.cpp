#include "src/recall.h"

#include "support/messages.h"

namespace camdirector::client {
namespace {

TEST(Recall, RestoresTheLastPoseThatTheServerCouldTake) {
  for (const std::string refused : {"positions: [nan, 0, 0]", "positions: [2e12, 0, 0]",
                                    "positions: [9, 9, 9] rotations: [0, 0, 0, 0]"}) {
    Recall recall;
    recall.Note(Message("spawn { id: 1 }"));
    recall.Note(Message("snapshot { ids: 1 positions: [1, 2, 3] }"));
    recall.Note(Message("snapshot { time_us: 5 ids: 1 " + refused + " }"));
    EXPECT_THAT(recall.Restore(v1::ROLE_PUBLISHER).back().snapshot().positions(),
                ::testing::ElementsAre(1, 2, 3));
  }
}

}  // namespace
}  // namespace camdirector::client
