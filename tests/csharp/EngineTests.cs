using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Camdirector.Unity;
using UnityEngine;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  // The Unity components and the Godot example, on stand-ins for the engines and a real server.
  static class EngineTests {
    static readonly Quaternion QuarterTurn = new(0, MathF.Sqrt(0.5f), 0, MathF.Sqrt(0.5f));

    static T New<T>(string name, Component? parent = null) where T : Component, new() {
      var made = new GameObject(name);
      made.transform.parent = parent?.transform;
      return made.AddComponent<T>();
    }

    static (GamePublisher, FeedCamera, Camera) Scene(string server, string rig = "follow = {}") {
      GamePublisher game = New<GamePublisher>("game");
      (game.Server, game.Config) = (server, $"[[cameras]]\nname = 'main'\n{rig}");
      Camera camera = New<Camera>("camera");
      FeedCamera feed = camera.gameObject.AddComponent<FeedCamera>();
      feed.Server = server;
      return (game, feed, camera);
    }

    static void PlayUntil(Func<bool> condition) => Eventually(() => {
      StandIn.PlayFrame(TickClock.Now);
      return condition();
    });

    public static void TheCameraFollowsAMovingObjectByItsAnchorAndCutsAtATeleport(string server) {
      (GamePublisher game, FeedCamera feed, Camera camera) = Scene(server);
      PublishedEntity car = New<PublishedEntity>("car");
      car.Id = 7;
      camera.aspect = 1;
      int cuts = 0, shots = 0;
      double start = TickClock.Now;
      feed.Clock = () => Time.unscaledTimeAsDouble - 0.05;
      feed.OnCut.AddListener(() => ++cuts);
      feed.Placed += shot => {
        if (shot.TargetLost) return;
        Equal((shot.Subject, shot.SubjectName), (7UL, "car"));
        Near(camera.transform.position.ToVec3() - car.transform.position.ToVec3(), new(0, 5, -10),
             1e-3);
        ++shots;
      };
      PlayUntil(() => {
        car.transform.position = new Vector3((float)(TickClock.Now - start), 0, 0);
        return shots > 100;
      });
      Equal(cuts, 1);
      Near(camera.fieldOfView, 91.49, 0.01);
      car.MarkTeleported();
      PlayUntil(() => cuts == 2);
      game.enabled = false;
      PlayUntil(() => feed.Client.Status.State == LinkState.Ended);
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void TheCameraReadsSegmentsInPlaceOfTheServer(string server) {
      (_, FeedCamera feed, _) = Scene(server);
      (feed.Server, feed.Segments) = ("", "http://" + server);
      New<PublishedEntity>("car").Id = 7;
      Frame? shot = null;
      feed.Placed += placed => shot = placed;
      PlayUntil(() => shot?.SubjectName == "car");
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void EntitiesComeChangeAndGoAndEventsNameThem(string server) {
      (_, FeedCamera feed, Camera camera) =
          Scene(server, "group = {}\nlens.orthographic = true");
      feed.Extras = Extras.Entities | Extras.Events;
      var events = new List<GameEvent>();
      string names = "";
      feed.Polled += updates => events.AddRange(updates.Events);
      feed.Placed += shot => names = string.Join(" ", feed.Client.Entities(shot)
          .Select(entity => entity.Info.Name).OrderBy(name => name, StringComparer.Ordinal));
      PublishedEntity ann = New<PublishedEntity>("ann"), bo = New<PublishedEntity>("bo");
      New<PublishedEntity>("remote").Publishes = false;
      ann.Id = bo.Id = 5;
      Has(StandIn.Log.Single(), "ann has another entity's id");
      PlayUntil(() => names == "ann bo");
      That(camera.orthographic && camera.orthographicSize >= 6.5);

      ann.Name = "Ann";
      ann.Describe();
      New<PublishedEvent>("gun", ann).SendAgainst(bo);
      bo.enabled = false;
      PlayUntil(() => names == "Ann" && events.Count > 0);
      Equal((events.Single().Kind, events[0].Subject, events[0].Object), ("kill", ann.Id, 5UL));
      bo.enabled = true;
      feed.Feed = "main";
      PlayUntil(() => names == "Ann bo");
      Equal(StandIn.Log.Count, 1);
    }

    public static void AnEntityGivesItsHeightAndAShareWithoutOneIsLeftOut(string server) {
      (_, FeedCamera feed, _) = Scene(server);
      feed.Extras = Extras.Entities;
      EntityInfo? seen = null;
      feed.Placed += shot => seen = feed.Client.Entities(shot).FirstOrDefault().Info;
      PublishedEntity tank = New<PublishedEntity>("tank");
      tank.OriginShare = 0.5f;
      PlayUntil(() => seen != null);
      Equal((seen!.Height, seen.OriginShare), (null, 0));
      tank.Height = 3;
      tank.Describe();
      PlayUntil(() => seen?.Height != null);
      Equal((seen.Height, seen.OriginShare), (3, 0.5));
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void TheCameraLooksAlongAnAimAndHidesThatEntitysOwnRenderers(string server) {
      (_, FeedCamera feed, Camera camera) =
          Scene(server, "targets.names = ['ann']\nfirst_person = {}");
      PublishedEntity ann = New<PublishedEntity>("ann");
      Renderer head = New<Renderer>("head", ann), culled = New<Renderer>("culled", ann);
      Renderer pet = New<Renderer>("fur", New<PublishedEntity>("pet", ann));
      culled.forceRenderingOff = true;
      (ann.EyeHeight, ann.Aim, head.transform.rotation) = (1.25f, head.transform, QuarterTurn);
      PlayUntil(() => head.forceRenderingOff);
      Near(camera.transform.position.ToVec3(), new(0, 1.25, 0), 1e-3);
      Near(camera.transform.rotation.ToQuat() * new Vec3(0, 0, 1), new(1, 0, 0), 1e-3);
      That(!pet.forceRenderingOff);

      Renderer gun = New<Renderer>("gun", ann);
      PlayUntil(() => gun.forceRenderingOff);
      feed.HidesEntity = false;
      PlayUntil(() => !head.forceRenderingOff);
      feed.HidesEntity = true;
      PlayUntil(() => head.forceRenderingOff);
      feed.enabled = false;
      That(!head.forceRenderingOff && !gun.forceRenderingOff && culled.forceRenderingOff);
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void ALevelSaysWhatItBlocksAndLeavesOutABoxWithNoSize(string server) {
      (_, FeedCamera feed, _) = Scene(server);
      feed.Extras = Extras.Level;
      PublishedLevel map = New<PublishedLevel>("map"), glass = New<PublishedLevel>("glass", map);
      New<BoxCollider>("wall", map);
      New<BoxCollider>("pane", glass).center = new(50, 0, 0);
      glass.Blocks = Blocks.Camera;
      map.KeepIn = new Bounds[] { new(default, new(200, 200, 200)), default };
      PlayUntil(() => feed.Client.Level != null);
      Equal(feed.Client.Level!.Points().Max(point => point.X), 0.5);
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void TheLevelIsTheSolidCollidersThatAreNoEntitys(string server) {
      (_, FeedCamera feed, _) = Scene(server);
      feed.Extras = Extras.Level;
      PublishedLevel level = New<PublishedLevel>("map");
      level.Layers = 1;
      New<BoxCollider>("wall", level);
      New<BoxCollider>("inner", New<PublishedLevel>("room", level));
      New<BoxCollider>("trigger", level).isTrigger = true;
      New<BoxCollider>("off", level).enabled = false;
      New<BoxCollider>("grass", level).gameObject.layer = 3;
      New<BoxCollider>("wheel", New<PublishedEntity>("car", level));
      New<BoxCollider>("elsewhere");
      (New<MeshCollider>("statue", level).sharedMesh = new Mesh()).UploadMeshData(true);
      PlayUntil(() => feed.Client.Level != null);
      Equal(feed.Client.Level!.Points().Length, 2 * 12 * 3);
      Has(StandIn.Log.Single(), "statue is left out: its mesh needs Read/Write");
      level.enabled = false;
      PlayUntil(() => feed.Client.Level?.Points().Length == 12 * 3);
    }

    public static void EachColliderHasItsShapeInWorldSpace() {
      static void Spans<T>(Action<T> shape, Vec3 low, Vec3 high, double area)
          where T : Collider, new() {
        T collider = New<T>("it");
        collider.transform.SetPositionAndRotation(new(100, 0, 0), QuarterTurn);
        collider.transform.localScale = new(1, -2, 3);
        shape(collider);
        var mesh = new ColliderMesh();
        Equal(mesh.Add(collider, terrainCells: 2), null);
        Vec3[] v = mesh.Triangles.Select(corner => mesh.Vertices[corner]).ToArray();
        Near(new(v.Min(p => p.X), v.Min(p => p.Y), v.Min(p => p.Z)), low, 1e-4);
        Near(new(v.Max(p => p.X), v.Max(p => p.Y), v.Max(p => p.Z)), high, 1e-4);
        Near(Enumerable.Range(0, v.Length / 3).Sum(
                 i => Vec3.Cross(v[3 * i + 1] - v[3 * i], v[3 * i + 2] - v[3 * i]).Length / 2),
             area, 0.07 * area);
      }
      Spans<BoxCollider>(box => box.center = new(0, 0, 1),
                         new(101.5, -1, -0.5), new(104.5, 1, 0.5), 22);
      Spans<SphereCollider>(ball => ball.radius = 1, new(97, -3, -3), new(103, 3, 3), 36 * Math.PI);
      Spans<CapsuleCollider>(pill => (pill.direction, pill.height) = (2, 2),
                             new(97, -1, -1), new(103, 1, 1), 12 * Math.PI);
      Spans<MeshCollider>(mesh => mesh.sharedMesh = new Mesh {
        vertices = new Vector3[] { default, new(1, 0, 0), new(0, 1, 0) },
        triangles = new[] { 0, 1, 2 },
      }, new(100, -2, -1), new(100, 0, 0), 1);
      Spans<TerrainCollider>(ground => {
        var heights = new float[5, 5];
        for (int i = 0; i < 25; ++i) heights[i / 5, i % 5] = i % 5 / 4f;  // rises along x
        ground.terrainData = new TerrainData { heightmapResolution = 5, size = new(4, 3, 40) };
        ground.terrainData.SetHeights(0, 0, heights);
      }, new(100, 0, 0), new(104, 3, 40), 200);
    }

    public static void APhysicalCameraDrawsThePosesFieldOfView(string server) {
      (_, FeedCamera feed, Camera camera) = Scene(server, "follow = {}\nlens.fov = 60");
      New<PublishedEntity>("car");
      (camera.usePhysicalProperties, camera.fieldOfView) = (true, 60);
      Near(camera.GetGateFittedFieldOfView(), 52, 0.1);
      bool isPlaced = false;
      feed.Placed += _ => isPlaced = true;
      PlayUntil(() => isPlaced);
      Near(camera.GetGateFittedFieldOfView(), 60, 1e-3);
    }

    public static void TheGameGoesOnWhileAnotherWindowHasTheFocus(string server) {
      (_, FeedCamera feed, _) = Scene(server);
      New<PublishedEntity>("car");
      double shown = 0;
      feed.Placed += shot => shown = shot.Time.Seconds;
      StandIn.PlayFrame(TickClock.Now);
      StandIn.LoseFocus();
      double lostAt = TickClock.Now;
      PlayUntil(() => shown > lostAt + 0.2);
    }

    public static void AGameCanKeepItsOwnSettingForTheBackground(string server) {
      (GamePublisher game, FeedCamera feed, _) = Scene(server);
      game.RunsInBackground = feed.RunsInBackground = false;
      PlayUntil(() => feed.Client.Status.State == LinkState.Connected);
      That(!Application.runInBackground);
    }

    public static void GameDataArrivesWholeAndEachMapsLabelComesBeforeItsData(string server) {
      (GamePublisher game, FeedCamera feed, _) = Scene(server);
      (game.EpochLabel, feed.Extras) = ("dunes", Extras.GameData);
      int sent = 0;
      void Send() => game.SendGameData(Encoding.UTF8.GetBytes($"{game.EpochLabel} {sent++}"),
                                       game.KeyIsDue);
      game.Publishing += Send;
      var labels = new List<string>();
      var due = new List<AiredGameData>();
      feed.EpochLabelChanged += labels.Add;
      feed.GameDataDue += data => {
        Equal(Encoding.UTF8.GetString(data.Data), $"{feed.EpochLabel} {due.Count}");
        due.Add(data);
      };
      // The spectator is subscribed before the game starts, so it misses nothing.
      game.enabled = false;
      StandIn.PlayFrame(TickClock.Now);
      feed.Client.Flushed();
      game.enabled = true;
      PlayUntil(() => due.Count(data => data.Key) >= 2);
      AiredGameData[] keys = due.Where(data => data.Key).ToArray();
      That(keys[1].Time.Seconds - keys[0].Time.Seconds > 0.999);
      Send();  // No frame shows its time, so it airs with the next epoch's first.
      game.StartEpoch("docks");
      PlayUntil(() => due[^1].Epoch == 2);
      That(due.First(data => data.Epoch == 2) is { Key: true, Restart: true });
      Equal(string.Join(" ", labels), "dunes docks");
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void GameDataHasItsSnapshotsTimeThoughTheClockRunsOn(string server) {
      (GamePublisher game, FeedCamera feed, _) = Scene(server);
      (game.Moment, feed.Extras) = (PublishMoment.Manual, Extras.GameData);
      double now = 0;
      game.Clock = () => now;
      game.Publishing += () => {
        byte[] snapshotTime = BitConverter.GetBytes(now);
        now += 0.001;
        game.SendGameData(snapshotTime, key: true);
      };
      AiredGameData? due = null;
      feed.GameDataDue += data => due = data;
      PlayUntil(() => {
        now = TickClock.Now;
        game.Publish();
        return due != null;
      });
      Equal(due!.Value.Time, GameTime.FromSeconds(BitConverter.ToDouble(due.Value.Data)));
    }

    public static void AnEpochStartsAtOnceThoughItsClockIsALittleBehind(string server) {
      (GamePublisher game, FeedCamera feed, _) = Scene(server);
      game.StartEpoch("dunes");
      PlayUntil(() => feed.EpochLabel == "dunes");
      int snapshots = 0;
      game.Publishing += () => ++snapshots;
      game.Clock = () => Time.unscaledTimeAsDouble - 0.5;
      game.StartEpoch("docks");
      StandIn.PlayFrame(Time.unscaledTimeAsDouble);
      Equal(snapshots, 1);
      PlayUntil(() => feed.EpochLabel == "docks");
      Equal(string.Join("\n", StandIn.Log), "");
    }

    public static void APublisherThatAHandlerDisablesDoesNotConnectAgain(string server) {
      (GamePublisher game, FeedCamera feed, _) = Scene(server);
      int connects = 0;
      game.Token = () => {
        ++connects;
        return "";
      };
      game.StartEpoch("dunes");
      PlayUntil(() => feed.EpochLabel == "dunes");
      game.Publishing += () => {
        game.enabled = false;
        game.SendGameData(new byte[1], key: true);
        game.StartEpoch("lobby");
      };
      PlayUntil(() => feed.Client.Status.State == LinkState.Ended);
      Equal(connects, 1);
    }

    public static void ARefusalIsLoggedOnce(string server) {
      (GamePublisher game, _, _) = Scene(server, "folow = {}");
      PlayUntil(() => game.Client.Status.State == LinkState.Failed);
      New<PublishedEntity>("late");
      int frames = 0;
      PlayUntil(() => ++frames > 50);
      Has(StandIn.Log.Single(), "did you mean \"follow\"");
    }

    public static void TheGodotExamplesCameraLooksAtItsBody(string server) {
      var body = new Example.PublishedBody {
        Server = server,
        GlobalTransform = new(new(new(0, 0, 0, 1)), new(50, 0, -70)),
      };
      var camera = new Example.ProgramCamera { Server = server };
      body._Ready();
      camera._Ready();
      double last = TickClock.Now;
      Eventually(() => {
        body._PhysicsProcess(-last + (last = TickClock.Now));
        camera._Process(0);
        return camera.Fov + camera.Size > 0;
      });
      Godot.Quaternion q = camera.GlobalTransform.Basis.GetRotationQuaternion();
      Godot.Vector3 p = camera.GlobalTransform.Origin;
      Vec3 toBody = new(50 - p.X, -p.Y, -70 - p.Z);
      Near(new Quat(q.X, q.Y, q.Z, q.W) * new Vec3(0, 0, -1), toBody * (1 / toBody.Length), 1e-3);
    }
  }
}
