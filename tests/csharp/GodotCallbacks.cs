using System;
using Godot;

namespace Camdirector.Tests {
  // Plays the scene of tests/godot/project/callbacks.gd on the stand-in, and prints the same lines.
  static class GodotCallbacks {
    sealed class Probe : Node {
      public bool RequestsReady;
      public Node? Moves;  // it adopts this node in its next physics step

      public override void _Ready() => Console.Error.WriteLine($"callback: ready {Name}");

      public override void _PhysicsProcess(double delta) {
        Console.Error.WriteLine($"callback: physics {Name}");
        Moves?.Reparent(this);
        Moves = null;
      }

      public override void _ExitTree() {
        Console.Error.WriteLine($"callback: exit {Name}");
        if (RequestsReady) RequestReady();
      }
    }

    public static void Print() {
      Node root = StandIn.Tree.Root;
      Probe car = new() { Name = "car" }, driver = new() { Name = "driver" };
      Probe marker = new() { Name = "marker", RequestsReady = true };
      int step = 0;
      StandIn.Tree.PhysicsFrame += () => {
        Console.Error.WriteLine($"callback: step {++step}");
        switch (step) {
          case 1:
            root.AddChild(car);
            root.AddChild(driver);
            driver.AddChild(marker);
            break;
          case 2: car.Moves = driver; break;
          case 4: marker.SetPhysicsProcess(false); break;
          case 5: driver.Reparent(root); break;
          case 6:
            root.RemoveChild(driver);
            root.RemoveChild(car);
            break;
        }
      };
      while (step < 7) StandIn.PlayFrame(1.0 / 60);
    }
  }
}
