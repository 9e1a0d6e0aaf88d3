// Threads that share out a job's numbered pieces, and live between jobs.
#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

namespace dice::planner {

class Workers {
 public:
  // The calling thread counts as one.
  explicit Workers(int threads) : barrier_(threads) {
    for (int i = 1; i < threads; ++i) threads_.emplace_back([this] { Serve(); });
  }
  Workers(const Workers&) = delete;
  ~Workers() {
    job_ = nullptr;
    barrier_.arrive_and_wait();
  }

  // Calls `job` with each of 0 to pieces - 1, and returns when all calls have.
  void Run(int pieces, const std::function<void(int)>& job) {
    job_ = &job;
    pieces_ = pieces;
    next_ = 0;
    const bool shared = pieces > 1 && !threads_.empty();
    if (shared) barrier_.arrive_and_wait();
    TakePieces();
    if (shared) barrier_.arrive_and_wait();
  }

 private:
  void Serve() {
    for (barrier_.arrive_and_wait(); job_ != nullptr; barrier_.arrive_and_wait()) {
      TakePieces();
      barrier_.arrive_and_wait();
    }
  }
  void TakePieces() {
    for (int piece = next_++; piece < pieces_; piece = next_++) (*job_)(piece);
  }

  std::barrier<> barrier_;
  const std::function<void(int)>* job_ = nullptr;
  int pieces_ = 0;
  std::atomic<int> next_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace dice::planner
