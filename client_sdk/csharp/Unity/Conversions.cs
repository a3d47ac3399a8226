#nullable enable
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>Between Unity's types and the SDK's, on a connection in Axes.Unity.</summary>
  public static class Conversions {
    public static Vec3 ToVec3(this Vector3 v) => new(v.x, v.y, v.z);
    public static Quat ToQuat(this Quaternion q) => new(q.x, q.y, q.z, q.w);
    public static Vector3 ToUnity(this Vec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

    public static Quaternion ToUnity(this Quat q) =>
        new((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

    /// <summary>Places a camera and sets its lens, widened if its aspect needs that.</summary>
    public static void ApplyTo(this CameraPose pose, Camera camera) {
      Lens lens = View.FitToAspect(pose, camera.aspect).Lens;
      camera.transform.SetPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());
      // Under another gate fit, the field of view that is drawn depends on the sensor's shape.
      if (camera.usePhysicalProperties) camera.gateFit = Camera.GateFitMode.Vertical;
      camera.orthographic = lens.Orthographic;
      if (lens.Orthographic) camera.orthographicSize = (float)lens.OrthoSize;
      else camera.fieldOfView = (float)lens.Fov;
      camera.nearClipPlane = (float)lens.NearClip;
      camera.farClipPlane = (float)lens.FarClip;
    }
  }
}
