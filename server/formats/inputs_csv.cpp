#include "formats/inputs_csv.h"

#include <algorithm>

#include "formats/csv_table.h"
#include "session/config.h"
#include "session/decode.h"

namespace camdirector {

std::vector<InputRow> ReadInputs(const TextFile& file, const v1::SessionConfig& config,
                                 const TableOptions& options) {
  std::vector<InputRow> inputs;
  const CsvColumns columns{.required = {"time", "camera"},
                           .optional = {"look_x", "look_y", "move_x", "move_y", "move_z", "zoom"},
                           .beside_trace = true};
  const Feeds feeds = FeedsOf(config);
  bool any_stick = false;
  ReadCsv(file, columns, options, [&](const CsvRow& row) {
    InputRow& input = inputs.emplace_back(InputRow{.time = row.Time()});
    v1::Steer& steer = input.steer;
    steer.set_camera(std::string(row.Text("camera")));
    for (const std::string_view column : columns.optional) {
      const std::optional<double> value = row.Number(column);
      any_stick = any_stick || value;
      v1::Steer::GetReflection()->SetDouble(
          &steer, v1::Steer::descriptor()->FindFieldByName(std::string(column)), value.value_or(0));
    }
    try {
      if (FindCamera(config, feeds.FamilyOf(steer.camera())) == nullptr)
        throw NoSuchCamera(config, steer.camera());
      DecodeSteering(steer);
    } catch (const Refusal& refusal) {
      throw row.Error("{}", refusal.what());
    }
  });
  if (!inputs.empty() && !any_stick) {
    throw FileError(file.name, 0,
                    "has no value under look_x, look_y, move_x, move_y, move_z or zoom");
  }
  std::ranges::stable_sort(inputs, {}, &InputRow::time);
  return inputs;
}

}  // namespace camdirector
