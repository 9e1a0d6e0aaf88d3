#include "support/support.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "dice/puzzle/files.h"
#include "dice/puzzle/generator.h"

namespace dice::testing {

void ForAll(int cases, const std::function<void(Random&)>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(
      [&] {
        Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
        property(random);
      },
      rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

Instance RandomInstance(Random& random, int max_size, int max_packages) {
  const int size = kMinSize + random.Below(max_size - kMinSize + 1);
  const int packages = random.Below(std::min(max_packages, size * size - 1) + 1);
  return Generate(random.Next(), {.size = size, .packages = packages})->instance;
}

Plan RandomWalk(Random& random, Board board, Cell from, int rolls) {
  Plan walk;
  while (std::ssize(walk) < rolls) {
    const Roll roll = kRolls[random.Below(kRolls.size())];
    if (!board.CanRoll(from, roll)) continue;
    walk.push_back(roll);
    from = Neighbour(from, roll);
  }
  return walk;
}

Plan PlanOf(const std::string& letters) {
  Plan plan;
  for (const char letter : letters) plan.push_back(*std::ranges::find(kRolls, letter, Letter));
  return plan;
}

int BreadthFirstOptimum(Board board, const State& start,
                        const std::function<bool(const State&)>& is_goal) {
  const std::vector<Cell> cells = board.Cells();
  const auto key = [&](const State& state) {
    std::string bytes(1, static_cast<char>(state.die));
    for (const Package package : state.load) bytes += static_cast<char>(package);
    for (const Cell cell : cells) bytes += static_cast<char>(state.floor[cell]);
    return bytes;
  };
  absl::flat_hash_set<std::string> seen = {key(start)};
  std::vector<State> layer = {start};
  for (int depth = 0; !layer.empty(); ++depth) {
    if (std::ranges::any_of(layer, is_goal)) return depth;
    std::vector<State> next;
    for (const State& state : layer) {
      for (const Roll roll : kRolls) {
        if (!board.CanRoll(state.die, roll)) continue;
        State child = state;
        child.Apply(roll);
        if (seen.insert(key(child)).second) next.push_back(child);
      }
    }
    layer = std::move(next);
  }
  return -1;
}

int BreadthFirstOptimum(const Instance& instance) {
  return BreadthFirstOptimum(instance.board, InitialState(instance),
                             [](const State& state) { return Undelivered(state) == 0; });
}

std::string SourcePath(const std::string& relative) { return DICE_SOURCE_DIR "/" + relative; }
std::string DataPath(const std::string& relative) { return SourcePath("tests/data/" + relative); }

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "dice-test-XXXXXX";
  folder_ = mkdtemp(pattern.data());
}

Sandbox::~Sandbox() { std::filesystem::remove_all(folder_); }

ShellResult Sandbox::Run(const std::string& script) const {
  const std::string programs = std::filesystem::path(DICE_PROGRAM).parent_path();
  Write(".script", absl::StrCat("export PATH='", programs, "':$PATH DATA='", DataPath(""), "'\n",
                                script, "\n"));
  const int status =
      std::system(("cd '" + Path("") + "' && bash .script </dev/null >.out 2>.err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read(".out"), Read(".err")};
}

void Sandbox::Write(const std::string& name, const std::string& content) const {
  EXPECT_EQ(WriteFile(Path(name), content), absl::OkStatus());
}

std::string Sandbox::Read(const std::string& name) const { return ReadFile(Path(name)).value(); }

}  // namespace dice::testing
