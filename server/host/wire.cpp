#include "host/wire.h"

#include <google/protobuf/util/json_util.h>

#include <boost/endian/conversion.hpp>

#include "session/refusal.h"

namespace camdirector {

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw std::logic_error(status.ToString());
  return text;
}

void FromJson(std::string_view text, google::protobuf::Message& message) {
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message);
  if (status.ok()) return;
  throw Refusal(v1::CODE_MALFORMED, "the text is not a {} in JSON: {}",
                message.GetDescriptor()->name(), Quoted(status.message().ToString(), 300));
}

Bytes Serialize(const v1::ServerMessage& message, Encoding encoding) {
  std::string bytes;
  if (encoding == Encoding::kJson) {
    bytes = ToJson(message);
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
    FromJson(bytes, message);
  } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Refusal(v1::CODE_MALFORMED,
                  "the {} bytes are not a ClientMessage in Protobuf with text in UTF-8",
                  bytes.size());
  }
  return message;
}

}  // namespace camdirector
