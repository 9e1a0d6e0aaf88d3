#include "dice/render/replay_page.h"

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "dice/graph/transfers.h"
#include "dice/puzzle/die.h"
#include "dice/puzzle/replay.h"
#include "dice/render/escape.h"

namespace dice::render {
namespace {

// page/scene.js reads the fragment, and docs/view.md describes it.
constexpr int kFragmentVersion = 1;

// The rules for the page's script, which has none of its own: `Rules` in page/rules.js.
nlohmann::json RulesForScript() {
  nlohmann::json rules = {{"stride", kMaxSize},
                          {"origin", Index(Cell::kOrigin)},
                          {"swappingFace", Index(Face::kBottom)},
                          {"maxRolls", kMaxRolls},
                          {"baseScore", Outcome{}.Score()},
                          {"penalty", kUndeliveredPenalty}};
  for (const Face face : kFaces) rules["faces"].push_back(Name(face));
  for (const Roll roll : kRolls) {
    std::vector<int> turns;
    turns.reserve(kFaces.size());
    for (const Face face : kFaces) turns.push_back(Index(Rolled(face, roll)));
    rules["rolls"].push_back({{"letter", std::string(1, Letter(roll))},
                              {"rowStep", RowStep(roll)},
                              {"columnStep", ColumnStep(roll)},
                              {"turns", turns}});
  }
  return rules;
}

// An import map, which lets the script's modules find each other inside the one file.
nlohmann::json ScriptModules() {
  constexpr std::pair<const char*, const char*> kModules[] = {
#include "page_modules.inc"
  };
  nlohmann::json imports;
  for (const auto& [name, source] : kModules) {
    imports[absl::StrCat("page/", name)] =
        "data:text/javascript;base64," + absl::Base64Escape(source);
  }
  return {{"imports", imports}};
}

std::string PageWithFragment(const std::string& title, const std::string& fragment) {
  constexpr const char* kTemplate =
#include "replay.html.inc"
      ;
  constexpr const char* kStyle =
#include "board.css.inc"
#include "footer.css.inc"
#include "overlays.css.inc"
#include "replay.css.inc"
      ;
  return absl::StrReplaceAll(kTemplate, {{"{{title}}", EscapeMarkup(title)},
                                         {"{{scene}}", EscapeMarkup(fragment)},
                                         {"{{style}}", kStyle},
                                         {"{{rules}}", RulesForScript().dump()},
                                         {"{{modules}}", ScriptModules().dump()}});
}

std::string PackJobs(const Instance& instance) {
  const Transfers& transfers = Transfers::For(instance.board);
  std::string bytes;
  for (const auto [start, destination] : instance.jobs) {
    bytes += static_cast<char>(start);
    bytes += static_cast<char>(destination);
    bytes += static_cast<char>(transfers.Lying(start, destination));
  }
  return absl::WebSafeBase64Escape(bytes);
}

std::string PackRolls(const Plan& plan) {
  std::string bytes((plan.size() + 3) / 4, '\0');
  for (std::size_t i = 0; i < plan.size(); ++i) {
    bytes[i / 4] = static_cast<char>(bytes[i / 4] | Index(plan[i]) << 2 * (i % 4));
  }
  return absl::StrCat(plan.size(), ".", absl::WebSafeBase64Escape(bytes));
}

}  // namespace

std::string ReplayPage(const Scene& scene) {
  return PageWithFragment(scene.title, ReplayFragment(scene));
}

std::string SharedReplayPage() { return PageWithFragment("Dice Delivery", ""); }

std::string ReplayFragment(const Scene& scene) {
  const Instance& instance = scene.instance;
  std::string fragment = absl::StrCat("#v=", kFragmentVersion, "&title=", EscapeUrl(scene.title),
                                      "&jobs=", PackJobs(instance));
  for (const NamedPlan& plan : scene.plans) {
    const NamedPlan legal = LegalPart(instance.board, plan);
    absl::StrAppend(&fragment, "&name=", EscapeUrl(legal.name), "&fault=", EscapeUrl(legal.fault),
                    "&rolls=", PackRolls(legal.plan));
  }
  if (scene.roll) absl::StrAppend(&fragment, "&roll=", *scene.roll);
  // The size comes last, so that a link cut short anywhere is refused.
  return absl::StrCat(fragment, "&size=", instance.board.size, "x", instance.board.size);
}

}  // namespace dice::render
