#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // Mouse turns that some of a feed's frames do not show yet.
  sealed class PendingTurns {
    const int MostTurns = 4096;
    const ulong Patience = 120;  // ticks to wait for an echo

    struct Turn {
      public ulong Number;
      public double Yaw, Pitch;  // degrees
      public ulong SentAtTick;
      public ulong? EchoedAtTick;
    }

    readonly List<Turn> _turns = new();

    public void Clear() => _turns.Clear();

    // Numbers rise.
    public void Add(ulong number, double yaw, double pitch, ulong tick) {
      if (!double.IsFinite(yaw + pitch) || _turns.Count >= MostTurns) return;
      _turns.Add(new Turn { Number = number, Yaw = yaw, Pitch = pitch, SentAtTick = tick });
    }

    public void OnFrame(ulong tick, ulong echo, int lag) {
      int kept = 0;
      ulong patience = Patience + (ulong)lag;
      for (int i = 0; i < _turns.Count; ++i) {
        Turn turn = _turns[i];
        // The high half of a number tells this client's input from another operator's.
        if (echo >> 32 == turn.Number >> 32 && echo >= turn.Number) turn.EchoedAtTick ??= tick;
        if ((turn.EchoedAtTick ?? turn.SentAtTick) + patience >= tick) _turns[kept++] = turn;
      }
      _turns.RemoveRange(kept, _turns.Count - kept);
    }

    // Swings a frame's camera about its pivot by the turns that it lacks.
    public void Apply(ref Frame frame, double minPitch, double maxPitch) {
      if (_turns.Count == 0) return;
      ref CameraPose pose = ref frame.Pose;
      Directions world = Geometry.World(pose.Axes), camera = View.DirectionsOf(pose);
      double pitch = Geometry.PitchOf(camera.Forward, world), newPitch = pitch, yaw = 0;
      foreach (Turn turn in _turns) {
        if (turn.EchoedAtTick <= frame.Tick) continue;
        yaw += turn.Yaw;
        if (turn.Pitch != 0) newPitch = Math.Clamp(newPitch + turn.Pitch, minPitch, maxPitch);
      }
      Quat change = Geometry.Turn(world.Up, yaw, pose.Axes) *
                    Geometry.Turn(camera.Right, newPitch - pitch, pose.Axes);
      pose.Rotation = change * pose.Rotation;
      pose.Position = frame.Pivot + change * (pose.Position - frame.Pivot);
    }
  }
}
