#include "cluster/jet_stream.h"

#include "cluster/store.h"

namespace camdirector {
namespace {

constexpr int64_t kSlowPatienceMs = 5000;

}  // namespace

jsOptions SlowOptions() {
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = kSlowPatienceMs;
  return options;
}

natsStatus SetStream(decltype(js_AddStream) set, jsCtx* jet_stream, const std::string& name,
                     const std::string& subject, int replicas, jsErrCode* code) {
  const char* subjects = subject.c_str();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = name.c_str();
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.MaxAge = std::chrono::nanoseconds(kStoredFor).count();
  config.Replicas = replicas;
  jsOptions options = SlowOptions();
  return set(nullptr, jet_stream, &config, &options, code);
}

}  // namespace camdirector
