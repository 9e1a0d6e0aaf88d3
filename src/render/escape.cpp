#include "dice/render/escape.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace dice::render {
namespace {

constexpr const char* kReplacementCharacter = "\uFFFD";

// The JSON writer replaces each broken sequence.
std::string ValidUtf8(std::string_view text) {
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace

std::string EscapeMarkup(std::string_view text) {
  std::string printable;
  for (const char byte : ValidUtf8(text)) {
    if (absl::ascii_iscntrl(byte) && byte != '\t' && byte != '\n' && byte != '\r') {
      printable += kReplacementCharacter;
    } else {
      printable += byte;
    }
  }
  return absl::StrReplaceAll(printable, {{"&", "&amp;"},
                                         {"<", "&lt;"},
                                         {">", "&gt;"},
                                         {"\"", "&quot;"},
                                         {"'", "&#39;"},
                                         {"\uFFFE", kReplacementCharacter},
                                         {"\uFFFF", kReplacementCharacter}});
}

std::string EscapeUrl(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (absl::ascii_isalnum(byte) || byte == '-' || byte == '.' || byte == '_' || byte == '~') {
      escaped += byte;
    } else {
      absl::StrAppendFormat(&escaped, "%%%02X", static_cast<unsigned char>(byte));
    }
  }
  return escaped;
}

}  // namespace dice::render
