#include "cli/terminal.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace dice::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

std::atomic<bool> interrupted = false;
std::atomic<bool> progress_shown = false;

}  // namespace

void Say(const std::string& line) {
  std::fprintf(stderr, "%s%s\n", progress_shown.exchange(false) ? kClearLine : "", line.c_str());
}

void ShowProgress(const std::string& line) {
  if (isatty(STDERR_FILENO) == 0) return;
  progress_shown = true;
  std::fprintf(stderr, "%s%s", kClearLine, line.c_str());
}

Budget InterruptibleBudget(double seconds, int memory_mib) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
  return Budget(seconds, memory_mib * kMebibyte, &interrupted);
}

}  // namespace dice::cli
