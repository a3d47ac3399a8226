#include "session/message_kinds.h"

#include "session/camera_spec.h"
#include "session/config.h"
#include "support/simulated_room.h"

namespace camdirector {
namespace {

using google::protobuf::FieldDescriptor;

std::vector<const FieldDescriptor*> FieldsOf(const google::protobuf::OneofDescriptor& oneof) {
  std::vector<const FieldDescriptor*> fields;
  for (int i = 0; i < oneof.field_count(); ++i) fields.push_back(oneof.field(i));
  return fields;
}

const auto& Kinds() {
  static const auto kinds = FieldsOf(*v1::ClientMessage::descriptor()->FindOneofByName("body"));
  return kinds;
}

TEST(MessageKinds, EachHasItsRolesItsScopeAndItsTimesInTheSchema) {
  for (const FieldDescriptor* field : Kinds()) {
    SCOPED_TRACE(field->name());
    const v1::MessageKind& kind = KindOf(Message(field->name() + " {}"));
    EXPECT_FALSE(kind.from().empty());
    EXPECT_NE(kind.scope(), v1::SCOPE_UNSPECIFIED);
    EXPECT_TRUE(!kind.timed() || kind.scope() == v1::SCOPE_CAMERAS);
    const auto& body = *field->message_type();
    EXPECT_TRUE(!kind.private_camera() || body.FindFieldByName("camera") != nullptr);
    for (int i = 0; i < body.field_count(); ++i)
      EXPECT_EQ(body.field(i)->options().GetExtension(v1::game_time),
                body.field(i)->name().ends_with("_us"));
  }
}

TEST(MessageKinds, EachReachesAHandlerFromEveryRoleThatMaySendItAndIsAnsweredAsDeclared) {
  for (const FieldDescriptor* field : Kinds()) {
    const v1::ClientMessage message = Message("sequence: 5 " + field->name() + " {}");
    for (const int role : KindOf(message).from()) {
      SCOPED_TRACE(field->name() + " from " + v1::Role_Name(role));
      SimulatedRoom room;
      const ClientPtr game = room.Publisher(kFollow);
      const ClientPtr client = room.Join("role: " + v1::Role_Name(role));
      room.Stream(game, 0, 0.1);
      room.Send(client, message);
      room.Stream(game, 0.1, 0.2);
      EXPECT_THAT(client->Errors(), testing::Not(HasSubstr("nothing here handles")));
      EXPECT_THAT(client->Errors(), testing::Not(HasSubstr("may not send")));
      const bool accepted = client->Errors().empty();
      EXPECT_EQ(client->All(v1::ServerMessage::kDone).size(), accepted && IsAnswered(message));
    }
  }
}

TEST(RigFraming, TheSchemaTellsClientsWhatEachRigAnswers) {
  for (const FieldDescriptor* field :
       FieldsOf(*v1::CameraConfig::descriptor()->FindOneofByName("rig"))) {
    const std::map<std::string, std::string> required{
        {"tripod", "position: [0, 0, 0]"},
        {"rail", "points: [0, 0, 0, 1, 0, 0]"},
        {"trackside", "positions: [0, 0, 0]"},
        {"path", "keys { time: 0 position: [0, 0, 0] }"}};
    const std::string keys = required.contains(field->name()) ? required.at(field->name()) : "";
    const v1::ClientMessage put = Message(
        fmt::format("put_camera {{ camera {{ name: 'a' {} {{ {} }} }} }}", field->name(), keys));
    const auto rig = RigOf(CompleteCamera(put.put_camera().camera(), {}));
    const v1::RigFraming answer = !rig->aims()                        ? v1::RIG_FRAMING_NEVER
                                  : rig->composes()                   ? v1::RIG_FRAMING_NO_ZONES
                                  : rig->mount() == Rig::Mount::kHead ? v1::RIG_FRAMING_ALWAYS
                                                                      : v1::RIG_FRAMING_UNSPECIFIED;
    EXPECT_EQ(field->options().GetExtension(v1::rig_framing), answer) << field->name();
  }
}

}  // namespace
}  // namespace camdirector
