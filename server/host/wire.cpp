#include "host/wire.h"

#include <google/protobuf/util/json_util.h>

#include <boost/endian/conversion.hpp>

#include "session/refusal.h"

namespace camdirector {

Bytes Serialize(const v1::ServerMessage& message, Encoding encoding) {
  std::string bytes;
  if (encoding == Encoding::kJson) {
    google::protobuf::util::JsonPrintOptions options;
    options.preserve_proto_field_names = true;
    options.always_print_primitive_fields = true;
    const auto status = google::protobuf::util::MessageToJsonString(message, &bytes, options);
    if (!status.ok()) throw std::logic_error(status.ToString());
  } else {
    const size_t size = message.ByteSizeLong();
    bytes.resize(kLengthBytes + size);
    auto* data = reinterpret_cast<uint8_t*>(bytes.data());
    boost::endian::store_big_u32(data, static_cast<uint32_t>(size));
    message.SerializeWithCachedSizesToArray(data + kLengthBytes);
  }
  return std::make_shared<const std::string>(std::move(bytes));
}

v1::ClientMessage ParseMessage(std::string_view bytes, Encoding encoding) {
  v1::ClientMessage message;
  if (encoding == Encoding::kJson) {
    const auto status =
        google::protobuf::util::JsonStringToMessage({bytes.data(), bytes.size()}, &message);
    if (!status.ok()) {
      throw Refusal(v1::CODE_MALFORMED, "the text is not a ClientMessage in JSON: {}",
                    Quoted(status.message().ToString(), 300));
    }
  } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Refusal(v1::CODE_MALFORMED,
                  "the {} bytes are not a ClientMessage in Protobuf with text in UTF-8",
                  bytes.size());
  }
  return message;
}

}  // namespace camdirector
