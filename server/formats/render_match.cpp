#include "formats/render_match.h"

#include "formats/match_player.h"
#include "formats/renderer.h"
#include "session/config.h"
#include "session/keyframe.h"

namespace camdirector {

void RenderMatch(const Match& match, const v1::SessionConfig& config,
                 std::span<const InputRow> inputs,
                 const std::function<void(const TickOutput&)>& show, Micros until) {
  Renderer renderer(config, {.inputs = inputs}, [&](const TickOutput& tick) {
    if (tick.time <= until) show(tick);
    return tick.time < until;
  });
  const Axes axes = AxesOf(config.axes());
  renderer.Apply(JoinEntry(kStandIn, v1::ROLE_PUBLISHER, axes));
  bool wanted = true;
  PlayMatch(match, axes, [&](const v1::ClientMessage& message) {
    if (wanted) renderer.Apply(MessageEntry(kStandIn, message));
    wanted = renderer.ShowWhatIsReady();
  });
  renderer.Finish();
}

}  // namespace camdirector
