#include "session/settings.h"

#include <google/protobuf/reflection.h>

#include <functional>
#include <glm/common.hpp>

#include "session/config.h"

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

constexpr int kMostListItems = 256;

void CheckRange(double value, const v1::Setting& setting, const std::string& key) {
  if (value >= setting.min() && value <= setting.max()) return;
  throw Invalid(key, "{} is out of range; use {} to {}{}{}", value, setting.min(), setting.max(),
                setting.unit().empty() ? "" : " ", setting.unit());
}

void CompleteVector(Message& message, const FieldDescriptor& field, const std::string& key) {
  auto values = message.GetReflection()->GetMutableRepeatedFieldRef<double>(&message, &field);
  const v1::Setting& setting = SettingOf(field);
  if (values.empty()) values.CopyFrom(setting.preset());
  int size = setting.size() != 0 ? static_cast<int>(setting.size()) : 3;
  if (!setting.preset().empty()) size = setting.preset_size();
  if (setting.list() && (values.size() % size != 0 || values.size() > size * kMostListItems)) {
    throw Invalid(key, "needs {} numbers for each of at most {} points, not {} in all", size,
                  kMostListItems, values.size());
  }
  if (!setting.list() && !values.empty() && values.size() != size) {
    throw Invalid(key, "needs {} numbers, not {}", size, values.size());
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

void CheckTargets(const v1::Targets& targets, const Limits& limits) {
  CheckLimit(limits, &Limits::tags, targets.tags_size() + targets.names_size() + targets.ids_size(),
             "targets");
  for (const auto* texts : {&targets.tags(), &targets.names()}) {
    for (const std::string& text : *texts) {
      CheckLimit(limits, &Limits::text_bytes, text.size(), "bytes in a target");
    }
  }
}

void CompleteField(Message& message, const FieldDescriptor& field, const Limits& limits,
                   const std::string& key) {
  const auto& reflection = *message.GetReflection();
  const int count = field.is_repeated() ? reflection.FieldSize(message, &field)
                                        : static_cast<int>(reflection.HasField(message, &field));
  if (count == 0 && SettingOf(field).required()) throw Invalid(key, "is required");
  if (field.options().HasExtension(v1::setting)) {
    (field.is_repeated() ? CompleteVector : CompleteScalar)(message, field, key);
  } else if (field.enum_type() != nullptr) {
    const int value = reflection.GetEnumValue(message, &field);
    if (field.enum_type()->FindValueByNumber(value) == nullptr) {
      throw Invalid(key, "{} is not a known value", value);
    }
  } else if (field.message_type() == nullptr ||
             field.message_type() == v1::CameraConfig::descriptor()) {
    return;  // cameras have a limit and checks of their own
  } else if (count > kMostListItems) {
    throw Invalid(key, "has {} items; the most is {}", count, kMostListItems);
  } else if (field.is_repeated()) {
    for (int i = 0; i < count; ++i) {
      CompleteSettings(*reflection.MutableRepeatedMessage(&message, &field, i), limits,
                       fmt::format("{}[{}]", key, i));
    }
  } else if (count == 1) {
    CompleteSettings(*reflection.MutableMessage(&message, &field), limits, key);
  }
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

void ChangePositions(Message& message, const std::function<Vec3(const Vec3&)>& change) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (SettingOf(*field).unit() == "world units") {
      auto values = reflection.GetMutableRepeatedFieldRef<double>(&message, field);
      for (int i = 0; i + 2 < values.size(); i += 3) {
        const Vec3 changed = change({values.Get(i), values.Get(i + 1), values.Get(i + 2)});
        for (int axis = 0; axis < 3; ++axis) values.Set(i + axis, changed[axis]);
      }
    } else if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i)
        ChangePositions(*reflection.MutableRepeatedMessage(&message, field, i), change);
    } else if (field->message_type() != nullptr) {
      ChangePositions(*reflection.MutableMessage(&message, field), change);
    }
  }
}

}  // namespace

void CompleteSettings(Message& message, const Limits& limits, const std::string& key) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  const auto& descriptor = *message.GetDescriptor();
  if (!unknown.empty()) {
    throw Invalid(key.empty() ? "config" : key, "has field {}, which this server does not know",
                  unknown.field(0).number());
  }
  if (const auto* targets = dynamic_cast<const v1::Targets*>(&message)) {
    Blame(key, [&] { CheckTargets(*targets, limits); });
  }
  for (int i = 0; i < descriptor.field_count(); ++i) {
    CompleteField(message, *descriptor.field(i), limits, Below(key, descriptor.field(i)->name()));
  }
  for (int i = 0; i < descriptor.field_count(); ++i) {
    CheckOrder(message, *descriptor.field(i), Below(key, descriptor.field(i)->name()));
  }
}

v1::CameraConfig Overlay(v1::CameraConfig base, const v1::CameraConfig& changes) {
  ClearReplaced(base, changes);
  base.MergeFrom(changes);
  return base;
}

void ConvertPositions(Message& message, Axes from, Axes to) {
  if (from == to) return;
  ChangePositions(message, [&](const Vec3& position) {
    return PositionFromCore(PositionToCore(position, from), to);
  });
}

void ShiftPositions(v1::SessionConfig& config, const Vec3& offset) {
  const Vec3 shift = PositionFromCore(offset, AxesOf(config.axes()));
  ChangePositions(config, [&](const Vec3& position) {
    return glm::clamp(position + shift, -kMaxCoordinate, kMaxCoordinate);
  });
}

}  // namespace camdirector
