#nullable enable
namespace Camdirector {
  // One subscription that a SegmentPlayer serves.
  sealed class SegmentFeed {
    public readonly Proto.Subscribe Request;
    public readonly ulong Sequence;  // of the request
    public SegmentReader Reader;     // a new one after each PlayFrom
    public bool IsAnswered;
    public bool CatchesUp;  // it was added while the others played on

    public SegmentFeed(Proto.Subscribe request, ulong sequence, SegmentReader reader) =>
        (Request, Sequence, Reader) = (request, sequence, reader);

    public TickQueue Ticks => Reader.Ticks;
  }
}
