#include "formats/gltf_model.h"

#include <tiny_gltf.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/endian/conversion.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kGlbHeaderBytes = 20;  // with the header of its first chunk, the JSON
constexpr size_t kGlbLengthAt = 8;
constexpr size_t kGlbJsonLengthAt = 12;
constexpr int kDeepestJson = 64;

FileError Unreadable(const TextFile& file, std::string_view cause) {
  return {file.name, 0, "cannot be read as glTF 2: {}",
          Quoted(cause.substr(0, cause.find('\n')), 300)};
}

bool IsDeeperThan(const nlohmann::json& json, int depth) {
  return json.is_structured() &&
         (depth == 0 || std::ranges::any_of(json, [&](const nlohmann::json& item) {
            return IsDeeperThan(item, depth - 1);
          }));
}

void AdaptBuffer(nlohmann::json& buffer, bool is_in_glb, const std::filesystem::path& folder) {
  const nlohmann::json extensions = buffer.value("extensions", nlohmann::json::object());
  const bool is_fallback = std::ranges::any_of(extensions, [](const nlohmann::json& one) {
    return one.is_object() && one.value("fallback", false);
  });
  std::string uri = buffer.value("uri", "");
  if (is_fallback || (uri.empty() && !is_in_glb)) {
    // It only stands for what meshopt unpacks, and has no data.
    buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
    return;
  }
  if (uri.starts_with("data:") || uri.find('+') == std::string::npos) return;
  // tinygltf reads + as a space, which is right only for the few exporters that write one so.
  std::error_code absent;
  if (std::filesystem::exists(folder / uri, absent) ||
      !std::filesystem::exists(folder / boost::replace_all_copy(uri, "+", " "), absent))
    buffer["uri"] = boost::replace_all_copy(uri, "+", "%2B");
}

/// Takes out of a valid file what tinygltf would refuse, and what a level does not need.
std::string Adapted(const TextFile& file, std::string_view text, bool binary) {
  nlohmann::json json = nlohmann::json::parse(text.substr(0, text.find('\0')));
  if (IsDeeperThan(json, kDeepestJson)) throw Unreadable(file, "its JSON is nested too deeply");
  for (const char* part :
       {"animations", "cameras", "images", "materials", "samplers", "skins", "textures"})
    json.erase(part);
  bool is_first = true;
  for (nlohmann::json& buffer : json["buffers"])
    AdaptBuffer(buffer, binary && std::exchange(is_first, false),
                std::filesystem::path(file.name).parent_path());
  for (nlohmann::json& mesh : json["meshes"]) {
    for (nlohmann::json& primitive : mesh["primitives"]) {
      // Its accessor has no buffer view, and Draco's data has the indices.
      if (primitive.contains("/extensions/KHR_draco_mesh_compression"_json_pointer))
        primitive.erase("indices");
    }
  }
  return json.dump();
}

std::string AdaptedGlb(const TextFile& file) {
  const std::string_view bytes = file.text;
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  if (!bytes.starts_with("glTF") || bytes.size() < kGlbHeaderBytes)
    throw Unreadable(file, "it does not start as a .glb file does");
  const size_t length = boost::endian::load_little_u32(start + kGlbLengthAt);
  const size_t json_end =
      kGlbHeaderBytes + boost::endian::load_little_u32(start + kGlbJsonLengthAt);
  if (length > bytes.size() || json_end > length)
    throw Unreadable(file, "it is shorter than its header says");
  std::string json = Adapted(file, bytes.substr(kGlbHeaderBytes, json_end - kGlbHeaderBytes), true);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  std::string glb = std::string(bytes.substr(0, kGlbHeaderBytes))
                        .append(json)
                        .append(bytes.substr(json_end, length - json_end));
  auto* header = reinterpret_cast<unsigned char*>(glb.data());
  boost::endian::store_little_u32(header + kGlbLengthAt, static_cast<uint32_t>(glb.size()));
  boost::endian::store_little_u32(header + kGlbJsonLengthAt, static_cast<uint32_t>(json.size()));
  return glb;
}

}  // namespace

tinygltf::Model ParseGltf(const TextFile& file, bool binary) {
  tinygltf::TinyGLTF loader;
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const std::string folder = std::filesystem::path(file.name).parent_path();
  try {
    const std::string text = binary ? AdaptedGlb(file) : Adapted(file, Utf8Text(file), false);
    const auto size = static_cast<unsigned>(text.size());
    const bool read =
        binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                             reinterpret_cast<const unsigned char*>(text.data()),
                                             size, folder)
               : loader.LoadASCIIFromString(&model, &error, &warning, text.data(), size, folder);
    if (read) return model;
  } catch (const nlohmann::json::exception& fault) {
    error = fault.what();
  } catch (const std::out_of_range&) {
    error = "a buffer is empty";
  }
  throw Unreadable(file, error);
}

}  // namespace camdirector
