// Clients of every role, past the gate, send messages of the schema to one session as time passes.
#include <fuzzer/FuzzedDataProvider.h>
#include <spdlog/spdlog.h>

#include "host/rooms/local_room.h"
#include "session/config.h"

namespace camdirector {
namespace {

using google::protobuf::FieldDescriptor;

class CheckingClient final : public Client {
 public:
  /// Every message can be read, and every pose is finite with a unit rotation.
  void Check() {
    std::vector<Bytes> batch;
    for (outbox().Take(batch); !batch.empty(); outbox().Take(batch)) {
      for (const Bytes& bytes : batch) {
        v1::ServerMessage message;
        if (!message.ParseFromString(bytes->substr(kLengthBytes))) std::abort();
        if (!message.has_frame()) continue;
        const auto& p = message.frame().position();
        const auto& q = message.frame().rotation();
        const double length = std::hypot(std::hypot(q.x(), q.y()), q.z(), q.w());
        if (!std::isfinite(p.x() + p.y() + p.z() + message.frame().ortho_size())) std::abort();
        if (!(std::abs(length - 1) < 1e-6)) std::abort();
      }
    }
  }

 private:
  void Wake() override {}
  void OnClosing(const Refusal& /*reason*/) override {}
};

class Crowd {
 public:
  Crowd(const uint8_t* data, size_t size) : input_(data, size) {}

  void Run() {
    for (int turn = 0; turn < 200 && input_.remaining_bytes() > 0; ++turn) {
      const auto seat = input_.ConsumeIntegralInRange<size_t>(0, clients_.size() - 1);
      Act(clients_[seat], kRoles[seat]);
      const std::chrono::milliseconds wait(input_.PickValueInArray({0, 0, 20, 50, 400}));
      now_ += wait;
      game_time_ += wait;
      for (int round = 0; round < 4 && room_.Run(now_) <= now_; ++round) {
      }
      for (const auto& client : clients_) {
        if (client) client->Check();
      }
    }
  }

 private:
  static constexpr std::array kRoles{v1::ROLE_PUBLISHER, v1::ROLE_PUBLISHER, v1::ROLE_PEER,
                                     v1::ROLE_OPERATOR,  v1::ROLE_CREW,      v1::ROLE_SPECTATOR};

  void Act(std::shared_ptr<CheckingClient>& client, v1::Role role) {
    const int choice = input_.ConsumeIntegralInRange(0, 15);
    v1::ClientMessage message;
    if (!client) {
      Join(client, role);
    } else if (choice == 0 || client->outbox().closing()) {
      room_.Leave(std::exchange(client, nullptr).get(), now_);
    } else if (choice < 6) {
      v1::Snapshot& snapshot = *message.mutable_snapshot();
      snapshot.set_time_us(Time());
      snapshot.add_ids(input_.ConsumeIntegralInRange(1, 3));
      for (int axis = 0; axis < 3; ++axis) snapshot.add_positions(Number());
      room_.Receive(*client, {message}, [] {}, now_);
    } else {
      const auto& kinds = *v1::ClientMessage::descriptor()->FindOneofByName("body");
      Set(message, *kinds.field(input_.ConsumeIntegralInRange(0, kinds.field_count() - 1)));
      if (choice == 6) message.set_at_time_us(Time());
      room_.Receive(*client, {message}, [] {}, now_);
    }
  }

  void Join(std::shared_ptr<CheckingClient>& client, v1::Role role) {
    v1::Hello hello;
    Fill(hello);
    hello.set_role(role);
    client = std::make_shared<CheckingClient>();
    room_.Join(client, hello, now_);
    v1::ClientMessage first;
    if (role == v1::ROLE_PUBLISHER || role == v1::ROLE_PEER) {
      first.mutable_spawn()->set_id(role);
    } else {
      first.mutable_subscribe()->set_feed("program");
      first.mutable_subscribe()->set_entities(true);
    }
    room_.Receive(*client, {first}, [] {}, now_);
  }

  void Fill(google::protobuf::Message& message) {
    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor& field = *message.GetDescriptor()->field(i);
      const int most = field.is_repeated() ? 4 : 1;
      for (int n = input_.ConsumeIntegralInRange(0, most); n > 0; --n) Set(message, field);
    }
  }

  void Set(google::protobuf::Message& message, const FieldDescriptor& field) {
    using R = google::protobuf::Reflection;
    const R& reflection = *message.GetReflection();
    const auto put = [&](auto set, auto add, auto value) {
      (reflection.*(field.is_repeated() ? add : set))(&message, &field, value);
    };
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Fill(field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                        : *reflection.MutableMessage(&message, &field));
      case FieldDescriptor::CPPTYPE_STRING:
        return put(&R::SetString, &R::AddString,
                   std::string(input_.PickValueInArray({"a", "b", "overview", "program", ""})));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return put(&R::SetDouble, &R::AddDouble, Number());
      case FieldDescriptor::CPPTYPE_FLOAT:
        return put(&R::SetFloat, &R::AddFloat, static_cast<float>(Number()));
      case FieldDescriptor::CPPTYPE_INT64:
        return put(&R::SetInt64, &R::AddInt64, Time());
      case FieldDescriptor::CPPTYPE_UINT64:
        return put(&R::SetUInt64, &R::AddUInt64, input_.ConsumeIntegralInRange<uint64_t>(0, 3));
      case FieldDescriptor::CPPTYPE_UINT32:
        return put(&R::SetUInt32, &R::AddUInt32, input_.PickValueInArray({60U, 1U, 7U, 240U}));
      case FieldDescriptor::CPPTYPE_ENUM:
        return put(&R::SetEnumValue, &R::AddEnumValue, input_.ConsumeIntegralInRange(0, 6));
      default:
        return put(&R::SetBool, &R::AddBool, input_.ConsumeBool());
    }
  }

  double Number() {
    return input_.PickValueInArray<double>(
        {1, 0, 0.5, -1, 2, 90, 1e5, 1e12, 1e-300, 5e-324, NAN, INFINITY});
  }

  int64_t Time() {
    const int64_t now = game_time_.count();
    return input_.PickValueInArray<int64_t>({now, now, now + 1, now - 30'000, now + 2'000'000, 0,
                                             now + 60'000'000, kMaxGameTime.count(),
                                             -kMaxGameTime.count(), INT64_MIN, INT64_MAX});
  }

  FuzzedDataProvider input_;
  HostOptions options_{.default_config = CompleteConfig({}, {})};
  Usage usage_;
  LocalRoom room_{"fuzz", options_, usage_};
  std::array<std::shared_ptr<CheckingClient>, kRoles.size()> clients_;
  WallTime now_ = WallTime{} + std::chrono::hours(1);
  Micros game_time_{0};
};

}  // namespace
}  // namespace camdirector

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  spdlog::set_level(spdlog::level::off);
  camdirector::Crowd(data, size).Run();
  return 0;
}
