#include "formats/level_obj.h"

#include <tiny_obj_loader.h>

#include <charconv>
#include <optional>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kMostCorners = 255;  // of one face; tinyobjloader counts them in a byte

template <typename Number>
std::optional<Number> Parse(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

/// Checks the `v` and `f` lines, keeps the use of each object, and drops the rest.
/// tinyobjloader, which splits the faces into
/// triangles, would read a bad number as 0 and skip a bad face.
class Geometry {
 public:
  Geometry(const TextFile& file, size_t most_triangles)
      : file_(file), most_triangles_(most_triangles) {}

  std::string Extract() {
    // Names and comments come in any code page, and only a few English words in names are read.
    std::string_view text = WithoutByteOrderMark(file_);
    std::string statement;
    for (size_t next_line = 1; !text.empty();) {
      line_ = next_line;
      statement.clear();
      for (bool goes_on = true; goes_on && !text.empty(); ++next_line)
        goes_on = TakeLine(text, statement);
      rest_ = statement;
      const std::string_view kind = NextWord();
      if (kind == "v") AddVertex();
      if (kind == "f") AddFace();
      if (kind == "o" || kind == "g") StartPart(kind == "o");
    }
    return std::move(kept_);
  }

 private:
  /// Moves a line, without its comment, to the statement. Returns whether it goes on in the next.
  static bool TakeLine(std::string_view& text, std::string& statement) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    statement += text.substr(0, std::min(end, text.substr(0, end).find('#')));
    text.remove_prefix(end);
    text.remove_prefix(std::min<size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    const size_t last = statement.find_last_not_of(" \t");
    if (last == std::string::npos || statement[last] != '\\') return false;
    statement[last] = ' ';
    // A Windows folder in a name or a path ends in a backslash too, so only geometry goes on.
    const size_t first = statement.find_first_not_of(" \t");
    return first != std::string::npos && (statement[first] == 'v' || statement[first] == 'f');
  }

  std::string_view NextWord() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_.remove_prefix(word.size());
    return word;
  }

  /// A group has the use of its object, unless its own name gives one.
  void StartPart(bool is_object) {
    const std::optional<LevelUse> named = UseNamed(rest_);
    if (is_object) object_use_ = named.value_or(LevelUse::kWall);
    const LevelUse use = named.value_or(object_use_);
    if (std::exchange(use_, use) != use || named)
      fmt::format_to(std::back_inserter(kept_), "o {}\n", static_cast<int>(use));
  }

  void AddVertex() {
    kept_ += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = NextWord();
      const std::optional<double> number = Parse<double>(word);
      if (!number || !(std::abs(*number) <= kMaxCoordinate)) {
        throw FileError(file_.name, line_,
                        "a vertex needs three finite numbers, such as 1.5, not {}",
                        word.empty() ? "fewer" : Quoted(word));
      }
      fmt::format_to(std::back_inserter(kept_), " {}", *number);
    }
    kept_ += '\n';
    ++vertices_;
  }

  void AddFace() {
    kept_ += 'f';
    size_t corners = 0;
    for (std::string_view word = NextWord(); !word.empty(); word = NextWord(), ++corners) {
      const int64_t index = Parse<int32_t>(word.substr(0, word.find('/'))).value_or(0);
      if (index == 0 || std::abs(index) > vertices_) {
        throw FileError(file_.name, line_,
                        "the corner {} is not one of the {} vertices above it, counted from 1",
                        Quoted(word), vertices_);
      }
      fmt::format_to(std::back_inserter(kept_), " {}", index);
    }
    if (corners < 3 || corners > kMostCorners) {
      throw FileError(file_.name, line_, "a face needs 3 to {} corners, not {}", kMostCorners,
                      corners);
    }
    kept_ += '\n';
    triangles_ += corners - 2;
    CheckTriangleCount(file_.name, triangles_, most_triangles_);
  }

  const TextFile& file_;
  size_t most_triangles_;
  size_t line_ = 0;
  std::string_view rest_;  // of the statement that starts on that line
  int64_t vertices_ = 0;
  size_t triangles_ = 0;
  LevelUse object_use_ = LevelUse::kWall;
  LevelUse use_ = LevelUse::kWall;  // of the faces to come
  std::string kept_;
};

}  // namespace

LevelFile ReadObj(const TextFile& file, size_t most_triangles) {
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(Geometry(file, most_triangles).Extract(), "")) {
    throw FileError(file.name, 0, "is not an OBJ mesh: {}", Quoted(reader.Error(), 200));
  }
  LevelFile level;
  const auto& numbers = reader.GetAttrib().vertices;
  for (size_t i = 0; i < numbers.size(); i += 3) {
    level.vertices.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
  }
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const auto corner = [&](size_t i) {
      return static_cast<uint32_t>(shape.mesh.indices[i].vertex_index);
    };
    const size_t first = level.triangles.size();
    for (size_t i = 0; i + 2 < shape.mesh.indices.size(); i += 3) {
      level.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
    level.SetUse(first, static_cast<LevelUse>(Parse<int>(shape.name).value_or(0)));
  }
  return level;
}

}  // namespace camdirector
