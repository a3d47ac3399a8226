#include "session/config.h"

#include <fmt/format.h>
#include <google/protobuf/reflection.h>

#include <cmath>
#include <set>

#include "director/switcher.h"

namespace camdirector {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const v1::Setting& SettingOf(const FieldDescriptor& field) {
  return field.options().GetExtension(v1::setting);
}

std::string Below(const std::string& key, const std::string& name) {
  return key.empty() ? name : key + "." + name;
}

template <typename... Args>
ConfigError Invalid(std::string key, fmt::format_string<Args...> format, Args&&... args) {
  return {std::move(key), Refusal(v1::CODE_INVALID, format, std::forward<Args>(args)...)};
}

/// Runs a check, and blames `key` for what it refuses.
template <typename Check>
void Blame(const std::string& key, const Check& check) {
  try {
    check();
  } catch (const Refusal& cause) {
    throw ConfigError(key, cause);
  }
}

void CheckRange(double value, const v1::Setting& setting, const std::string& key) {
  if (value >= setting.min() && value <= setting.max()) return;
  throw Invalid(key, "{} is out of range; use {} to {}{}{}", value, setting.min(), setting.max(),
                setting.unit().empty() ? "" : " ", setting.unit());
}

void CompleteVector(Message& message, const FieldDescriptor& field, const std::string& key) {
  auto values = message.GetReflection()->GetMutableRepeatedFieldRef<double>(&message, &field);
  const v1::Setting& setting = SettingOf(field);
  if (values.empty()) values.CopyFrom(setting.preset());
  if (values.size() != setting.preset_size()) {
    throw Invalid(key, "needs {} numbers, not {}", setting.preset_size(), values.size());
  }
  for (int i = 0; i < values.size(); ++i) CheckRange(values.Get(i), setting, key);
}

void CompleteScalar(Message& message, const FieldDescriptor& field, const std::string& key) {
  const auto& reflection = *message.GetReflection();
  const v1::Setting& setting = SettingOf(field);
  const bool given = reflection.HasField(message, &field);
  if (!given && setting.preset().empty()) return;
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    if (!given) reflection.SetBool(&message, &field, setting.preset(0) != 0);
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_UINT32) {
    if (!given) reflection.SetUInt32(&message, &field, static_cast<uint32_t>(setting.preset(0)));
    CheckRange(reflection.GetUInt32(message, &field), setting, key);
  } else {
    if (!given) reflection.SetDouble(&message, &field, setting.preset(0));
    CheckRange(reflection.GetDouble(message, &field), setting, key);
  }
}

/// A `min_x` may not be above its `max_x`.
void CheckOrder(const Message& message, const FieldDescriptor& least, const std::string& key) {
  if (!least.name().starts_with("min_")) return;
  const auto* most = message.GetDescriptor()->FindFieldByName("max_" + least.name().substr(4));
  const auto& reflection = *message.GetReflection();
  if (most == nullptr || !reflection.HasField(message, most)) return;
  const double low = reflection.GetDouble(message, &least);
  const double high = reflection.GetDouble(message, most);
  if (low > high) throw Invalid(key, "{} is above {}, which is {}", low, most->name(), high);
}

/// Completes the settings of a message and of the single messages in it.
void CompleteSettings(Message& message, const std::string& key) {
  const auto& reflection = *message.GetReflection();
  const auto& descriptor = *message.GetDescriptor();
  if (!reflection.GetUnknownFields(message).empty()) {
    throw Invalid(key.empty() ? "config" : key, "has field {}, which this server does not know",
                  reflection.GetUnknownFields(message).field(0).number());
  }
  for (int i = 0; i < descriptor.field_count(); ++i) {
    const FieldDescriptor& field = *descriptor.field(i);
    const std::string field_key = Below(key, field.name());
    if (field.options().HasExtension(v1::setting)) {
      (field.is_repeated() ? CompleteVector : CompleteScalar)(message, field, field_key);
    } else if (field.is_repeated()) {
      continue;
    } else if (field.message_type() != nullptr && reflection.HasField(message, &field)) {
      CompleteSettings(*reflection.MutableMessage(&message, &field), field_key);
    } else if (field.enum_type() != nullptr) {
      const int value = reflection.GetEnumValue(message, &field);
      if (field.enum_type()->FindValueByNumber(value) == nullptr) {
        throw Invalid(field_key, "{} is not a known value", value);
      }
    }
  }
  for (int i = 0; i < descriptor.field_count(); ++i) {
    CheckOrder(message, *descriptor.field(i), Below(key, descriptor.field(i)->name()));
  }
}

void CheckTargets(const v1::Targets& targets, const Limits& limits) {
  CheckLimit(limits, &Limits::tags, targets.tags_size() + targets.names_size() + targets.ids_size(),
             "targets");
  for (const auto* texts : {&targets.tags(), &targets.names()}) {
    for (const std::string& text : *texts) {
      CheckLimit(limits, &Limits::text_bytes, text.size(), "bytes in a target");
    }
  }
}

std::string RigNames() {
  const auto& rigs = *v1::CameraConfig::descriptor()->FindOneofByName("rig");
  std::vector<std::string> names;
  names.reserve(rigs.field_count());
  for (int i = 0; i < rigs.field_count(); ++i) names.push_back(rigs.field(i)->name());
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Clears what a merge of `changes` would add to instead of replacing.
void ClearReplaced(Message& base, const Message& changes) {
  const auto& reflection = *base.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(changes, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->is_repeated() || field->message_type() == v1::Targets::descriptor()) {
      reflection.ClearField(&base, field);
    } else if (field->message_type() != nullptr) {
      ClearReplaced(*reflection.MutableMessage(&base, field),
                    reflection.GetMessage(changes, field));
    }
  }
}

void ConvertFields(Message& message, Axes from, Axes to) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() != nullptr && !field->is_repeated()) {
      ConvertFields(*reflection.MutableMessage(&message, field), from, to);
    } else if (SettingOf(*field).unit() == "world units") {
      auto values = reflection.GetMutableRepeatedFieldRef<double>(&message, field);
      if (values.size() != 3) continue;  // refused when the camera is completed
      const Vec3 position{values.Get(0), values.Get(1), values.Get(2)};
      const Vec3 converted = PositionFromCore(PositionToCore(position, from), to);
      for (int axis = 0; axis < 3; ++axis) values.Set(axis, converted[axis]);
    }
  }
}

}  // namespace

v1::SessionConfig CompleteConfig(v1::SessionConfig config, const Limits& limits) {
  if (!config.has_public_delay()) config.set_public_delay(limits.min_public_delay);
  CompleteSettings(config, "");
  if (config.public_delay() < limits.min_public_delay) {
    throw Invalid("public_delay", "{} is below the {} s of the server's --min-public-delay",
                  config.public_delay(), limits.min_public_delay);
  }
  if (config.axes() == v1::AXES_UNSPECIFIED) config.set_axes(v1::AXES_UNITY);
  if (config.cameras().empty()) {
    v1::CameraConfig& overview = *config.add_cameras();
    overview.set_name("overview");
    overview.mutable_group();
  }
  Blame("cameras", [&] { CheckLimit(limits, &Limits::cameras, config.cameras_size(), "cameras"); });
  std::set<std::string> names;
  for (v1::CameraConfig& camera : *config.mutable_cameras()) {
    const std::string key = fmt::format("cameras[{}]", names.size());
    camera = CompleteCamera(std::move(camera), limits, key);
    if (!names.insert(camera.name()).second) {
      throw Invalid(key + ".name", "another camera is named {} too", Quoted(camera.name()));
    }
  }
  return config;
}

v1::CameraConfig CompleteCamera(v1::CameraConfig camera, const Limits& limits,
                                const std::string& key) {
  if (camera.name().empty()) throw Invalid(key, "needs a name, such as name = \"main\"");
  Blame(key + ".name", [&] { CheckName("camera", camera.name()); });
  if (camera.name() == kProgram || camera.name() == "preview") {
    throw Invalid(key + ".name", "{} is kept for a switched output; choose another name",
                  Quoted(camera.name()));
  }
  if (camera.rig_case() == v1::CameraConfig::RIG_NOT_SET) {
    throw Invalid(key, "needs a table named after its rig: one of {}", RigNames());
  }
  Blame(key + ".targets", [&] { CheckTargets(camera.targets(), limits); });
  camera.mutable_lens();
  CompleteSettings(camera, key);
  return camera;
}

v1::CameraConfig Overlay(v1::CameraConfig base, const v1::CameraConfig& changes) {
  ClearReplaced(base, changes);
  base.MergeFrom(changes);
  return base;
}

void ConvertPositions(v1::CameraConfig& camera, Axes from, Axes to) {
  if (from != to) ConvertFields(camera, from, to);
}

Axes AxesOf(v1::Axes axes) {
  return axes == v1::AXES_UNSPECIFIED ? Axes::kUnity : static_cast<Axes>(axes);
}

const v1::CameraConfig* FindCamera(const v1::SessionConfig& config, std::string_view name) {
  for (const v1::CameraConfig& camera : config.cameras()) {
    if (camera.name() == name) return &camera;
  }
  return nullptr;
}

Refusal NoSuchCamera(const v1::SessionConfig& config, std::string_view name) {
  std::vector<std::string_view> names;
  for (const v1::CameraConfig& camera : config.cameras()) names.emplace_back(camera.name());
  return {v1::CODE_NOT_FOUND, "there is no camera {}; the cameras are {}", Quoted(name),
          fmt::join(names, ", ")};
}

}  // namespace camdirector
