#include <rapidcheck.h>

#include "session/encode.h"
#include "support/stage.h"

namespace camdirector {
namespace {

constexpr int kTicks = 24;

double Between(double low, double high) {
  return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000;
}

/// Any rig of the schema, with each setting at its default, at an end of its range, or between.
std::string AnyCamera(bool extreme) {
  const auto& rigs = *v1::CameraConfig::descriptor()->FindOneofByName("rig");
  const auto& rig = *rigs.field(*rc::gen::resize(100, rc::gen::inRange(0, rigs.field_count())));
  std::string toml = fmt::format("lens = {{ orthographic = {} }}\n[cameras.{}]\n",
                                 *rc::gen::arbitrary<bool>(), rig.name());
  for (int i = 0; i < rig.message_type()->field_count(); ++i) {
    const auto& field = *rig.message_type()->field(i);
    const v1::Setting& setting = field.options().GetExtension(v1::setting);
    const bool bound = field.name().starts_with("min_") || field.name().starts_with("max_");
    if (bound || setting.unit() == "world units" || *rc::gen::arbitrary<bool>()) continue;
    const auto value = [&] {
      const double usual = Between(std::max(setting.min(), -10.0), std::min(setting.max(), 10.0));
      return extreme ? *rc::gen::element(setting.min(), setting.max(), usual) : usual;
    };
    toml += field.is_repeated()
                ? fmt::format("{} = [{:e}, {:e}, {:e}]\n", field.name(), value(), value(), value())
                : fmt::format("{} = {:e}\n", field.name(), value());
  }
  return OneCamera(toml);
}

struct Take {
  std::vector<std::map<EntityId, Pose>> poses;
  std::vector<std::string> steering;
};

/// Two entities that rest, wander, jump and tumble, while someone works the sticks.
Take AnyTake() {
  Take take;
  std::map<EntityId, Pose> poses{{1, {}}, {2, {}}};
  for (int tick = 0; tick < kTicks; ++tick) {
    for (auto& [id, pose] : poses) {
      const double reach = *rc::gen::element(0.0, 0.1, 0.7, 300.0);
      pose.position += Vec3(Between(-1, 1), Between(-1, 1), Between(-1, 1)) * reach;
      if (reach > 0.5) pose.rotation = RotationOf({Between(-179, 179), Between(-89.9, 89.9)});
    }
    take.poses.push_back(poses);
    take.steering.push_back(
        fmt::format("steer {{ camera: 'main' look_x: {} look_y: {} move_z: {} zoom: {} }}",
                    Between(-1, 1), Between(-1, 1), Between(-1, 1), Between(-1, 1)));
  }
  return take;
}

/// The poses that a client gets, brought back to Unity's axes and the first origin.
std::vector<Pose> Shoot(const std::string& camera, const Take& take, Axes axes,
                        const Vec3& origin) {
  const std::string name = v1::Axes_Name(static_cast<v1::Axes>(axes)).substr(5);
  Stage stage("axes = '" + name + "'\n" + camera, 2);
  const Quat own = CameraRotationFromCore(kIdentity, axes);
  std::vector<Pose> shot;
  for (int tick = 0; tick < kTicks; ++tick) {
    stage.Operate(take.steering[tick]);
    stage.Play(1.0 / 60, [&](double) {
      auto poses = take.poses[tick];
      for (auto& [id, pose] : poses) {
        pose = {PositionFromCore(pose.position + origin, axes),
                RotationFromCore(pose.rotation, axes)};
      }
      return poses;
    });
    v1::Frame frame;
    EncodeFrame(stage.ticks.back(), "main", stage.last(), axes, frame);
    RC_ASSERT(std::isfinite(frame.fov() + frame.ortho_size()));
    RC_ASSERT(frame.fov() + frame.ortho_size() > 0.0);
    const auto& p = frame.position();
    const auto& q = frame.rotation();
    shot.push_back({PositionToCore({p.x(), p.y(), p.z()}, axes) - origin,
                    RotationToCore(Quat(q.w(), q.x(), q.y(), q.z()) * glm::conjugate(own), axes)});
  }
  return shot;
}

void AssertSame(const std::vector<Pose>& a, const std::vector<Pose>& b) {
  for (size_t i = 0; i < a.size(); ++i) {
    RC_ASSERT(glm::distance(a[i].position, b[i].position) < 1e-3);
    RC_ASSERT(DegreesBetween(a[i].rotation, b[i].rotation) < 0.01);
  }
}

template <typename Property>
bool Holds(const Property& property) {
  setenv("RC_PARAMS", "seed=7710 max_success=120 noshrink=1", 0);
  return rc::check(property);
}

TEST(RigProperties, PosesAreFiniteAndRotationsUnitUnderAnySettings) {
  EXPECT_TRUE(Holds([] {
    const std::string camera = AnyCamera(true);
    RC_LOG(camera);
    for (const Pose& pose : Shoot(camera, AnyTake(), Axes::kUnity, Vec3(0))) {
      RC_ASSERT(std::isfinite(glm::length(pose.position)));
      RC_ASSERT(std::abs(glm::length(pose.rotation) - 1) < 1e-9);
    }
  }));
}

TEST(RigProperties, ThePictureIsTheSameInAnyAxes) {
  EXPECT_TRUE(Holds([] {
    const std::string camera = AnyCamera(false);
    RC_LOG(camera);
    const Take take = AnyTake();
    const auto axes = static_cast<Axes>(*rc::gen::element(2, 3, 4, 5, 6));
    AssertSame(Shoot(camera, take, Axes::kUnity, Vec3(0)), Shoot(camera, take, axes, Vec3(0)));
  }));
}

TEST(RigProperties, ThePictureIsTheSameAThousandKilometresFromTheOrigin) {
  EXPECT_TRUE(Holds([] {
    const std::string camera = AnyCamera(false);
    RC_LOG(camera);
    const Take take = AnyTake();
    const Vec3 origin{1e6, 0, Between(-1e6, 1e6)};
    const bool placed = camera.find("[cameras.fly]") != std::string::npos;
    const std::string moved =
        placed ? fmt::format("{}position = [{}, 0, {}]", camera, origin.x, origin.z) : camera;
    AssertSame(Shoot(camera, take, Axes::kUnity, Vec3(0)),
               Shoot(moved, take, Axes::kUnity, origin));
  }));
}

}  // namespace
}  // namespace camdirector
