#include "cli/footage.h"
#include "cli/terminal.h"
#include "formats/gltf_export.h"
#include "formats/pose_table.h"

namespace camdirector {

int Render(const RenderFlags& flags) {
  Footage footage(flags.match, flags.inputs);
  const Axes axes = footage.axes();
  std::optional<GltfExport> gltf;
  if (flags.format == "gltf")
    gltf.emplace(flags.feed, GltfFrame(axes, footage.loaded().config.gltf_placement()));
  const bool shows_progress = gltf || !OutputIsTerminal();
  size_t rows = 0;
  size_t out_of_frame = 0;
  Micros first_out_of_frame{0};
  {
    Progress progress("rendering");
    footage.Film(flags.feed, gltf.has_value(), [&](const TickOutput& tick, bool cut) {
      const Picture& picture = *tick.Find(flags.feed);
      if (gltf) {
        gltf->Add(tick, cut);
      } else {
        PoseRow row = RowOf(tick.time, picture, axes, tick.origin.offset);
        row.cut = cut;
        if (rows++ == 0) Print(kPoseHeader);
        Print(FormatPose(row));
      }
      if (picture.out_of_frame && out_of_frame++ == 0) first_out_of_frame = tick.time;
      if (shows_progress) progress.Show(footage.ProgressAt(tick.time));
    });
  }
  if (gltf) Print(gltf->Finish());
  FlushOutput();
  if (gltf && gltf->has_two_cameras())
    Warn("the feed has perspective and orthographic shots, so the file has a camera of each kind");
  if (out_of_frame > 0) {
    Warn(fmt::format("a target is out of frame on {} ticks, first at {:.2f} s", out_of_frame,
                     InSeconds(first_out_of_frame)));
  }
  return 0;
}

}  // namespace camdirector
