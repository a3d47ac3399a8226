#include <rapidcheck.h>

#include "session/config.h"
#include "session/encode.h"
#include "session/settings.h"
#include "support/scenery.h"

namespace camdirector {
namespace {

constexpr int kTicks = 24;

double Between(double low, double high) {
  return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000;
}

using google::protobuf::FieldDescriptor;

int Index(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

double AnyNumber(const v1::Setting& setting, bool extreme) {
  const double usual = Between(std::max(setting.min(), -10.0), std::min(setting.max(), 10.0));
  return extreme ? *rc::gen::element(setting.min(), setting.max(), usual) : usual;
}

int LengthOf(const v1::Setting& setting) {
  if (setting.list()) return 9;
  const int size = std::max(setting.preset_size(), static_cast<int>(setting.size()));
  return size > 0 ? size : 3;
}

/// Leaves each setting at its default, or puts it at an end of its range, or between.
void Vary(google::protobuf::Message& message, bool extreme) {
  const auto& reflection = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const v1::Setting& setting = field->options().GetExtension(v1::setting);
    const bool placed = setting.unit() == "world units" && field->name() == "position";
    if (!setting.required() && !placed && field->name() != "keys" && Index(3) > 0) continue;
    if (field->message_type() != nullptr) {
      for (int n = 0; field->is_repeated() && n < 2; ++n)
        Vary(*reflection.AddMessage(&message, field), extreme);
    } else if (field->enum_type() != nullptr) {
      reflection.SetEnumValue(&message, field, Index(field->enum_type()->value_count()));
    } else if (field->type() == FieldDescriptor::TYPE_BOOL) {
      reflection.SetBool(&message, field, Index(2) == 0);
    } else if (field->type() == FieldDescriptor::TYPE_DOUBLE && field->is_repeated()) {
      for (int n = LengthOf(setting); n > 0; --n)
        reflection.AddDouble(&message, field, AnyNumber(setting, extreme));
    } else if (field->type() == FieldDescriptor::TYPE_DOUBLE) {
      reflection.SetDouble(&message, field, AnyNumber(setting, extreme));
    }
  }
}

/// Any rig of the schema, in any of the stages, that a config may have.
v1::CameraConfig AnyCamera(bool extreme) {
  const auto& schema = *v1::CameraConfig::descriptor();
  const auto& rigs = *schema.FindOneofByName("rig");
  const FieldDescriptor* rig = rigs.field(Index(rigs.field_count()));
  while (true) {
    v1::CameraConfig camera;
    camera.set_name("main");
    Vary(*camera.GetReflection()->MutableMessage(&camera, rig), extreme);
    for (const char* stage : {"lens", "framing", "walls", "confine", "shake"}) {
      if (Index(2) == 0)
        Vary(*camera.GetReflection()->MutableMessage(&camera, schema.FindFieldByName(stage)),
             extreme);
    }
    if (camera.framing().has_foresight()) camera.mutable_framing()->set_foresight(Between(0, 0.3));
    if (ErrorOf([&] { CompleteCamera(camera, {}); }) == "nothing thrown") return camera;
  }
}

/// Moves every world position in a camera.
void Shift(google::protobuf::Message& message, const Vec3& offset) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool placed = field->options().GetExtension(v1::setting).unit() == "world units";
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
      if (placed)
        reflection.SetRepeatedDouble(
            &message, field, i, reflection.GetRepeatedDouble(message, field, i) + offset[i % 3]);
      if (field->message_type() != nullptr)
        Shift(*reflection.MutableRepeatedMessage(&message, field, i), offset);
    }
    if (!field->is_repeated() && field->message_type() != nullptr)
      Shift(*reflection.MutableMessage(&message, field), offset);
  }
}

struct Take {
  std::vector<std::map<EntityId, Pose>> poses;
  std::vector<std::string> steering;
  std::vector<Solid> walls;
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
  for (int count = Index(3); count > 0; --count) {
    const Vec3 corner{Between(-6, 3), Between(-6, 3), Between(-6, 3)};
    take.walls.emplace_back(corner + 0.123, corner + Vec3(Between(1, 4)));
  }
  return take;
}

/// The poses that a client gets, brought back to Unity's axes and the first origin.
std::vector<Pose> Shoot(v1::CameraConfig camera, const Take& take, Axes axes, const Vec3& origin) {
  const std::string name = v1::Axes_Name(static_cast<v1::Axes>(axes)).substr(5);
  Stage stage("delay = 1\naxes = '" + name + "'", 2);
  Shift(camera, origin);
  ConvertPositions(camera, Axes::kUnity, axes);
  v1::ClientMessage put;
  *put.mutable_put_camera()->mutable_camera() = camera;
  stage.Send(put);
  std::vector<Solid> walls;
  for (const auto& [low, high] : take.walls)
    walls.emplace_back(PositionFromCore(low + origin, axes), PositionFromCore(high + origin, axes));
  stage.Send(LevelOf(walls));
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
  }
  stage.Send("end {}");
  for (const TickOutput& tick : stage.ticks) {
    v1::Frame frame;
    EncodeFrame(tick, "main", *tick.Find("main"), axes, frame);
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
    RC_LOG(fmt::format("tick {}: {} m and {} degrees apart, at pitch {}", i,
                       glm::distance(a[i].position, b[i].position),
                       DegreesBetween(a[i].rotation, b[i].rotation),
                       AttitudeOf(a[i].rotation).aim.pitch));
    RC_ASSERT(glm::distance(a[i].position, b[i].position) < 1e-3);
    RC_ASSERT(DegreesBetween(a[i].rotation, b[i].rotation) < 0.01);
  }
}

template <typename Property>
bool Holds(const Property& property) {
  setenv("RC_PARAMS", "seed=7710 max_success=300 noshrink=1", 0);
  return rc::check(property);
}

TEST(RigProperties, PosesAreFiniteAndRotationsUnitUnderAnySettings) {
  EXPECT_TRUE(Holds([] {
    const v1::CameraConfig camera = AnyCamera(true);
    RC_LOG(camera.ShortDebugString());
    for (const Pose& pose : Shoot(camera, AnyTake(), Axes::kUnity, Vec3(0))) {
      RC_ASSERT(std::isfinite(glm::length(pose.position)));
      RC_ASSERT(std::abs(glm::length(pose.rotation) - 1) < 1e-9);
    }
  }));
}

TEST(RigProperties, ThePictureIsTheSameInAnyAxes) {
  EXPECT_TRUE(Holds([] {
    const v1::CameraConfig camera = AnyCamera(false);
    RC_LOG(camera.ShortDebugString());
    const Take take = AnyTake();
    const auto axes = static_cast<Axes>(*rc::gen::element(2, 3, 4, 5, 6));
    AssertSame(Shoot(camera, take, Axes::kUnity, Vec3(0)), Shoot(camera, take, axes, Vec3(0)));
  }));
}

TEST(RigProperties, ThePictureIsTheSameAThousandKilometresFromTheOrigin) {
  EXPECT_TRUE(Holds([] {
    const v1::CameraConfig camera = AnyCamera(false);
    RC_LOG(camera.ShortDebugString());
    const Take take = AnyTake();
    const Vec3 origin{1e6, 0, Between(-1e6, 1e6)};

    AssertSame(Shoot(camera, take, Axes::kUnity, Vec3(0)),
               Shoot(camera, take, Axes::kUnity, origin));
  }));
}

}  // namespace
}  // namespace camdirector
