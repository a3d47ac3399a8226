#include "cluster/nats_connection.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <array>
#include <boost/algorithm/string.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <nlohmann/json.hpp>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr int64_t kSocketPatienceMs = 2000;  // to connect, or to write
constexpr int64_t kReconnectMs = 200;
constexpr int64_t kPingMs = 1000;
constexpr int kMostPingsOut = 3;

/// Before this version, two nodes that race to update one revision of a replicated bucket can both
/// win.
constexpr std::array kLeastReplicatingVersion{2, 9, 21};

/// Returns only a URL's host and port, since the rest may hold a password or a token.
std::string AddressIn(std::string_view url) {
  const size_t start = url.find_last_of("@/");
  return std::string(start == std::string_view::npos ? url : url.substr(start + 1));
}

void LogError(natsConnection* connection, natsSubscription* /*subscription*/, natsStatus status,
              void* /*closure*/) {
  const char* detail = "";
  if (status == NATS_NOT_PERMITTED) natsConnection_GetLastError(connection, &detail);
  spdlog::warn("NATS: {} {}", natsStatus_GetText(status), detail);
}

void SetSecurity(const ClusterOptions& given, natsOptions* options) {
  if (given.urls.find("tls://") != std::string::npos || !given.ca.empty() || !given.cert.empty())
    CheckNats(natsOptions_SetSecure(options, true), "turning TLS on");
  if (!given.ca.empty())
    CheckNats(natsOptions_LoadCATrustedCertificates(options, given.ca.c_str()),
              "reading --nats-ca");
  if (!given.cert.empty()) {
    CheckNats(natsOptions_LoadCertificatesChain(options, given.cert.c_str(), given.key.c_str()),
              "reading --nats-cert and --nats-key");
  }
  if (!given.credentials.empty()) {
    CheckNats(natsOptions_SetUserCredentialsFromFiles(options, given.credentials.c_str(), nullptr),
              "reading --nats-creds");
  }
}

void WarnIfClustered(const NatsConnection& connection) {
  char** servers = nullptr;
  int count = 0;
  natsConnection_GetServers(connection.get(), &servers, &count);
  for (int i = 0; i < count; ++i) std::free(servers[i]);
  std::free(static_cast<void*>(servers));
  if (count < 3) return;
  spdlog::warn(
      "NATS has several servers, but each session's log is on only one, and the session "
      "stops while that is away; give every node --nats-replicas 3");
}

}  // namespace

void CheckNats(natsStatus status, std::string_view doing) {
  if (status == NATS_OK) return;
  natsStatus last = NATS_OK;
  const char* const detail = nats_GetLastError(&last);
  std::string_view cause =
      last == status && detail != nullptr ? detail : natsStatus_GetText(status);
  // The library starts with its own file and line.
  if (cause.starts_with('(')) cause.remove_prefix(std::min(cause.find("): ") + 3, cause.size()));
  if (cause.empty()) cause = natsStatus_GetText(status);
  throw NatsError(fmt::format("{}: {}", doing, cause));
}

NatsConnection ConnectToNats(const ClusterOptions& given) {
  std::vector<std::string> urls;
  boost::split(urls, given.urls, [](char c) { return c == ','; });
  std::vector<const char*> servers;
  std::vector<std::string> addresses;
  for (std::string& url : urls) {
    boost::trim_if(url, [](char c) { return c == ' ' || c == '/'; });
    if (url.empty()) continue;
    servers.push_back(url.c_str());
    addresses.push_back(Quoted(AddressIn(url)));
  }
  if (servers.empty()) throw NatsError("--nats needs a URL, such as nats://127.0.0.1:4222");
  const std::string connecting = fmt::format("cannot use --nats {}", fmt::join(addresses, ", "));

  NatsOwned<natsOptions, natsOptions_Destroy> owned;
  CheckNats(natsOptions_Create(owned.out()), connecting);
  natsOptions* const options = owned.get();
  for (const natsStatus status :
       {natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size())),
        natsOptions_SetName(options, "camdirector"),
        natsOptions_SetTimeout(options, kSocketPatienceMs),
        natsOptions_SetWriteDeadline(options, kSocketPatienceMs),
        natsOptions_SetMaxReconnect(options, INT_MAX),
        natsOptions_SetReconnectWait(options, kReconnectMs),
        natsOptions_SetReconnectBufSize(options, 1),  // 0 would mean 8 MiB
        natsOptions_SetFailRequestsOnDisconnect(options, true),
        natsOptions_SetPingInterval(options, kPingMs),
        natsOptions_SetMaxPingsOut(options, kMostPingsOut), natsOptions_SetSendAsap(options, true),
        natsOptions_SetNoEcho(options, true), natsOptions_UseGlobalMessageDelivery(options, true),
        natsOptions_SetErrorHandler(options, LogError, nullptr)})
    CheckNats(status, connecting);
  SetSecurity(given, options);
  NatsConnection connection;
  const natsStatus status = natsConnection_Connect(connection.out(), options);
  // The library's own words for this would quote the URL, with its password.
  if (status == NATS_INVALID_ARG || status == NATS_ADDRESS_MISSING)
    throw NatsError(connecting + ": write nats://[USER:PASSWORD@]HOST:PORT");
  CheckNats(status, connecting);
  return connection;
}

/// The library keeps the version to itself, but a server greets anyone with it, before TLS.
void CheckReplicas(const NatsConnection& connection, int replicas) {
  if (replicas == 1) return WarnIfClustered(connection);
  std::array<char, 2048> url{};
  CheckNats(natsConnection_GetConnectedUrl(connection.get(), url.data(), url.size()),
            "checking --nats-replicas");
  const std::string address = AddressIn(url.data());
  const size_t colon = address.rfind(':');
  boost::asio::ip::tcp::iostream server;
  server.expires_after(std::chrono::milliseconds(kSocketPatienceMs));
  server.connect(boost::trim_copy_if(address.substr(0, colon), boost::is_any_of("[]")),
                 address.substr(colon + 1));
  std::string greeting;
  std::getline(server >> greeting, greeting);
  const auto info = nlohmann::json::parse(greeting, nullptr, /*allow_exceptions=*/false);
  const std::string text = info.is_object() ? info.value("version", "") : "";
  std::array<int, 3> version{};
  char dot = 0;
  std::istringstream(text) >> version[0] >> dot >> version[1] >> dot >> version[2];
  if (version >= kLeastReplicatingVersion) return;
  throw NatsError(fmt::format(
      "--nats-replicas needs nats-server {} or later, and this one's version is {}: an older one "
      "can give a session two owners; upgrade it, or use one replica",
      fmt::join(kLeastReplicatingVersion, "."), Quoted(text)));
}

void LogClosedForGood(const NatsConnection& connection) {
  const char* cause = "";
  natsConnection_GetLastError(connection.get(), &cause);
  spdlog::error("NATS has ended this node's connection for good: {}; mend that, and restart it",
                Quoted(cause, 300));
}

std::string_view DataOf(const natsMsg* message) {
  return {natsMsg_GetData(message), static_cast<size_t>(natsMsg_GetDataLength(message))};
}

size_t PieceBytesOn(const NatsConnection& connection) {
  return std::clamp<int64_t>(natsConnection_GetMaxPayload(connection.get()) / 2, 1, 512 << 10);
}

}  // namespace camdirector
