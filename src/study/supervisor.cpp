#include "study/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/pipe.hpp>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <sstream>

#include "absl/strings/numbers.h"
#include "dice/puzzle/files.h"

namespace dice::study {
namespace {

namespace process = boost::process;

constexpr int kCannotStart = 127;

// Blocks every signal, so that only its caller's end stops the supervisor, and returns a
// descriptor that is readable when a child has ended.
int TakeOverSignals() {
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  for (int number = 1; number < SIGRTMIN; ++number) std::signal(number, SIG_DFL);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

// Starts the program as the leader of a new process group. Throws if it cannot.
pid_t Spawn(const Launch& launch, int output, int errors) {
  // A file, unlike a pipe, does not mind whether the program reads it.
  const Descriptor input(memfd_create("input", MFD_CLOEXEC));
  if (!WriteAll(input.get(), launch.input) || lseek(input.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  process::environment environment = boost::this_process::environment();
  for (const std::string& variable : launch.variables) {
    const std::size_t equals = variable.find('=');
    environment[variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  const auto prepare = [&](auto& /*executor*/) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input.get(), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
  };
  const std::vector<std::string> arguments(launch.arguments.begin() + 1, launch.arguments.end());
  process::child child(process::exe = launch.arguments.front(), process::args = arguments,
                       environment, process::extend::on_exec_setup = prepare);
  child.detach();  // Boost's own wait would discard the resource usage.
  return child.id();
}

// One of the program's output streams.
class Capture {
 public:
  Capture() {
    fcntl(pipe_.native_source(), F_SETFL, O_NONBLOCK);
    for (const int end : {source(), sink()}) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  int source() const { return pipe_.native_source(); }
  int sink() const { return pipe_.native_sink(); }

  // Appends some of what is waiting to `text`. Says whether there was any.
  bool Read(std::string& text) const {
    std::array<char, 1 << 16> buffer;
    const ssize_t count = read(source(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    return count > 0;
  }

 private:
  process::pipe pipe_;
};

// Leaves the process unreaped, so that no stranger can be given the number of its group.
bool HasEnded(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Waits for one of the children that `which` selects, as in waitpid, and adds what it used.
std::optional<int> Reap(pid_t which, Usage& usage) {
  int status = 0;
  rusage used{};
  if (wait4(which, &status, 0, &used) < 0) return std::nullopt;
  for (const timeval time : {used.ru_utime, used.ru_stime}) {
    usage.cpu_seconds += static_cast<double>(time.tv_sec * 1'000'000 + time.tv_usec) / 1e6;
  }
  usage.peak_memory_bytes = std::max<std::int64_t>(usage.peak_memory_bytes, used.ru_maxrss * 1024);
  return status;
}

std::vector<pid_t> Children() {
  siginfo_t info{};
  if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    pid_t pid = 0;
    if (!absl::SimpleAtoi(entry.path().filename().string(), &pid)) continue;
    // "pid (name) state parent ...", where the name may hold anything.
    const std::string stat = ReadFile(entry.path() / "stat").value_or("");
    std::istringstream fields(stat.substr(stat.rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    if (fields >> state >> parent && parent == getpid()) children.push_back(pid);
  }
  return children;
}

// Kills the program's group, then whatever left the group: as the subreaper we become the parent
// of each descendant once its own parent is dead. Returns the program's wait status.
int EndFamily(pid_t leader, Usage& usage) {
  kill(-leader, SIGKILL);
  kill(leader, SIGKILL);
  const int status = Reap(leader, usage).value_or(0);
  for (std::vector<pid_t> strays; !(strays = Children()).empty();) {
    for (const pid_t pid : strays) kill(pid, SIGKILL);
    for (const pid_t pid : strays) Reap(pid, usage);
  }
  return status;
}

}  // namespace

Supervisor::Supervisor() : child_signals_(TakeOverSignals()) {
  setpgid(0, 0);  // Outlives a SIGKILL to the caller's group, to clean up after it.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::optional<Execution> Supervisor::Run(const Launch& launch, int caller) const {
  const Capture output;
  const Capture errors;
  const Budget limit(launch.seconds);
  Execution execution;
  pid_t pid = 0;
  try {
    pid = Spawn(launch, output.sink(), errors.sink());
  } catch (const std::system_error& error) {
    while (Reap(-1, execution.usage)) continue;
    return Execution{.code = kCannotStart,
                     .stderr_tail = launch.arguments.front() + ": " + error.code().message()};
  }

  const auto read_more = [&] {
    const bool more_output =
        execution.output.size() <= kMaxFileBytes && output.Read(execution.output);
    std::string& tail = execution.stderr_tail;
    const bool more_errors = errors.Read(tail);
    tail.erase(0, tail.size() - std::min(tail.size(), kStderrTailBytes));
    return more_output || more_errors;
  };
  // The run ends with the program and not with its streams, which a descendant may hold open.
  std::array<pollfd, 4> events = {{{caller, POLLIN, 0},
                                   {child_signals_.get(), POLLIN, 0},
                                   {output.source(), POLLIN, 0},
                                   {errors.source(), POLLIN, 0}}};
  while (!HasEnded(pid) && events[0].revents == 0 && execution.output.size() <= kMaxFileBytes) {
    if (limit.Poll()) {
      execution.ending = Ending::kTimeout;
      break;
    }
    poll(events.data(), events.size(),
         static_cast<int>(std::ceil(1000 * std::clamp(limit.SecondsLeft(), 0.0, 1.0))));
    signalfd_siginfo signal;
    while (read(child_signals_.get(), &signal, sizeof signal) > 0) continue;
    read_more();
  }
  execution.usage.wall_seconds = limit.Elapsed();
  const int status = EndFamily(pid, execution.usage);
  if (events[0].revents != 0) return std::nullopt;
  while (read_more()) continue;

  if (execution.output.size() > kMaxFileBytes) execution.ending = Ending::kEndlessOutput;
  if (execution.ending == Ending::kExit && WIFSIGNALED(status)) execution.ending = Ending::kSignal;
  execution.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return execution;
}

}  // namespace dice::study
