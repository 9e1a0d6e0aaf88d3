// Keeps users' text as text in the pages and pictures that this layer writes.
#pragma once

#include <string>
#include <string_view>

namespace dice::render {

// `text` for the content or a quoted attribute of an HTML or XML element. What XML cannot hold
// (broken UTF-8, control characters other than white space) becomes U+FFFD.
std::string EscapeMarkup(std::string_view text);

// `text` for one part of a URL: all but letters, digits and "-._~" is percent-encoded.
std::string EscapeUrl(std::string_view text);

}  // namespace dice::render
