#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "camdirector/v1/client.pb.h"
#include "camdirector/v1/server.pb.h"

namespace camdirector {

// Turns messages into the bytes of a TCP or WebSocket connection, and back. `Client` and
// `TickEncoder` serialise with it, and the net layer parses with it.

inline constexpr uint32_t kProtocolVersion = 1;

/// A big-endian length goes before each Protobuf message on TCP.
inline constexpr size_t kLengthBytes = 4;

enum class Encoding : uint8_t { kProtobuf, kJson };

/// How a connection's messages are encoded and told apart.
enum class Carrier : uint8_t { kTcp, kWebBinary, kWebText };

/// One message as it goes down a socket, with its length or WebSocket header, and shared by all who
/// get it.
using Bytes = std::shared_ptr<const std::string>;

std::string ToJson(const google::protobuf::Message& message);

/// Throws `Refusal`.
void FromJson(std::string_view text, google::protobuf::Message& message);

Bytes Serialize(const v1::ServerMessage& message, Carrier carrier);

/// Serialises into `bytes`, replacing its contents and reusing its memory.
void SerializeInto(const v1::ServerMessage& message, Carrier carrier, std::string& bytes);

/// The reverse of `Serialize`, for a carrier of Protobuf.
v1::ServerMessage Deserialize(const Bytes& bytes, Carrier carrier);

/// `bytes` has no length before it. Throws `Refusal`.
v1::ClientMessage ParseMessage(std::string_view bytes, Encoding encoding);

}  // namespace camdirector
