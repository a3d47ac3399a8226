#include "host/senders/group_work.h"

#include "session/camera_spec.h"
#include "session/config.h"
#include "session/config_edits.h"
#include "session/patch.h"

namespace camdirector {
namespace {

/// One second of foresight costs a group at least as much as this many more ticks a second.
constexpr double kTicksForForesight = 100;
constexpr double kLongestForesight = 6;  // s

/// The work of one camera, in members framed a second.
double WorkOf(const v1::CameraConfig& camera, const Session& session) {
  if (!camera.has_group() || camera.has_slots()) return 0;
  const TargetFilter targets = FilterOf(camera.targets());
  const auto members =
      std::ranges::count_if(session.intake().entities().members(), [&](const auto& item) {
        return item.second.info->weight > 0 && targets.Rank(item.first, *item.second.info);
      });
  const double foresight = camera.framing().foresight();
  const double planned = foresight > 0 ? std::clamp(foresight, 1.0, kLongestForesight) : 0;
  return static_cast<double>(members) *
         (session.config()->tick_rate() + kTicksForForesight * planned);
}

double WorkOf(const v1::SessionConfig& config, const Session& session) {
  double work = 0;
  for (const v1::CameraConfig& camera : config.cameras()) work += WorkOf(camera, session);
  return work;
}

/// Its world positions may be in other axes, which makes no odds to its work.
v1::CameraConfig CameraAfter(const v1::ClientMessage& command, const v1::SessionConfig& config) {
  if (command.has_put_camera()) return command.put_camera().camera();
  v1::PatchCamera patch = command.patch_camera();
  patch.clear_before();
  return Patched(config.cameras(IndexOfCamera(config, patch.camera())), patch, config.axes(),
                 config.axes());
}

}  // namespace

void CheckGroupWork(const v1::ClientMessage& command, const Session& session,
                    const Limits& limits) {
  if (!command.has_set_config() && !command.has_patch_camera() &&
      !command.put_camera().camera().has_group())
    return;
  const v1::SessionConfig config = session.cameras().ConfigInForce();
  double more = 0;
  if (command.has_set_config()) {
    more = WorkOf(command.set_config().config(), session) - WorkOf(config, session);
  } else {
    const v1::CameraConfig camera = CompleteCamera(CameraAfter(command, config), limits);
    const v1::CameraConfig* replaced = FindCamera(config, camera.name());
    more = WorkOf(camera, session) - (replaced != nullptr ? WorkOf(*replaced, session) : 0);
  }
  if (more <= 0) return;
  // A session that is unpaced, or plays fast, was never promised real time.
  const double speed = std::min(session.timeline().newest().speed, 1.0);
  const double millions = (WorkOf(config, session) + more) * speed / 1e6;
  if (millions <= static_cast<double>(limits.group_work)) return;
  throw Refusal(v1::CODE_LIMIT,
                "with these {} entities the groups would frame {:.0f} million members a second, "
                "too many for real time and more than the {} allowed; use fewer groups, narrower "
                "targets or less foresight, or raise {}",
                session.intake().entities().members().size(), std::ceil(millions),
                limits.group_work, FlagOf(&Limits::group_work));
}

}  // namespace camdirector
