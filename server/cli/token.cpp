#include "net/token.h"

#include <charconv>
#include <map>

#include "cli/load.h"
#include "cli/terminal.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

std::chrono::seconds LifetimeOf(const std::string& text) {
  constexpr double kTenYears = 3650 * 86'400.0;  // s
  const std::map<std::string_view, double> units{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}};
  double count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const auto unit = units.find(end);
  const double seconds = unit != units.end() ? count * unit->second : 0;
  if (seconds >= 1 && seconds <= kTenYears) return std::chrono::seconds(std::llround(seconds));
  throw std::runtime_error(
      fmt::format("--ttl is {}; use 1s to 3650d, such as 90s, 30m, 12h or 7d", Quoted(text)));
}

}  // namespace

int Token(const TokenFlags& flags) {
  const std::optional<std::string> secret = SecretFromEnvironment();
  if (!secret) throw std::runtime_error("set CAMDIRECTOR_SECRET to the server's secret");
  if (flags.session != kEverySession) CheckName("session", flags.session);
  const Grant grant{RoleNamed(flags.role), flags.session, flags.subject};
  Print(TokenKey(*secret, flags.audience)
            .Sign(grant, std::chrono::system_clock::now() + LifetimeOf(flags.ttl)));
  Print("\n");
  FlushOutput();
  return 0;
}

}  // namespace camdirector
