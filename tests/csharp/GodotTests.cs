using System;
using System.Collections.Generic;
using System.Linq;
using Example;
using Godot;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  // The Godot examples in a changing scene tree, on the stand-in for Godot and a real server.
  static class GodotTests {
    // A game's own node, which its script moves along z at 1 m/s.
    sealed class Walker : Node3D {
      public PublishedBody Published = null!;

      public override void _PhysicsProcess(double delta) => Published.GlobalTransform =
          At(Published.GlobalTransform.Origin.X, (float)_seconds);
    }

    // A spectator of the examples' session.
    sealed class Watcher : IDisposable {
      readonly Spectator _client;

      public Watcher(string server) {
        _client = new Spectator(new() { Server = server, Session = "game", Axes = Axes.Godot });
        _client.Subscribe("program", Extras.Entities);
      }

      public List<Entity> Entities { get; private set; } = new();
      public double Seconds { get; private set; }

      // Each entity's x, which tells the tests' bodies apart.
      public string Places => string.Join(" ", Entities
          .Select(entity => (int)Math.Round(entity.Position.X)).OrderBy(x => x));

      public void Dispose() => _client.Dispose();

      public void PlayUntil(Func<bool> condition) => Eventually(() => {
        PlayFrame();
        _client.Poll();
        if (_client.SampleNow("program") is not {} shot) return false;
        (Entities, Seconds) = (_client.Entities(shot).ToList(), shot.Time.Seconds);
        return condition();
      }, () => $"there are bodies at \"{Places}\"; Godot logged {StandIn.Errors.FirstOrDefault()}");

      // Checks every sample until the feed shows half a second past the game's present.
      public void PlayOn(Action check) {
        double end = _seconds + 0.5;
        PlayUntil(() => {
          check();
          return Seconds > end;
        });
      }
    }

    static readonly double Start = TickClock.Now;
    static double _seconds;  // the sum of the physics steps

    static Node Root => StandIn.Tree.Root;

    static Transform3D At(float x, float z = 0) => new(new(new(0, 0, 0, 1)), new(x, 0, z));

    static void PlayFrame() {
      while (_seconds < TickClock.Now - Start) {
        _seconds += 1.0 / 60;
        StandIn.PlayFrame(1.0 / 60);
      }
    }

    static Walker Add(string server, string name, float x) {
      var walker = new Walker {
        Name = name, Published = new() { Server = server, GlobalTransform = At(x) },
      };
      walker.AddChild(walker.Published);
      Root.AddChild(walker);
      return walker;
    }

    public static void BodiesComeAndGoDuringPlay(string server) {
      using var watcher = new Watcher(server);
      Walker ann = Add(server, "ann", 1), bo = Add(server, "bo", 2);
      watcher.PlayUntil(() => watcher.Places == "1 2");
      Walker cy = Add(server, "cy", 3);
      watcher.PlayUntil(() => watcher.Places == "1 2 3");
      Equal(string.Join(" ", watcher.Entities.OrderBy(e => e.Id).Select(e => e.Info.Name)),
            "ann bo cy");
      Root.RemoveChild(ann);
      watcher.PlayUntil(() => watcher.Places == "2 3");
      Root.RemoveChild(bo);
      Root.RemoveChild(cy);
      watcher.PlayUntil(() => watcher.Places.Length == 0);
      Root.AddChild(bo);
      watcher.PlayUntil(() => watcher.Places == "2");
      Equal(string.Join("\n", StandIn.Errors), "");
    }

    public static void ABodyGivesItsEyeHeightAndItsAim(string server) {
      using var watcher = new Watcher(server);
      PublishedBody ann = Add(server, "ann", 1).Published;
      Equal((ann.Describe().EyeHeight, ann.TransformAs(1).Aim.HasValue), (null, false));
      ann.EyeHeight = 1.5f;
      ann.Aim = new Node3D { GlobalTransform = new(new(new(0, 1, 0, 0)), default) };
      Equal(ann.TransformAs(1).Aim?.Y, 1);
      watcher.PlayUntil(() => watcher.Places == "1");
      Equal(watcher.Entities[0].Info.EyeHeight, 1.5);
    }

    public static void ABodyGivesItsHeightAndAShareWithoutOneIsLeftOut(string server) {
      using var watcher = new Watcher(server);
      PublishedBody tank = Add(server, "tank", 1).Published, ann = Add(server, "ann", 2).Published;
      (tank.Height, tank.OriginShare, ann.OriginShare) = (3, 0.5f, 0.5f);
      watcher.PlayUntil(() => watcher.Places == "1 2");
      var seen = watcher.Entities.ToDictionary(e => e.Info.Name, e => e.Info);
      Equal((seen["tank"].Height, seen["tank"].OriginShare), (3, 0.5));
      Equal((seen["ann"].Height, seen["ann"].OriginShare), (null, 0));
    }

    public static void EveryBodyIsWhereItWasAtTheTimeShown(string server) {
      using var watcher = new Watcher(server);
      Walker[] walkers = { Add(server, "ann", 1), Add(server, "bo", 2), Add(server, "cy", 3) };
      void AllAreInStep() {
        Equal(watcher.Entities.Count, 3);
        foreach (Entity entity in watcher.Entities) Near(entity.Position.Z, watcher.Seconds, 1e-3);
      }
      watcher.PlayUntil(() => watcher.Places == "1 2 3");
      watcher.PlayOn(AllAreInStep);
      walkers[0].Published.SetPhysicsProcess(false);
      watcher.PlayOn(AllAreInStep);
      walkers[0].Published.SetPhysicsProcess(true);
      watcher.PlayOn(AllAreInStep);
    }

    public static void AReparentedBodyKeepsItsEntityWithoutAGap(string server) {
      using var watcher = new Watcher(server);
      Walker ann = Add(server, "ann", 1);
      watcher.PlayUntil(() => watcher.Places == "1");
      ulong id = watcher.Entities[0].Id;
      var car = new Node3D();
      Root.AddChild(car);
      foreach (Node parent in new[] { car, Root }) {
        ann.Reparent(parent);
        watcher.PlayOn(() => Equal(watcher.Entities.Single().Id, id));
      }
      Near(watcher.Entities[0].Position.Z, watcher.Seconds, 1e-3);
      Equal(string.Join("\n", StandIn.Errors), "");
    }

    public static void TheCameraReadsSegmentsInPlaceOfTheServer(string server) {
      var camera = new ProgramCamera { Server = "", Segments = "http://" + server };
      Root.AddChild(camera);
      Add(server, "ann", 1);
      Eventually(() => {
        PlayFrame();
        return camera.Fov + camera.Size > 0;
      });
    }

    public static void AReparentedCameraGoesOnFollowing(string server) {
      var camera = new ProgramCamera { Server = server };
      Root.AddChild(camera);
      Walker ann = Add(server, "ann", 1);
      Eventually(() => {
        PlayFrame();
        return camera.Fov + camera.Size > 0;
      });
      camera.Reparent(ann);
      ann.Published.GlobalTransform = At(1000);
      Eventually(() => {
        PlayFrame();
        return camera.GlobalTransform.Origin.X > 500;
      });
    }
  }
}
