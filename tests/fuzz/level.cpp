// Any bytes are an error with a file name, or else triangles whose corners all exist.
#include "formats/level_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace camdirector;
  for (const char* name : {"fuzz.obj", "fuzz.gltf", "fuzz.glb"}) {
    try {
      const LevelFile level = ReadLevel({name, std::string(data, data + size)}, 1000);
      for (const auto& triangle : level.triangles) {
        if (std::ranges::max(triangle) >= level.vertices.size()) std::abort();
      }
    } catch (const FileError& error) {
      if (!std::string_view(error.what()).starts_with(name)) std::abort();
    }
  }
  return 0;
}
