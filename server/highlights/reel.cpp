#include "highlights/reel.h"

#include "director/clip_director.h"

namespace camdirector {
namespace {

constexpr Micros kShownBefore = std::chrono::seconds(3);
constexpr Micros kShownAfter = std::chrono::milliseconds(1500);
constexpr Micros kLongestRun =
    std::chrono::milliseconds(3500);  // from a clip's first deed to its last

constexpr int kTakes = 3;
constexpr int kScoutsForATake = 200;

// A reel is chosen from more clips than it has, since some cannot be filmed well.
constexpr size_t kChoiceFactor = 3;
constexpr size_t kLeastChoice = 12;

// Factors of a clip's worth.
constexpr double kPartlySeen = 0.6;
constexpr double kUnseen = 0.05;
constexpr double kSameSubject = 0.75;  // for each chosen clip of that subject
constexpr double kSameKind = 0.95;     // of event; the same
constexpr double kSameTime = 0.5;      // the same

double ShareFor(Witness::Saw saw) {
  if (saw == Witness::Saw::kAll) return 1;
  return saw == Witness::Saw::kSome ? kPartlySeen : kUnseen;
}

/// One that has not been filmed is taken to show everything.
double WorthOf(const ReelClip& clip) {
  double worth = 0;
  for (size_t i = 0; i < clip.deeds.size(); ++i)
    worth += clip.deeds[i]->worth * (clip.saw.empty() ? 1 : ShareFor(clip.saw[i]));
  return worth;
}

double RepetitionOf(const ReelClip& clip, const ReelClip& chosen) {
  const GameEvent& one = clip.deeds.front()->event;
  const GameEvent& other = chosen.deeds.front()->event;
  const bool overlap = clip.epoch == chosen.epoch && clip.from < chosen.to && chosen.from < clip.to;
  return (one.subject == other.subject ? kSameSubject : 1) *
         (one.kind == other.kind ? kSameKind : 1) * (overlap ? kSameTime : 1);
}

/// Takes the worthiest clip that fits, again and again. With `exclusive`, no two share a deed.
std::vector<ReelClip> PickInTurn(std::vector<ReelClip> clips, ReelLimits limits, bool exclusive) {
  // Logarithms, since a long reel's repetitions would take a product to 0.
  std::vector<std::pair<double, ReelClip*>> left;
  for (ReelClip& clip : clips) left.emplace_back(std::log(WorthOf(clip)), &clip);
  std::vector<ReelClip> picked;
  while (picked.size() < limits.clips) {
    std::erase_if(left, [&](const auto& item) {
      return item.second->to - item.second->from > limits.length;
    });
    const auto best =
        std::ranges::max_element(left, {}, [](const auto& item) { return item.first; });
    if (best == left.end()) break;
    const ReelClip& clip = picked.emplace_back(std::move(*best->second));
    left.erase(best);
    limits.length -= clip.to - clip.from;
    std::erase_if(left, [&](const auto& item) {
      return exclusive &&
             std::ranges::find_first_of(item.second->deeds, clip.deeds) != item.second->deeds.end();
    });
    for (auto& [worth, other] : left) worth += std::log(RepetitionOf(*other, clip));
  }
  return picked;
}

ReelClip Take(const TickOutput& tick, const DirectorSettings& settings, const ReelClip& clip) {
  ClipOrder order{.from = clip.from, .to = clip.to, .one_shot = true};
  for (const Deed* deed : clip.deeds) order.events.push_back(deed->event);
  ClipDirector director(settings, {}, std::move(order));
  ReelClip take{clip.epoch, clip.from, clip.to, clip.deeds};
  Witness witness;
  const auto rate = static_cast<int>(tick.config->tick_rate());
  for (auto step = static_cast<int64_t>(std::ceil(InSeconds(clip.from) * rate - 1e-3));; ++step) {
    const Micros time = TimeOfStep(step, rate);
    if (time > clip.to) break;
    const Picture* picture = director.Film(*tick.world, time, tick.time, tick.tick_length());
    if (picture == nullptr) continue;
    take.stills.push_back({time, *picture, tick.world->OriginAt(time).offset});
    take.stills.back().picture.cut = take.stills.size() == 1;
    witness.Add(time, picture->shot);
    while (take.saw.size() < take.deeds.size() && take.deeds[take.saw.size()]->event.time <= time) {
      const WorldView world(*tick.world, time, time, tick.time);
      take.saw.push_back(witness.Judge(take.deeds[take.saw.size()]->event, world, settings.height));
    }
  }
  take.saw.resize(take.deeds.size(), Witness::Saw::kNobody);
  return take;
}

}  // namespace

std::string ReelClip::Reason() const {
  std::string text;
  for (const Deed* deed : deeds) text += (text.empty() ? "" : "; ") + deed->reason;
  return text;
}

std::vector<ReelClip> ProposeClips(std::span<const Deed> deeds, const Story& story,
                                   ReelLimits limits) {
  std::vector<ReelClip> clips;
  for (const Deed& first : deeds) {
    const Story::Range& range = story.RangeOf(first.epoch);
    ReelClip clip{first.epoch, std::max(first.event.time - kShownBefore, range.first)};
    // It alone, and then with each further deed of the same subject.
    for (const Deed& next : deeds.subspan(&first - deeds.data())) {
      if (next.epoch != first.epoch || next.event.time > first.event.time + kLongestRun) break;
      if (&next != &first &&
          (next.event.subject != first.event.subject || first.event.subject == 0))
        continue;
      clip.to = std::min(next.event.time + kShownAfter, range.last);
      clip.deeds.push_back(&next);
      if (clip.to > clip.from) clips.push_back(clip);
    }
  }
  const double most = std::min(static_cast<double>(limits.clips), limits.length / kShownBefore);
  clips = PickInTurn(std::move(clips),
                     {kLeastChoice + kChoiceFactor * static_cast<size_t>(most), Seconds(INFINITY)},
                     false);
  std::ranges::stable_sort(clips, {},
                           [](const ReelClip& clip) { return std::pair(clip.epoch, clip.to); });
  return clips;
}

void FilmClip(const TickOutput& tick, const DirectorSettings& settings, ReelClip& clip) {
  DirectorSettings for_clip = settings;
  for_clip.first_scouts = kScoutsForATake;
  std::vector<GameEvent> events;
  for (const Deed* deed : clip.deeds) events.push_back(deed->event);
  ConcentrateOn({}, events, for_clip);
  for (int i = 0; i < kTakes; ++i, ++for_clip.seed) {
    ReelClip take = Take(tick, for_clip, clip);
    if (!take.stills.empty() && (clip.stills.empty() || WorthOf(take) > WorthOf(clip)))
      clip = std::move(take);
    if (std::cmp_equal(std::ranges::count(clip.saw, Witness::Saw::kAll), clip.deeds.size())) return;
    // Someone else may have stood in the way, so the next take knows of everyone.
    for_clip.targets = settings.targets;
  }
}

std::vector<ReelClip> ChooseClips(std::vector<ReelClip> filmed, ReelLimits limits) {
  // A run is one clip only if that shows each of its deeds whole.
  std::erase_if(filmed, [](const ReelClip& clip) {
    return clip.stills.empty() ||
           (clip.deeds.size() > 1 &&
            std::cmp_less(std::ranges::count(clip.saw, Witness::Saw::kAll), clip.deeds.size()));
  });
  std::vector<ReelClip> reel = PickInTurn(std::move(filmed), limits, true);
  std::ranges::stable_sort(reel, {},
                           [](const ReelClip& clip) { return std::pair(clip.epoch, clip.from); });
  return reel;
}

}  // namespace camdirector
