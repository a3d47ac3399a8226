#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>
  /// An object that cameras can film. A GamePublisher streams it, and a FeedCamera finds it by its
  /// Id to correct the shot. With neither, it does nothing, so one prefab serves every build.
  /// </summary>
  [AddComponentMenu("camdirector/Published Entity"), DisallowMultipleComponent]
  public sealed class PublishedEntity : MonoBehaviour {
    [Tooltip("The same on the server and its clients, for anchors. 0 picks one that is not.")]
    [SerializeField]
    ulong _id;

    [Tooltip("For people, and for a camera's targets. Empty: the GameObject's.")]
    public string Name = "";

    public string[] Tags = Array.Empty<string>();

    [Tooltip("How tall it is, in metres. 0: cameras assume a height.")]
    public float Height;

    [Tooltip("Where its origin lies in its Height: 0 at the feet, 1 at the top."), Range(0, 1)]
    public float OriginShare;

    [Tooltip("Metres from its feet to its eyes. 0: cameras assume a height.")]
    public float EyeHeight;

    [Tooltip("What turns with its view, such as a player's head. None: it looks where it faces.")]
    public Transform? Aim;

    [Tooltip("Metres that a group keeps in frame round it.")]
    public float Radius;

    [Tooltip("Its pull on a group; 0 leaves it out.")]
    public float Weight = 1;

    [Tooltip("For a wall that moves, such as a door: the size of a box centred on it, in metres.")]
    public Vector3 Box;

    [Tooltip("Off: it faces the way it moves, as suits a ball.")]
    public bool SendsRotation = true;

    [Tooltip("On a peer, turn this off for what others own.")]
    public bool Publishes = true;

    internal static readonly Dictionary<ulong, PublishedEntity> Enabled = new();

    // Far above a game's own ids, and apart from those that other peers pick.
    static ulong _lastPicked = (ulong)(Guid.NewGuid().GetHashCode() & 0x3FFFFFFF | 1 << 30) << 32;

    EntityInfo? _info;
    ulong _listedAs;  // 0 while disabled
    bool _teleported;

    /// <summary>Set it to the network id, on the server and on clients.</summary>
    public ulong Id {
      get => _listedAs != 0 ? _listedAs : _id;
      set {
        _id = value;
        if (_listedAs == 0 || _listedAs == value) return;
        OnDisable();
        OnEnable();
      }
    }

    internal EntityInfo Info => _info ??= new EntityInfo {
      Name = Name.Length > 0 ? Name : name, Tags = Tags, Radius = Radius, Weight = Weight,
      Box = Box.ToVec3().Length > 0 ? Box.ToVec3() : null,
      // The server would refuse the whole entity for a share with no height.
      Height = Height > 0 ? Height : null, OriginShare = Height > 0 ? OriginShare : 0,
      EyeHeight = EyeHeight > 0 ? EyeHeight : null,
    };

    /// <summary>The enabled one with an id, if any.</summary>
    public static PublishedEntity? Find(ulong id) =>
        Enabled.TryGetValue(id, out PublishedEntity? entity) ? entity : null;

    /// <summary>
    /// Call it after changing Name, Tags, Height, OriginShare, EyeHeight, Radius, Weight or Box.
    /// </summary>
    public void Describe() => _info = null;

    /// <summary>Call it after a jump, so that cameras cut and do not follow.</summary>
    public void MarkTeleported() => _teleported = true;

    internal EntityTransform TakeTransform() {
      var taken = new EntityTransform(_listedAs, transform.position.ToVec3(),
                                      SendsRotation ? transform.rotation.ToQuat() : null,
                                      _teleported);
      // Not `?.`, which takes an object that Unity has destroyed for one that is there.
      if (Aim != null) taken.Aim = Aim.rotation.ToQuat();
      _teleported = false;
      return taken;
    }

    void OnEnable() {
      bool isTaken = Enabled.ContainsKey(_id);
      if (isTaken) Debug.LogWarning($"camdirector: {name} has another entity's id", this);
      _listedAs = _id == 0 || isTaken ? ++_lastPicked : _id;
      Enabled.Add(_listedAs, this);
      // A pool may bring it back elsewhere before a snapshot has missed it.
      (_info, _teleported) = (null, true);
    }

    void OnDisable() {
      Enabled.Remove(_listedAs);
      _listedAs = 0;
    }
  }
}
