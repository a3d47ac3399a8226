#include "formats/config_toml.h"
#include "formats/events_csv.h"
#include "formats/pose_table.h"
#include "formats/render_match.h"
#include "formats/trace_csv.h"
#include "formats/trace_lives.h"
#include "support/messages.h"

namespace camdirector {
namespace {

const std::string kHeader = "time,entity,x,y,z\n";
const std::string kClean = kHeader + "0,a,1.5,0,0\n0,b,9,0,2\n0.1,a,2.5,0,0\n0.1,b,9,0,-3\n";

Match TraceOf(const std::string& text) { return ReadTrace({"t.csv", text}); }

/// The pose table, with times from the first row.
std::string PoseTableOf(const std::string& trace) {
  const Match match = TraceOf(trace);
  std::string table;
  RenderMatch(match, ReadConfig({}, {}, {}).config, {}, [&](const TickOutput& tick) {
    table += FormatPose(RowOf(tick.time - match.start(), *tick.Find("program"), Axes::kUnity));
  });
  return table;
}

TEST(Trace, FilesAsPeopleSaveThemGiveTheSamePoses) {
  const std::string rows = kClean.substr(kHeader.size());
  const std::vector<std::string> variants{
      "\xEF\xBB\xBF" + kClean,
      "time,entity,x,y,z\r\n0,a,1.5,0,0\r\n0,b,9,0,2\r\n0.1,a,2.5,0,0\r\n0.1,b,9,0,-3",
      "time,entity,x,y,z\r0,a,1.5,0,0\r0,b,9,0,2\r0.1,a,2.5,0,0\r0.1,b,9,0,-3\r",
      "sep=;\ntime;entity;x;y;z\n0;a;1,5;0;0\n0;b;9;0;2\n0,1;a;2,5;0;0\n0,1;b;9;0;-3\n",
      "time\tentity\tx\ty\tz\n0\ta\t1.5\t0\t0\n0\tb\t9\t0\t2\n.1\ta\t2.5\t0\t0\n.1\tb\t9\t0\t-3\n",
      "\"time\",entity,x,y,z\n\"0\",\"a\",\"1,5\",0,0\n0, b "
      ",+9,0,2\n\"0,1\",a,25e-1,0,0\n1e-1,b,9,0,-3\n",
      "Z,note,Entity,TIME,y,X\n0,\"two\nlines\",a,0,0,1.5\n2,,b,0,0,9\n0,,a,0.1,0,2.5\n-3,,b,0.1,0,"
      "9\n",
      "Cup final, \"first half\"\n\n" + kHeader + "\n,,,,\n# kick-off\n" + rows + "\n\n",
      kHeader + "0.1,b,9,0,-3\n0,b,9,0,2\n" + kHeader + "0,a,1.5,0,0\n0.1,a,2.5,0,0\n0,a,1.5,0,0\n",
      kClean + "0,c,,,\n0.1,c,NaN,nan,NA\n0.2,c,NaN,NaN,0\n",
      kHeader +
          "1790000000,a,1.5,0,0\n1790000000,b,9,0,2\n1790000000.1,a,2.5,0,0\n"
          "1790000000.1,b,9,0,-3\n",
  };
  const std::string clean = PoseTableOf(kClean);
  EXPECT_EQ(std::ranges::count(clean, '\n'), 7);
  for (const std::string& variant : variants) EXPECT_EQ(PoseTableOf(variant), clean) << variant;
}

TEST(Trace, AnythingElseGetsFileLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "t.csv:1: found no header"},
      {"title\ntime,entity,x,y\n", "t.csv:2: the header has no column z"},
      {"time,entity,x,y,z,X\n", "t.csv:1: the header has column x twice"},
      {kHeader, "t.csv: has no row with a position"},
      {kHeader + "\n0,a,one,0,0\n", "t.csv:3: x is \"one\""},
      {kHeader + "0,a,inf,0,0\n", "t.csv:2: x is \"inf\""},
      {kHeader + "0,a,1,,3\n", "t.csv:2: y has no value"},
      {kHeader + "0,a,1,2\n", "t.csv:2: the row has 4 cells"},
      {kHeader + "0,a,1,5,2,5,0\n", "t.csv:2: the row has 7 cells"},
      {kHeader + "0.5,a,\"1,234\",0,0\n", "use one decimal mark"},
      {kHeader + ",a,1,2,3\n", "t.csv:2: the row has no time"},
      {kHeader + "0,,1,2,3\n", "t.csv:2: the row names no entity"},
      {kHeader + "0,\"a,1,2,3\n1,a,1,2,3\n", "t.csv:2: entity runs over several lines"},
      {kHeader + "0,a,1,2,3\n0,a,4,5,6\n",
       "t.csv:3: \"a\" has another pose at this time on line 2"},
      {kHeader + "1790000000000,a,1,2,3\n", "times are in seconds"},
      {kHeader + "0,a,1,2,3\n1790000000,a,1,2,3\n",
       "t.csv:3: time 1790000000 is more than 24 hours"},
      {kHeader + "0,M\xFCller,1,2,3\n", "t.csv:2: is not UTF-8"},
      {"time,entity,x,y,z,qx,qy,qz,qw\n0,a,1,2,3,0,0,0,0\n",
       "t.csv:2: (0, 0, 0, 0) is no rotation"},
      {"time,entity,x,y,z,qx,qy,qz\n0,a,1,2,3,0,0,1\n", "t.csv:2: give all of qx"},
  };
  for (const auto& item : cases) {
    EXPECT_THAT(ErrorOf([&] { TraceOf(item.first); }), HasSubstr(item.second));
  }
}

std::vector<LifePoint> Lives(const std::vector<std::pair<double, double>>& times_and_xs) {
  std::string text = kHeader;
  for (const auto& [time, x] : times_and_xs) text += fmt::format("{},a,{},0,0\n", time, x);
  return MarkLives(TraceOf(text).entities[0], Axes::kUnity);
}

TEST(Trace, AGapIsOverBothAQuarterSecondAndFiveMedianSteps) {
  EXPECT_FALSE(Lives({{0, 0}, {0.01, 0}, {0.02, 0}, {0.27, 0}})[2].last);
  EXPECT_TRUE(Lives({{0, 0}, {0.01, 0}, {0.02, 0}, {0.28, 0}})[2].last);
  EXPECT_FALSE(Lives({{0, 0}, {1, 0}, {2, 0}, {7, 0}})[2].last);
  EXPECT_TRUE(Lives({{0, 0}, {1, 0}, {2, 0}, {7.1, 0}})[2].last);
}

TEST(Trace, AJumpIsATeleportButASuddenStartIsNot) {
  EXPECT_TRUE(Lives({{0, 0}, {0.05, 0.5}, {0.1, 40}, {0.15, 40.5}})[2].teleported);
  EXPECT_FALSE(Lives({{0, 0}, {0.05, 0}, {0.1, 40}, {0.15, 80}})[2].teleported);
}

TEST(Trace, AJumpOverMissingRowsIsATeleportButTravelOverThemIsNot) {
  EXPECT_TRUE(Lives({{0, 0}, {0.02, 0.2}, {0.04, 0.4}, {0.24, -12}, {0.26, -12}})[3].teleported);
  EXPECT_FALSE(Lives({{0, 0}, {0.02, 1.2}, {0.04, 2.4}, {0.24, 14.4}, {0.26, 14.4}})[3].teleported);
}

TEST(Trace, AnEntityWithNoRotationFacesItsWayFromItsFirstRow) {
  EXPECT_NEAR(YawOf(Lives({{0, 0}, {0.1, 0}, {0.2, -1}})[0].pose), -90, 1e-9);
}

TEST(Trace, EntitiesOnTheirOwnTimestampsAreInterpolatedAndAbsentInGaps) {
  const Match match = TraceOf(kHeader + "0,a,0,0,0\n0.2,a,2,0,0\n0.4,a,4,0,0\n30,a,9,0,0\n" +
                              "0.03,b,0,0,0\n0.07,b,0,0,1\n0.11,b,0,0,2\n");
  const std::string config = "[[cameras]]\nname = 'm'\ntargets.names = 'a'\nfollow = {}";
  int ticks = 0;
  RenderMatch(match, ReadConfig({"c", config}, {}, {}).config, {}, [&](const TickOutput& tick) {
    const double time = Seconds(tick.time).count();
    ++ticks;
    ASSERT_EQ(tick.Find("program")->target_lost, time > 0.4 && time < 30) << time;
    ASSERT_NEAR(tick.Find("program")->shot.pose.position.x,
                time < 30 ? 10 * std::min(time, 0.4) : 9, 1e-9);
  });
  EXPECT_EQ(ticks, 1801);
}

TEST(Events, NameEntitiesAndWarnOfWhatDoesNotFit) {
  Match match = TraceOf(kClean);
  const auto warnings = ReadEvents({"e.csv",
                                    "Time;Kind;Subject;Object;Importance\n0,1;kill;a;zed;0,9\n"
                                    "0;start;;;\n99;late;;;1\n"},
                                   match);
  ASSERT_EQ(match.events.size(), 2U);
  EXPECT_EQ(match.events[1].subject, match.entities[0].id);
  EXPECT_EQ(match.events[1].importance, 0.9);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("e.csv:2: object \"zed\""),
                                             HasSubstr("1 events lie outside")));
  EXPECT_THAT(ErrorOf([&] { ReadEvents({"e.csv", "time,kind,importance\n0,kill,7\n"}, match); }),
              HasSubstr("e.csv:2: importance is 7"));
}

TEST(PoseTable, ASubjectsNameStaysText) {
  const auto cell = [](std::string_view name) {
    const std::string line = FormatPose({.subject = name});
    return line.substr(line.find(",,0,") + 4);
  };
  EXPECT_EQ(cell("plain"), "plain\n");
  EXPECT_EQ(cell("a,\"b\""), "\"a,\"\"b\"\"\"\n");
  EXPECT_EQ(cell("=1+1"), "'=1+1\n");
}

}  // namespace
}  // namespace camdirector
