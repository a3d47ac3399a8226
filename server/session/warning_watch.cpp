#include "session/warning_watch.h"

#include "session/config.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

struct Wording {
  std::string_view fault;
  std::string_view remedy;
};

/// In the order of `PictureFault`.
constexpr std::array<Wording, kPictureFaults> kWordings{{
    {"is outside the level",
     "move it inside, or if the subject is not the size of a person, give it a height or scale "
     "walls.radius, walls.sight_height and walls.min_distance"},
    {"is under the floor",
     "raise it or give the level, and if the subject rolls or tumbles, set heading = \"travel\""},
    {"has its subject past a clip distance",
     "widen lens.near_clip and lens.far_clip, or leave them out"},
    {"has its subject out of frame",
     "give it a framing table, or widen the limits of the one that it has; if the subject tumbles, "
     "set heading = \"travel\", and if it loops, up = \"subject\""},
}};

constexpr std::string_view kRemedyForSeveral =
    "set keep_in_frame, or widen its limits of size, distance and fov";

}  // namespace

std::vector<std::string> WarningWatch::Check(const TickOutput& tick, std::string_view feed) {
  std::vector<std::string> warnings;
  if (tick.state != v1::FRAME_STATE_LIVE) return warnings;
  if (auto warning = data_.Check(tick)) warnings.push_back(*std::move(warning));
  const std::optional<size_t> shown = tick.feeds->Find(feed);
  const size_t cameras = tick.feeds->names.size() - tick.feeds->outputs().size();
  for (size_t place = shown.value_or(0); place < (shown ? *shown + 1 : cameras); ++place) {
    const Picture& picture = tick.pictures[place];
    if (picture.faults != 0 && (place < cameras || picture.camera != kNoCamera))
      Describe(tick, place < cameras ? place : picture.camera, picture, warnings);
  }
  return warnings;
}

void WarningWatch::Describe(const TickOutput& tick, size_t camera, const Picture& picture,
                            std::vector<std::string>& warnings) {
  const std::string& name = tick.feeds->names[camera];
  const std::string family(tick.feeds->FamilyOf(name));
  Told& told = told_[family];
  if (told.compared_with != tick.config) {
    std::string config = FindCamera(*tick.config, family)->SerializeAsString();
    told = {config, static_cast<uint8_t>(config == told.config ? told.faults : 0), tick.config};
    std::erase_if(
        told_, [&](const auto& item) { return FindCamera(*tick.config, item.first) == nullptr; });
  }
  const std::bitset<kPictureFaults> untold(picture.faults & ~told.faults);
  told.faults |= picture.faults;
  for (size_t fault = 0; fault < kPictureFaults; ++fault) {
    if (!untold[fault]) continue;
    const bool several =
        picture.subject == 0 && fault == static_cast<size_t>(PictureFault::kOutOfFrame);
    warnings.push_back(fmt::format("at {:.1f} s, camera {} {}; {}", InSeconds(tick.time),
                                   Quoted(name), kWordings[fault].fault,
                                   several ? kRemedyForSeveral : kWordings[fault].remedy));
  }
}

}  // namespace camdirector
