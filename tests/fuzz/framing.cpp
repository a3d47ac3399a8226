// What a stranger can reach: framing, parsing, hello and the token.
#include <fuzzer/FuzzedDataProvider.h>
#include <google/protobuf/stubs/logging.h>

#include "host/clients/wire.h"
#include "net/deframer.h"
#include "net/gate.h"
#include "net/hello.h"
#include "session/encode.h"

namespace camdirector {
namespace {

void Greet(std::string_view bytes, Encoding encoding) {
  static const Gate gate(std::string(32, 's'), false);
  try {
    v1::ClientMessage message = ParseMessage(bytes, encoding);
    CheckHello(message, {});
    ClaimedRole(message.hello().token());
    gate.Admit(*message.mutable_hello());
    std::abort();  // nobody here knows how to sign
  } catch (const Refusal& refusal) {
    const Bytes answer = Serialize(ErrorMessage(0, refusal), Carrier::kTcp);
    if (!v1::ServerMessage().ParseFromString(answer->substr(kLengthBytes))) std::abort();
  }
}

}  // namespace
}  // namespace camdirector

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace camdirector;
  const google::protobuf::LogSilencer silencer;
  Greet({reinterpret_cast<const char*>(data), size}, Encoding::kJson);
  FuzzedDataProvider input(data, size);
  Deframer deframer;
  while (input.remaining_bytes() > 0) {
    const std::span<char> space = deframer.Space();
    deframer.Commit(
        input.ConsumeData(space.data(), input.ConsumeIntegralInRange<size_t>(1, space.size())));
    while (const auto message = deframer.Take()) Greet(*message, Encoding::kProtobuf);
  }
  return 0;
}
