// What the tests of `compare` and `merge` share.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "support/support.h"

namespace dice::testing {

// A sandbox with an instance `one.txt`, and a program `solver` that prints an optimal plan for it
// and adds a line to the file `calls`.
class StudyTest : public ::testing::Test {
 protected:
  StudyTest() {
    sandbox_.Write("one.txt", "3 2\n0 1 0\n0 2 0\n0 0 0\n0 2 1\n0 0 0\n0 0 0\n");
    sandbox_.Write("solver", "#!/bin/sh\necho >> calls\necho RDRUL\n");
    sandbox_.Run("chmod +x solver; touch calls");
  }

  // Runs a script that must succeed, in which `await CONDITION` polls for a while.
  std::string Do(const std::string& script) const {
    const ShellResult result = sandbox_.Run(
        "set -e; await() { for _ in $(seq 2000); do eval \"$1\" && return; sleep 0.01; done; "
        "return 1; }\n" +
        script);
    EXPECT_EQ(result.exit, 0) << script << "\n" << result.err;
    return result.out;
  }

  std::vector<nlohmann::json> Records(const std::string& path = "results/runs.jsonl") const {
    std::vector<nlohmann::json> records;
    std::istringstream lines(sandbox_.Read(path));
    for (std::string line; std::getline(lines, line);)
      records.push_back(nlohmann::json::parse(line));
    return records;
  }

  // The JSON report without its timings.
  nlohmann::json Report(const std::string& folder = "results") const {
    nlohmann::json report = nlohmann::json::parse(sandbox_.Read(folder + "/report.json"));
    report.erase("usage");
    return report;
  }

  std::size_t Calls() const { return sandbox_.Read("calls").size(); }

  Sandbox sandbox_;
};

}  // namespace dice::testing
