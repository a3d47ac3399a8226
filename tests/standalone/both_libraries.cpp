// Publishes one session through the C++ SDK and another through the C library, in one process.
#include <camdirector.h>
#include <camdirector/publisher.h>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  camdirector::client::Publisher first({.server = argv[1], .session = "first"});
  auto options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = CAMDIRECTOR_ROLE_PUBLISHER;
  options.server = argv[1];
  options.session = "second";
  camdirector_client* const second = camdirector_open(&options);
  first.End();
  camdirector_end(second);
  const bool delivered = first.Flush(std::chrono::minutes(1)) && camdirector_flush(second, 60000);
  camdirector_close(second);
  return delivered ? 0 : 1;
}
