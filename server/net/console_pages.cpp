#include "net/console_pages.h"

#include <algorithm>
#include <map>

#include "packing/gzip.h"

namespace camdirector {
namespace {

constexpr std::string_view kPolicy =
    "default-src 'none'; script-src 'self'; img-src 'self' data: blob:; "
    "media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";

std::string TypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

std::string_view Zipped(const EmbeddedFile& file) {
  static const auto zipped = [] {
    std::map<std::string_view, std::string> all;
    for (const EmbeddedFile& each : ConsoleFiles()) all[each.name] = packing::Gzip(each.text);
    return all;
  }();
  return zipped.at(file.name);
}

}  // namespace

HttpReply ConsolePage(std::string_view path, bool zipped) {
  std::string name(path.size() > 1 ? path.substr(1) : "index");
  if (name.find('.') == std::string::npos) name += ".html";
  const auto files = ConsoleFiles();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (files.empty()) return {404, "no such page; this server was built without its console\n"};
  if (file == files.end())
    return {404, "no such page; the console is at /, and the WebSocket at /v1/stream\n"};
  // Other sites may show a feed, but not lay their own page over the console's buttons. OBS applies
  // its custom CSS to a feed or an overlay as an inline style.
  const std::string_view own_rules = name == "index.html"
                                         ? "; style-src 'self'; frame-ancestors 'none'"
                                         : "; style-src 'self' 'unsafe-inline'";
  HttpReply reply{.content_type = TypeOf(name),
                  .headers = {{"Content-Security-Policy", std::string(kPolicy).append(own_rules)},
                              {"Referrer-Policy", "no-referrer"},
                              {"Vary", "Accept-Encoding, Origin"}},
                  .fixed_body = zipped ? Zipped(*file) : file->text};
  if (zipped) reply.headers.emplace_back("Content-Encoding", "gzip");
  return reply;
}

}  // namespace camdirector
