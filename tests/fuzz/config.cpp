// Any text is a config that survives being written out again, or else an error that can be sent.
#include "formats/config_toml.h"
#include "host/clients/wire.h"
#include "session/encode.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace camdirector;
  LoadedConfig loaded;
  try {
    loaded = ReadConfig({"fuzz", std::string(data, data + size)}, {}, {});
  } catch (const FileError& error) {
    const Bytes answer =
        Serialize(ErrorMessage(0, {v1::CODE_INVALID, "{}", error.what()}), Carrier::kTcp);
    if (!v1::ServerMessage().ParseFromString(answer->substr(kLengthBytes))) std::abort();
    return 0;
  }
  if (ReadConfig({"again", loaded.toml}, {}, {}).config.cameras_size() == 0) std::abort();
  return 0;
}
