// As much of Unity's API as the components use, with its names and signatures, and just enough
// behaviour to run them. It is not Unity.
#pragma warning disable CA1710, CA1708, CA1018, CA1822, CA1725  // the shapes are Unity's
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Numerics = System.Numerics;

namespace UnityEngine {
  public struct Vector3 {
    public float x, y, z;
    public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    public float this[int index] => index == 0 ? x : index == 1 ? y : z;
  }

  public struct Quaternion {
    public float x, y, z, w;
    public Quaternion(float x, float y, float z, float w) =>
        (this.x, this.y, this.z, this.w) = (x, y, z, w);
  }

  public struct Bounds {
    public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);
    public Vector3 center { get; set; }
    public Vector3 size { get; set; }
    public Vector3 min => new(center.x - size.x / 2, center.y - size.y / 2, center.z - size.z / 2);
    public Vector3 max => new(center.x + size.x / 2, center.y + size.y / 2, center.z + size.z / 2);
  }

  public struct LayerMask {
    public int value { get; set; }
    public static implicit operator LayerMask(int intVal) => new() { value = intVal };
  }

  public class Object {
    public virtual string name { get; set; } = "";
  }

  public sealed class GameObject : Object {
    internal readonly List<Component> Components = new();

    public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());

    public int layer { get; set; }
    public Transform transform { get; }

    public T AddComponent<T>() where T : Component, new() {
      var component = new T { gameObject = this };
      Components.Add(component);
      StandIn.Components.Add(component);
      StandIn.Call(component, "OnEnable");
      return component;
    }
  }

  public class Component : Object {
    public GameObject gameObject { get; internal set; } = null!;
    public Transform transform => gameObject.transform;
    public override string name { get => gameObject.name; set => gameObject.name = value; }

    public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();

    public T GetComponentInParent<T>() =>
        transform.Ancestry.SelectMany(at => at.gameObject.Components.OfType<T>()).FirstOrDefault();

    public T[] GetComponentsInChildren<T>() => StandIn.Components
        .Where(other => other.transform.Ancestry.Contains(transform)).OfType<T>().ToArray();

    public void GetComponentsInChildren<T>(List<T> results) {
      results.Clear();
      results.AddRange(GetComponentsInChildren<T>());
    }
  }

  // In world space, whatever its parent does.
  public class Transform : Component {
    public Transform? parent { get; set; }
    public Vector3 position { get; set; }
    public Quaternion rotation { get; set; } = new(0, 0, 0, 1);
    public Vector3 localScale { get; set; } = new(1, 1, 1);
    public Vector3 lossyScale => localScale;

    internal IEnumerable<Transform> Ancestry =>
        (parent?.Ancestry ?? Enumerable.Empty<Transform>()).Prepend(this);

    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
        (this.position, this.rotation) = (position, rotation);

    public Vector3 TransformPoint(Vector3 point) {
      static Numerics.Vector3 Of(Vector3 v) => new(v.x, v.y, v.z);
      var turn = new Numerics.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
      var world = Numerics.Vector3.Transform(Of(point) * Of(lossyScale), turn) + Of(position);
      return new(world.X, world.Y, world.Z);
    }
  }

  public class Behaviour : Component {
    bool _enabled = true;

    public bool isActiveAndEnabled => _enabled;

    public bool enabled {
      get => _enabled;
      set {
        if (value != _enabled) StandIn.Call(this, (_enabled = value) ? "OnEnable" : "OnDisable");
      }
    }
  }

  public class MonoBehaviour : Behaviour {}

  public sealed class Camera : Behaviour {
    public enum GateFitMode { None, Vertical, Horizontal, Fill, Overscan }

    public float aspect { get; set; } = 16f / 9;
    public bool orthographic { get; set; }
    public float orthographicSize { get; set; }
    public float fieldOfView { get; set; }
    public float nearClipPlane { get; set; }
    public float farClipPlane { get; set; }
    public bool usePhysicalProperties { get; set; }
    public GateFitMode gateFit { get; set; } = GateFitMode.Horizontal;

    // The vertical field of view that is drawn, with Unity's default sensor of 36 by 24 mm.
    public float GetGateFittedFieldOfView() {
      float ratio = !usePhysicalProperties ? 1 : 36f / 24 / aspect;
      float scale = gateFit switch {
        GateFitMode.Horizontal => ratio,
        GateFitMode.Fill => Math.Min(ratio, 1),
        GateFitMode.Overscan => Math.Max(ratio, 1),
        _ => 1,
      };
      return MathF.Atan(MathF.Tan(fieldOfView * MathF.PI / 360) * scale) * 360 / MathF.PI;
    }
  }

  public class Renderer : Component {
    public bool forceRenderingOff { get; set; }
  }

  public class Collider : Component {
    public bool enabled { get; set; } = true;
    public bool isTrigger { get; set; }
  }

  public class BoxCollider : Collider {
    public Vector3 center { get; set; }
    public Vector3 size { get; set; } = new(1, 1, 1);
  }

  public class SphereCollider : Collider {
    public Vector3 center { get; set; }
    public float radius { get; set; } = 0.5f;
  }

  public class CapsuleCollider : Collider {
    public Vector3 center { get; set; }
    public float radius { get; set; } = 0.5f;
    public float height { get; set; } = 1;
    public int direction { get; set; } = 1;
  }

  public class MeshCollider : Collider {
    public Mesh? sharedMesh { get; set; }
  }

  public class TerrainCollider : Collider {
    public TerrainData? terrainData { get; set; }
  }

  public sealed class Mesh : Object {
    public bool isReadable { get; private set; } = true;
    public Vector3[] vertices { get; set; } = Array.Empty<Vector3>();
    public int[] triangles { get; set; } = Array.Empty<int>();
    public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
  }

  public sealed class TerrainData : Object {
    float[,] _heights = new float[0, 0];

    public int heightmapResolution { get; set; }
    public Vector3 size { get; set; }
    public float[,] GetHeights(int xBase, int yBase, int width, int height) => _heights;
    public void SetHeights(int xBase, int yBase, float[,] heights) => _heights = heights;
  }

  public static class Application {
    public static bool runInBackground { get; set; }
    public static bool isFocused { get; internal set; } = true;
  }

  public static class Time {
    public static double unscaledTimeAsDouble { get; internal set; }
  }

  public static class Debug {
    public static void LogWarning(object message, Object context) => StandIn.Log.Add($"{message}");
    public static void LogError(object message, Object context) => StandIn.Log.Add($"! {message}");
  }

  public sealed class SerializeField : Attribute {}
  public sealed class DisallowMultipleComponent : Attribute {}
  public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) {} }
  public sealed class RequireComponent : Attribute { public RequireComponent(Type required) {} }
  public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) {} }
  public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) {} }
  public sealed class TextAreaAttribute : Attribute { public TextAreaAttribute(int a, int b) {} }

  public sealed class DefaultExecutionOrder : Attribute {
    public DefaultExecutionOrder(int order) => this.order = order;
    public int order { get; }
  }

  // The player loop and the console, for tests.
  public static class StandIn {
    internal static readonly List<Component> Components = new();

    public static List<string> Log { get; } = new();

    public static void LoseFocus() => Application.isFocused = false;

    public static void PlayFrame(double time) {
      if (!Application.isFocused && !Application.runInBackground) return;
      Time.unscaledTimeAsDouble = time;
      Behaviour[] behaviours = Components.OfType<Behaviour>()
          .OrderBy(b => b.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
          .ToArray();
      foreach (string message in new[] { "FixedUpdate", "Update", "LateUpdate" }) {
        foreach (Behaviour behaviour in behaviours.Where(b => b.enabled)) Call(behaviour, message);
      }
    }

    internal static void Call(Component component, string message) => component.GetType()
        .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
        ?.Invoke(component, null);
  }
}

namespace UnityEngine.Events {
  public delegate void UnityAction();

  public class UnityEvent {
    UnityAction? _listeners;

    public void AddListener(UnityAction call) => _listeners += call;
    public void Invoke() => _listeners?.Invoke();
  }
}
