#include "level_parts.h"

#include <algorithm>
#include <unordered_map>

namespace camdirector::client {
namespace {

void AddVolumes(std::span<const Volume> volumes, google::protobuf::RepeatedField<double>& numbers) {
  for (const auto& [a, b] : volumes) {
    for (const double number : {a.x, a.y, a.z, b.x, b.y, b.z}) numbers.Add(number);
  }
}

}  // namespace

std::optional<std::string> FaultInLevel(size_t vertices, std::span<const uint32_t> triangles,
                                        const LevelDetails& details) {
  if (triangles.size() % 3 != 0) {
    return "a level needs 3 indices for each triangle, not " + std::to_string(triangles.size()) +
           " in all";
  }
  if (!details.blocks.empty() && details.blocks.size() != triangles.size() / 3) {
    return "a level of " + std::to_string(triangles.size() / 3) + " triangles says what " +
           std::to_string(details.blocks.size()) + " of them block; say it for all or none";
  }
  const auto highest = std::ranges::max_element(triangles);
  if (highest == triangles.end() || *highest < vertices) return std::nullopt;
  return "a triangle uses vertex " + std::to_string(*highest) + ", but there are " +
         std::to_string(vertices) + ", counted from 0";
}

std::vector<v1::ClientMessage> SplitLevel(std::span<const Vec3> vertices,
                                          std::span<const uint32_t> triangles,
                                          const LevelDetails& details) {
  constexpr size_t kCornersInAPart = size_t{3} * 8192;
  std::vector<v1::ClientMessage> messages;
  std::span blocks(details.blocks);
  do {
    const auto corners = triangles.first(std::min(triangles.size(), kCornersInAPart));
    triangles = triangles.subspan(corners.size());
    v1::SetLevel& part = *messages.emplace_back().mutable_set_level();
    part.set_part(static_cast<uint32_t>(messages.size() - 1));
    part.set_more(!triangles.empty());
    for (size_t i = 0; i < corners.size() / 3 && !blocks.empty(); ++i, blocks = blocks.subspan(1))
      part.add_blocks(static_cast<v1::Blocks>(blocks.front()));
    std::unordered_map<uint32_t, uint32_t> sent;
    for (const uint32_t corner : corners) {
      const auto [place, is_new] = sent.emplace(corner, static_cast<uint32_t>(sent.size()));
      part.add_triangles(place->second);
      if (!is_new) continue;
      const Vec3& vertex = vertices[corner];
      for (const double number : {vertex.x, vertex.y, vertex.z}) part.add_vertices(number);
    }
  } while (!triangles.empty());
  AddVolumes(details.keep_in, *messages.front().mutable_set_level()->mutable_keep_in());
  AddVolumes(details.keep_out, *messages.front().mutable_set_level()->mutable_keep_out());
  return messages;
}

}  // namespace camdirector::client
