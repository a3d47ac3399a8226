#include "host/clients/wire.h"

#include <google/protobuf/util/json_util.h>

#include <boost/endian/conversion.hpp>

#include "session/refusal.h"

namespace camdirector {
namespace {

template <typename Number>
void AppendBigEndian(Number number, std::string& bytes) {
  boost::endian::native_to_big_inplace(number);
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

/// Appends the TCP length, or the header of an unfragmented WebSocket message from a server (RFC
/// 6455, section 5.2).
void AppendHeader(size_t size, Carrier carrier, std::string& bytes) {
  if (carrier == Carrier::kTcp) {
    AppendBigEndian(static_cast<uint32_t>(size), bytes);
    return;
  }
  bytes += carrier == Carrier::kWebText ? '\x81' : '\x82';
  if (size < 126) {
    bytes += static_cast<char>(size);
  } else if (size <= UINT16_MAX) {
    AppendBigEndian(static_cast<uint16_t>(size), bytes += '\x7e');
  } else {
    AppendBigEndian(uint64_t{size}, bytes += '\x7f');
  }
}

/// Refuses deeply nested JSON. Protobuf's parser takes time for each value in proportion to its
/// depth, and limits the depth of objects but not of arrays. That parser accepts single quotes as
/// well as double, so this check does too.
void CheckDepth(std::string_view json) {
  constexpr int kMostDepth = 32;
  int depth = 0;
  char quote = 0;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > kMostDepth) {
      throw Refusal(v1::CODE_MALFORMED, "the JSON is nested more than {} deep", kMostDepth);
    }
  }
}

}  // namespace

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
  CheckDepth(text);
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message);
  if (status.ok()) return;
  throw Refusal(v1::CODE_MALFORMED, "the text is not a {} in JSON: {}",
                message.GetDescriptor()->name(), Quoted(status.message().ToString(), 300));
}

Bytes Serialize(const v1::ServerMessage& message, Carrier carrier) {
  const auto bytes = std::make_shared<std::string>();
  SerializeInto(message, carrier, *bytes);
  return bytes;
}

void SerializeInto(const v1::ServerMessage& message, Carrier carrier, std::string& bytes) {
  bytes.clear();
  if (carrier == Carrier::kWebText) {
    const std::string text = ToJson(message);
    AppendHeader(text.size(), carrier, bytes);
    bytes += text;
    return;
  }
  const size_t size = message.ByteSizeLong();
  AppendHeader(size, carrier, bytes);
  bytes.resize(bytes.size() + size);
  message.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(&bytes[bytes.size() - size]));
}

v1::ServerMessage Deserialize(const Bytes& bytes, Carrier carrier) {
  size_t header = kLengthBytes;
  if (carrier != Carrier::kTcp) {
    const char length = (*bytes)[1];
    header =
        2 + (length == '\x7e' ? sizeof(uint16_t) : 0) + (length == '\x7f' ? sizeof(uint64_t) : 0);
  }
  v1::ServerMessage message;
  message.ParseFromArray(bytes->data() + header, static_cast<int>(bytes->size() - header));
  return message;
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
