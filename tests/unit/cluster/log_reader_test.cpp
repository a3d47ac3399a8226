#include "cluster/log_reader.h"

#include <gmock/gmock.h>

namespace camdirector {
namespace {

using ::testing::ElementsAre;

class Stream {
 public:
  /// A chapter's pieces, of 8 bytes each; with no text, a fence's.
  static std::vector<node::Piece> Pieces(uint64_t term, uint64_t serial, const std::string& text,
                                         uint64_t identity = 1) {
    node::Envelope envelope;
    if (!text.empty()) envelope.set_identity(identity);
    envelope.set_body(text);
    std::vector<node::Piece> pieces;
    SplitIntoPieces(envelope.SerializeAsString(), term, serial, 8, [&](const std::string& bytes) {
      pieces.emplace_back().ParseFromString(bytes);
    });
    return pieces;
  }

  void Add(const std::vector<node::Piece>& pieces) {
    for (const node::Piece& piece : pieces) reader.Add({piece, ++sequence_, time});
  }

  std::vector<std::string> Chapters() {
    std::vector<std::string> texts;
    for (const LogReader::Found& found : reader.chapters()) texts.push_back(found.chapter);
    return texts;
  }

  LogReader reader{Seconds(3)};
  std::chrono::seconds time{100};

 private:
  uint64_t sequence_ = 0;
};

TEST(LogReader, DropsWhatAnOwnerWritesAfterAnotherHasTakenOver) {
  Stream stream;
  stream.Add(Stream::Pieces(5, 2, "old"));
  stream.Add(Stream::Pieces(9, kFenceSerial, ""));
  stream.Add(Stream::Pieces(5, 3, "too late"));
  EXPECT_EQ(stream.reader.generation(), 1U);
  stream.Add(Stream::Pieces(9, 2, "new"));
  EXPECT_THAT(stream.Chapters(), ElementsAre("old", "new"));
}

TEST(LogReader, TakesEachChapterOnceHoweverItsPiecesWereSentAgain) {
  Stream stream;
  const auto pieces = Stream::Pieces(5, 2, "a chapter in three");
  ASSERT_EQ(pieces.size(), 3U);
  stream.Add({pieces[0], pieces[0], pieces[1], pieces[0], pieces[2], pieces[2]});
  stream.Add(Stream::Pieces(5, 3, "next"));
  stream.Add(pieces);
  EXPECT_THAT(stream.Chapters(), ElementsAre("a chapter in three", "next"));
  EXPECT_EQ(stream.reader.chapters().front().sequence, 1U);
}

TEST(LogReader, LeavesOutAChapterThatItsOwnerDidNotFinish) {
  Stream stream;
  stream.Add({Stream::Pieces(5, 2, "cut short by a crash").front()});
  stream.Add(Stream::Pieces(9, 2, "new"));
  EXPECT_THAT(stream.Chapters(), ElementsAre("new"));
}

TEST(LogReader, AcceptsALowerTermOnlyAfterALeaseOfSilence) {
  Stream stream;
  stream.Add(Stream::Pieces(900, 2, "old"));
  stream.Add(Stream::Pieces(1, kFenceSerial, ""));
  EXPECT_EQ(stream.reader.term(), 900U);
  stream.time += std::chrono::seconds(4);
  stream.Add(Stream::Pieces(2, kFenceSerial, ""));
  EXPECT_EQ(stream.reader.term(), 2U);
  EXPECT_THAT(stream.Chapters(), ElementsAre("old"));
}

TEST(LogReader, ForgetsAnEarlierSessionOfTheSameName) {
  Stream stream;
  stream.Add(Stream::Pieces(5, 7, "leftover", 1));
  stream.Add(Stream::Pieces(9, 2, "opening", 2));
  EXPECT_THAT(stream.Chapters(), ElementsAre("opening"));
}

}  // namespace
}  // namespace camdirector
