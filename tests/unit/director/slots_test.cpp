#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kTemplate = OneCamera("slots = 3\nchase = {}");

std::vector<std::string> Subjects(const Stage& stage) {
  std::vector<std::string> names;
  for (const char* slot : {"main-1", "main-2", "main-3"}) {
    const auto& info = stage.last(slot).subject_info;
    names.push_back(info ? info->name : "");
  }
  return names;
}

TEST(Slots, TheSameRosterGetsTheSameSlotsWhateverItsIds) {
  for (const auto& [ann, bo] : {std::pair(1, 2), std::pair(2, 1)}) {
    Stage stage(kTemplate, 0);
    stage.Send(fmt::format("spawn {{ id: {} name: 'bo' tags: 'hero' }}", bo));
    stage.Send(fmt::format("spawn {{ id: {} name: 'ann' tags: 'hero' }}", ann));
    stage.Play(0.1, Standing({{1, {}}, {2, {}}}));
    EXPECT_THAT(Subjects(stage), testing::ElementsAre("ann", "bo", ""));
    EXPECT_TRUE(stage.last("main-3").target_lost);
  }
}

TEST(Slots, APlayerWhoRespawnsUnderANewIdGetsItsSlotBack) {
  Stage stage(kTemplate, 2);
  stage.Play(0.1, Standing({{1, {}}, {2, {}}}));
  stage.Send("despawn { id: 1 }");
  stage.Send("spawn { id: 5 name: 'late' tags: 'hero' }");
  stage.Play(0.1, Standing({{2, {}}, {5, {}}}));
  EXPECT_THAT(Subjects(stage), testing::ElementsAre("", "hero2", "late"));
  stage.Send("spawn { id: 9 name: 'hero1' tags: 'hero' }");
  stage.Play(0.1, Standing({{2, {}}, {5, {}}, {9, {}}}));
  EXPECT_THAT(Subjects(stage), testing::ElementsAre("hero1", "hero2", "late"));
  EXPECT_EQ(stage.Cuts("main-2"), 0);
}

}  // namespace
}  // namespace camdirector
