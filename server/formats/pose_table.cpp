#include "formats/pose_table.h"

#include <csv.h>
#include <fmt/format.h>

#include <cmath>

namespace camdirector {
namespace {

std::string Fixed(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (text.find_first_not_of("-0.") == std::string::npos && text.starts_with('-')) text.erase(0, 1);
  return text;
}

std::string TextCell(std::string_view text) {
  // A spreadsheet would run a cell that starts like a formula.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  cell += text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

PoseRow RowOf(Micros time, const Picture& picture, Axes axes) {
  const auto& [position, rotation] = picture.shot.pose;
  const Lens& lens = picture.shot.lens;
  return {.time = time,
          .pose = {PositionFromCore(position, axes), CameraRotationFromCore(rotation, axes)},
          .orthographic = lens.orthographic,
          .extent = lens.orthographic ? lens.ortho_size / MetresPerUnit(axes) : lens.fov,
          .cut = picture.cut,
          .subject = picture.subject_info ? picture.subject_info->name : std::string_view()};
}

std::string FormatPose(const PoseRow& row) {
  const Vec3& p = row.pose.position;
  const Quat& q = row.pose.rotation;
  const std::string extent = Fixed(row.extent, 6);
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{:d},{}\n", Fixed(Seconds(row.time).count(), 6),
                     Fixed(p.x, 6), Fixed(p.y, 6), Fixed(p.z, 6), Fixed(q.x, 9), Fixed(q.y, 9),
                     Fixed(q.z, 9), Fixed(q.w, 9), row.orthographic ? "" : extent,
                     row.orthographic ? extent : "", row.cut, TextCell(row.subject));
}

}  // namespace camdirector
