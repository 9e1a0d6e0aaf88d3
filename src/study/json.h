// Values as the records and the reports hold them.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "dice/study/cases.h"

namespace dice::study {

// `json` on one line. Broken UTF-8 becomes U+FFFD.
std::string Dump(const nlohmann::ordered_json& json);

// `text` as it will read back from a record, so that a run is found again under its names.
std::string Storable(const std::string& text);

// Hashes are strings, since many JSON readers round large numbers.
std::string HashText(std::uint64_t hash);
std::string InstanceHash(const Instance& instance);

double ToMillionths(double value);

template <typename Value>
nlohmann::ordered_json OrNull(const std::optional<Value>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

// `object` with the case's name, hash and features added.
nlohmann::ordered_json CaseJson(const Case& item, nlohmann::ordered_json object = {});

}  // namespace dice::study
