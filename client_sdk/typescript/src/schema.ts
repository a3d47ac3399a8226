// The messages and descriptors that are generated from the schema.
export * from "./gen/camdirector/v1/api_pb.js";
export * from "./gen/camdirector/v1/client_pb.js";
export * from "./gen/camdirector/v1/common_pb.js";
export * from "./gen/camdirector/v1/config_pb.js";
export * from "./gen/camdirector/v1/director_pb.js";
export * from "./gen/camdirector/v1/message_kind_pb.js";
export * from "./gen/camdirector/v1/rigs_pb.js";
export * from "./gen/camdirector/v1/segments_pb.js";
export * from "./gen/camdirector/v1/server_pb.js";
export * from "./gen/camdirector/v1/setting_pb.js";
export * from "./gen/camdirector/v1/stages_pb.js";
