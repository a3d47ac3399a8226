#nullable enable
using System.Collections.Generic;
using System.IO;

namespace Camdirector {
  // Restores the messages of a pack, which is a segment or a batch of the stream. "Packs" in
  // docs/protocol.md has the format.
  sealed class PackReader {
    enum TableKind { Frames, EntityFrames, Entity, Aim }

    const double CameraRotationStep = 0.00001, EntityRotationStep = 0.00004;
    const double FovStep = 0.0001;  // degrees

    readonly Proto.Pack _pack;
    readonly Dictionary<(string Feed, TableKind Kind, ulong Id), PackTable> _tablesByKey = new();
    readonly List<PackTable> _tables = new();  // in the order of their first rows
    readonly Queue<PackTable> _rows = new();   // the table of each, in the order of the messages
    readonly Dictionary<string, Proto.EntityFrame> _lastEntityFrames = new();  // by feed
    int _entityFrames;
    long _expectedNumbers;

    PackReader(Proto.Pack pack) => _pack = pack;

    // Throws InvalidDataException, with what is wrong with the bytes.
    public static Proto.Pack Unpack(byte[] zipped) {
      byte[] bytes = GzipMember.Unzip(zipped);
      var pack = new Proto.Pack();
      if (!WireReader.TryRead(bytes, pack)) throw Damaged("it is not a Pack in Protobuf");
      if (pack.Millimetre is not (> 0 and <= 1)) {
        throw Damaged("its millimetre is not above 0 and at most 1");
      }
      new PackReader(pack).Restore();
      return pack;
    }

    static InvalidDataException Damaged(string cause) => new(cause);
    static InvalidDataException NumbersDoNotFit() => Damaged("its numbers do not fit its messages");
    static Proto.Vec3 WirePoint(Vec3 p) => new() { X = p.X, Y = p.Y, Z = p.Z };

    static void Append(List<float> list, Quat q) {
      list.Add((float)q.X);
      list.Add((float)q.Y);
      list.Add((float)q.Z);
      list.Add((float)q.W);
    }

    static void Replace<T>(List<T> list, List<T> with) {
      list.Clear();
      list.AddRange(with);
    }

    void Restore() {
      foreach (Proto.ServerMessage message in _pack.Messages) {
        if (message.Body is Proto.Frame frame) CountRow(frame.Feed, TableKind.Frames);
        if (message.Body is Proto.EntityFrame entities) CountRows(entities);
      }
      if (_expectedNumbers != _pack.Numbers.Count) throw NumbersDoNotFit();
      int at = 0;
      foreach (PackTable table in _tables) at = table.Decode(at);
      foreach (Proto.ServerMessage message in _pack.Messages) {
        if (message.Body is Proto.Frame frame) Fill(frame);
        if (message.Body is Proto.EntityFrame entities) Fill(entities);
      }
    }

    void CountRows(Proto.EntityFrame frame) {
      RestoreIds(frame);
      CountRow(frame.Feed, TableKind.EntityFrames);
      foreach (ulong id in frame.Ids) CountRow(frame.Feed, TableKind.Entity, id);
      foreach (ulong id in frame.Aimed) CountRow(frame.Feed, TableKind.Aim, id);
    }

    void RestoreIds(Proto.EntityFrame frame) {
      if (_entityFrames == _pack.SameEntities.Count) throw Damaged("same_entities is too short");
      if (_pack.SameEntities[_entityFrames++]) {
        if (!_lastEntityFrames.TryGetValue(frame.Feed, out Proto.EntityFrame? last)) {
          throw Damaged("its first entity frame lists no entities");
        }
        Replace(frame.Ids, last.Ids);
        Replace(frame.Stretches, last.Stretches);
        Replace(frame.Aimed, last.Aimed);
      }
      if (frame.Stretches.Count != frame.Ids.Count) {
        throw Damaged("an entity frame has not one stretch for each id");
      }
      _lastEntityFrames[frame.Feed] = frame;
    }

    void CountRow(string feed, TableKind kind, ulong id = 0) {
      int columns = kind switch {
        TableKind.Frames => 18, TableKind.EntityFrames => 2, TableKind.Entity => 6, _ => 3,
      };
      // This is tested at each row, so that a small file cannot ask for a great many.
      _expectedNumbers += columns;
      if (_expectedNumbers > _pack.Numbers.Count) throw NumbersDoNotFit();
      if (!_tablesByKey.TryGetValue((feed, kind, id), out PackTable? table)) {
        _tables.Add(_tablesByKey[(feed, kind, id)] = table = new(_pack.Numbers, columns));
      }
      table.CountRow();
      _rows.Enqueue(table);
    }

    void Fill(Proto.Frame frame) {
      PackTable row = _rows.Dequeue();
      double millimetre = _pack.Millimetre;
      (frame.Tick, frame.TimeUs) = (unchecked((ulong)row.Integer()), row.Integer());
      long replayTime = row.Integer();
      frame.Position = WirePoint(row.Point(millimetre / 10));
      Quat q = row.Rotation(CameraRotationStep);
      frame.Rotation = new Proto.Quat { X = q.X, Y = q.Y, Z = q.Z, W = q.W };
      (double fov, double orthoSize) = (row.Number(FovStep), row.Number(millimetre / 10));
      frame.FocusDistance = row.Number(millimetre);
      frame.Pivot = WirePoint(row.Point(millimetre));
      Vec3 anchor = row.Point(millimetre);

      if (frame.Replay != null) frame.Replay.TimeUs = replayTime;
      if (frame.Fov != null) frame.Fov = fov;
      if (frame.OrthoSize != null) frame.OrthoSize = orthoSize;
      if (frame.Anchor != null) frame.Anchor.Position = WirePoint(anchor);
    }

    void Fill(Proto.EntityFrame frame) {
      PackTable row = _rows.Dequeue();
      (frame.Tick, frame.TimeUs) = (unchecked((ulong)row.Integer()), row.Integer());
      frame.Positions = new(3 * frame.Ids.Count);
      frame.Rotations = new(4 * frame.Ids.Count);
      frame.Aims.Clear();
      for (int i = 0; i < frame.Ids.Count; ++i) {
        row = _rows.Dequeue();
        for (int axis = 0; axis < 3; ++axis) frame.Positions.Add(row.Number(_pack.Millimetre));
        Append(frame.Rotations, row.Rotation(EntityRotationStep));
      }
      for (int i = 0; i < frame.Aimed.Count; ++i) {
        Append(frame.Aims, _rows.Dequeue().Rotation(EntityRotationStep));
      }
    }
  }
}
