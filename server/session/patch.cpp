#include "session/patch.h"

#include <google/protobuf/util/field_mask_util.h>
#include <google/protobuf/util/message_differencer.h>

#include "session/config.h"

namespace camdirector {
namespace {

using google::protobuf::FieldMask;
using google::protobuf::util::FieldMaskUtil;

constexpr int kMostPatchedKeys = 256;

/// Lists, targets and empty tables count as one setting each.
void AddKeysOf(const google::protobuf::Message& table, const std::string& prefix, FieldMask& keys) {
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  table.GetReflection()->ListFields(table, &fields);
  for (const auto* field : fields) {
    const int before = keys.paths_size();
    if (field->message_type() != nullptr && !field->is_repeated() &&
        field->message_type() != v1::Targets::descriptor())
      AddKeysOf(table.GetReflection()->GetMessage(table, field), prefix + field->name() + ".",
                keys);
    if (keys.paths_size() == before) keys.add_paths(prefix + field->name());
  }
}

template <typename Table>
bool AgreeOn(const std::string& key, Table one, Table other) {
  FieldMask mask;
  mask.add_paths(key);
  FieldMaskUtil::TrimMessage(mask, &one);
  FieldMaskUtil::TrimMessage(mask, &other);
  return google::protobuf::util::MessageDifferencer::ApproximatelyEquivalent(one, other);
}

/// `title` starts the key in a refusal.
template <typename Table, typename Patch>
Table WithPatch(Table table, Patch patch, const std::string& title) {
  FieldMask keys;
  keys.mutable_paths()->Swap(patch.mutable_keys());
  if (keys.paths().empty()) AddKeysOf(patch.values(), "", keys);
  if (keys.paths_size() > kMostPatchedKeys)
    throw Invalid("keys", "has {} items; the most is {}", keys.paths_size(), kMostPatchedKeys);
  // To the sender, a key that it saw left out had its default.
  if (patch.has_before()) CompleteSettings(*patch.mutable_before(), NoLimits(), "before");
  for (const std::string& key : keys.paths()) {
    if (!FieldMaskUtil::IsValidPath<Table>(key) || key.empty())
      throw Invalid("keys", "a {} has no setting {}", title, Quoted(key));
    if (patch.has_before() && !AgreeOn(key, table, patch.before()) &&
        !AgreeOn(key, table, patch.values())) {
      throw ConfigError(title + "." + key,
                        {v1::CODE_CONFLICT, "someone else has changed it since you last saw it"});
    }
  }
  FieldMaskUtil::MergeOptions options;
  options.set_replace_message_fields(true);
  options.set_replace_repeated_fields(true);
  FieldMaskUtil::MergeMessageTo(patch.values(), keys, options, &table);
  return table;
}

}  // namespace

v1::CameraConfig Patched(v1::CameraConfig camera, v1::PatchCamera patch, v1::Axes axes,
                         v1::Axes config_axes) {
  ConvertPositions(patch, AxesOf(axes), AxesOf(config_axes));
  camera = WithPatch(std::move(camera), patch, "camera");
  if (camera.name() != patch.camera())
    throw Invalid("camera.name", "cannot change; add a camera with the new name instead");
  return camera;
}

v1::Director Patched(v1::Director director, v1::PatchDirector patch) {
  return WithPatch(std::move(director), std::move(patch), "director");
}

}  // namespace camdirector
