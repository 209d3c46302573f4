#include "base/deep_stack.hpp"

#include <pthread.h>

#include <exception>
#include <new>

#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {

void run_on_deep_stack(int depth, const std::function<void()>& work) {
  // Generous enough for sanitizer builds; pages that are never touched cost nothing.
  constexpr std::size_t bytes_per_level = std::size_t{4} << 10;
  constexpr std::size_t mebibyte = std::size_t{1} << 20;
  const std::size_t mebibytes = 2 + static_cast<std::size_t>(depth) * bytes_per_level / mebibyte;
  constexpr std::size_t touched_per_level = 384;
  const MemoryHold stack(static_cast<std::size_t>(depth) * touched_per_level, &process_memory());

  struct Call {
    const std::function<void()>* work;
    const Control* control;
    std::exception_ptr failure;
  } call{&work, &current_control(), nullptr};
  const auto start = [](void* argument) -> void* {
    auto* started = static_cast<Call*>(argument);
    const Limits limits(*started->control);
    try {
      (*started->work)();
    } catch (...) {
      started->failure = std::current_exception();
    }
    return nullptr;
  };

  // std::thread cannot choose its stack size.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, mebibytes * mebibyte);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &call);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::bad_alloc();
  pthread_join(thread, nullptr);
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace hashlife
