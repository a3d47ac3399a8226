#include "formats/pose_table.h"

#include <fmt/format.h>

#include "formats/csv_cell.h"

namespace camdirector {

PoseRow RowOf(Micros time, const Picture& picture, Axes axes, const Vec3& origin) {
  const auto& [position, rotation] = picture.shot.pose;
  const Lens& lens = picture.shot.lens;
  return {
      .time = time,
      .pose = {PositionFromCore(position + origin, axes), CameraRotationFromCore(rotation, axes)},
      .orthographic = lens.orthographic,
      .extent = lens.orthographic ? lens.ortho_size / MetresPerUnit(axes) : lens.fov,
      .cut = picture.cut,
      .subject = picture.subject_info ? picture.subject_info->name : std::string_view()};
}

std::string FormatPose(const PoseRow& row) {
  const Vec3& p = row.pose.position;
  const Quat& q = row.pose.rotation;
  const std::string extent = Fixed(row.extent, 6);
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{:d},{}\n", Fixed(InSeconds(row.time), 6),
                     Fixed(p.x, 6), Fixed(p.y, 6), Fixed(p.z, 6), Fixed(q.x, 9), Fixed(q.y, 9),
                     Fixed(q.z, 9), Fixed(q.w, 9), row.orthographic ? "" : extent,
                     row.orthographic ? extent : "", row.cut, TextCell(row.subject));
}

}  // namespace camdirector
