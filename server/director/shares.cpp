#include "director/shares.h"

#include <algorithm>

namespace camdirector {
namespace {

constexpr double kMostOwed = 30;  // s

// Worth of a cell for each second owed. More makes shots shorter. A player's own view must
// outweigh the other events that a free place would catch.
constexpr double kCameraUrge = 0.06;
constexpr double kEyesUrge = 0.3;

size_t KindOf(const CameraHandle& camera, Ride ride, const DirectorSettings& settings) {
  if (ride == Ride::kEyes) return settings.shares.size() + 1;
  const auto has_camera = [&](const CameraShare& share) {
    return std::ranges::count(share.cameras, camera) > 0;
  };
  return std::ranges::find_if(settings.shares, has_camera) - settings.shares.begin();
}

/// A show starts in debt to each camera by its share, so that it settles in on its main one before
/// it cuts away for variety. Other shots are a last resort if the shares leave them no time.
std::vector<double> OpeningAccounts(const DirectorSettings& settings) {
  constexpr double kOpeningDebt = 20;  // s, in all
  std::vector<double> owed;
  double left = 1;
  for (const CameraShare& camera : settings.shares) {
    owed.push_back(camera.share * kOpeningDebt);
    left -= camera.share;
  }
  owed.resize(owed.size() + 2);
  if (!settings.shares.empty())
    owed[settings.shares.size()] = left > 1e-9 ? left * kOpeningDebt : -kMostOwed;
  return owed;
}

}  // namespace

void Shares::NoteShown(const CameraHandle& camera, Ride ride, Seconds elapsed,
                       const DirectorSettings& settings) {
  if (settings.shares.empty() && settings.eyes_share == 0) return owed_.clear();
  if (owed_.size() != settings.shares.size() + 2) owed_ = OpeningAccounts(settings);
  const size_t shown = KindOf(camera, ride, settings);
  const auto account = [&](size_t kind, double share) {
    const double more = (share - (kind == shown ? 1 : 0)) * elapsed.count();
    owed_[kind] = std::clamp(owed_[kind] + more, -kMostOwed, kMostOwed);
  };
  double left = 1 - settings.eyes_share;
  for (size_t kind = 0; kind < settings.shares.size(); ++kind) {
    account(kind, settings.shares[kind].share);
    left -= settings.shares[kind].share;
  }
  account(settings.shares.size(), left);
  account(settings.shares.size() + 1, settings.eyes_share);
}

double Shares::BonusFor(const CameraHandle& camera, Ride ride,
                        const DirectorSettings& settings) const {
  const size_t kind = KindOf(camera, ride, settings);
  const double owed = kind < owed_.size() ? owed_[kind] : OpeningAccounts(settings)[kind];
  return owed * (ride == Ride::kEyes ? kEyesUrge : kCameraUrge);
}

}  // namespace camdirector
