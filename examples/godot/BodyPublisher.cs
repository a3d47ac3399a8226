// For Godot 4 .NET: the connection that all PublishedBody nodes share. It is not a node.
#nullable enable
using System.Collections.Generic;
using Camdirector;
using Godot;

namespace Example {
  // Sends one snapshot of all bodies on each physics step. The first body makes it, and it lasts
  // until the game quits, so the session and its clock go on while there is no body.
  sealed class BodyPublisher {
    static readonly Dictionary<string, BodyPublisher> ByServer = new();

    readonly Publisher _game;
    readonly HashSet<PublishedBody> _inTree = new();
    readonly HashSet<PublishedBody> _yetToMove = new();  // in this physics step
    readonly Dictionary<PublishedBody, ulong> _ids = new();  // of the bodies in the last snapshot
    readonly List<PublishedBody> _gone = new();
    readonly List<EntityTransform> _transforms = new();
    ulong _lastId;
    double _seconds;
    bool _stepIsPublished = true;

    BodyPublisher(Publisher game, SceneTree tree) {
      _game = game;
      tree.PhysicsFrame += () => StartStep(tree.Root.GetPhysicsProcessDeltaTime());
    }

    public static BodyPublisher For(string server, SceneTree tree) {
      if (ByServer.TryGetValue(server, out BodyPublisher? shared)) return shared;
      var game = new Publisher(new Options { Server = server, Session = "game", Axes = Axes.Godot },
                               new PublisherOptions { Name = "my-game" });
      return ByServer[server] = new BodyPublisher(game, tree);
    }

    public void Add(PublishedBody body) {
      _inTree.Add(body);
      _yetToMove.Add(body);
    }

    // The body is despawned only if the next snapshot misses it, so reparenting keeps its entity.
    public void Remove(PublishedBody body) {
      _inTree.Remove(body);
      _yetToMove.Remove(body);
    }

    // Godot processes a node after its parent, so by the last call of a step every body has moved.
    public void NoteMoved(PublishedBody body, double delta) {
      _yetToMove.Remove(body);
      if (_yetToMove.Count == 0) Publish(delta);
    }

    // A step in which a body was paused, or which had no body, is published as the next one starts.
    void StartStep(double delta) {
      if (!_stepIsPublished) Publish(delta);
      _stepIsPublished = false;
      foreach (PublishedBody body in _inTree) _yetToMove.Add(body);
    }

    void Publish(double delta) {
      _stepIsPublished = true;
      DespawnTheGone();
      _transforms.Clear();
      foreach (PublishedBody body in _inTree) {
        if (_ids.TryAdd(body, _lastId + 1)) _game.Spawn(++_lastId, body.Describe());
        _transforms.Add(body.TransformAs(_ids[body]));
      }
      _game.Snapshot(GameTime.FromSeconds(_seconds += delta), _transforms);
      foreach (Reply reply in _game.Poll()) {
        if (reply.Kind != ReplyKind.Done) GD.PushError(reply.Message);
      }
    }

    void DespawnTheGone() {
      _gone.Clear();
      foreach (PublishedBody body in _ids.Keys) {
        if (!_inTree.Contains(body)) _gone.Add(body);
      }
      foreach (PublishedBody body in _gone) {
        _game.Despawn(_ids[body]);
        _ids.Remove(body);
      }
    }
  }
}
