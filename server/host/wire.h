#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "camdirector/v1/client.pb.h"
#include "camdirector/v1/server.pb.h"

namespace camdirector {

inline constexpr uint32_t kProtocolVersion = 1;

/// A big-endian length goes before each Protobuf message on TCP.
inline constexpr size_t kLengthBytes = 4;

enum class Encoding : uint8_t { kProtobuf, kJson };

/// One serialised message, shared by all who get it. Protobuf starts with its length.
using Bytes = std::shared_ptr<const std::string>;

std::string ToJson(const google::protobuf::Message& message);

/// Throws `Refusal`.
void FromJson(std::string_view text, google::protobuf::Message& message);

Bytes Serialize(const v1::ServerMessage& message, Encoding encoding);

/// `bytes` has no length before it. Throws `Refusal`.
v1::ClientMessage ParseMessage(std::string_view bytes, Encoding encoding);

}  // namespace camdirector
