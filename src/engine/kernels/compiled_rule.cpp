#include "engine/kernels/compiled_rule.hpp"

#if defined(__x86_64__) && __has_include(<xbyak/xbyak.h>)

#include <sys/mman.h>
#include <xbyak/xbyak.h>

#include <algorithm>
#include <numeric>

#include "engine/kernels/row_optimiser.hpp"

namespace hashlife {
namespace {

/// Writes a loop over vectors of rows, with its arguments where System V puts them.
class RowAssembler : Xbyak::CodeGenerator {
 public:
  RowAssembler(void* code, std::size_t bytes, bool wide)
      : CodeGenerator(bytes, code), wide_(wide), vector_bytes_(wide ? 64 : 32) {
    free_.resize(wide ? 32 - reserved_if_wide : 16 - reserved);
    std::iota(free_.rbegin(), free_.rend(), wide ? reserved_if_wide : reserved);
  }

  void assemble(const std::vector<RowOperation>& program) {
    std::vector<std::size_t> last_uses(program.size());
    for (std::size_t i = 0; i < program.size(); ++i) {
      for (const std::size_t operand : program[i].operands) last_uses[operand] = i;
    }
    push(rbp);
    mov(rbp, rsp);
    sub(rsp, static_cast<std::uint32_t>(program.size() * vector_bytes_));
    and_(rsp, ~63U);
    if (wide_) {
      // A load that straddles two recent stores stalls, so the rows are slid along in registers.
      vpbroadcastq(vector(before), ptr[rdi - 8]);
      vmovups(vector(current), ptr[rdi]);
    }
    Xbyak::Label loop;
    L(loop);
    if (wide_) vmovups(vector(after), ptr[rdi + vector_bytes_]);
    for (std::size_t i = 0; i < program.size(); ++i) {
      place(program[i]);
      for (const std::size_t operand : program[i].operands) {
        if (last_uses[operand] == i) release(operand);
      }
    }
    vmovups(ptr[rsi], in_register(program.size() - 1, first_spare));
    if (wide_) {
      vmovaps(vector(before), vector(current));
      vmovaps(vector(current), vector(after));
    }
    add(rdi, vector_bytes_);
    add(rsi, vector_bytes_);
    sub(rdx, vector_bytes_ / 8);
    ja(loop, T_NEAR);
    vzeroupper();
    leave();
    ret();
  }

 private:
  static constexpr int first_spare = 0;
  static constexpr int second_spare = 1;
  static constexpr int reserved = 2;
  static constexpr int before = 2;
  static constexpr int current = 3;
  static constexpr int after = 4;
  static constexpr int reserved_if_wide = 5;
  static constexpr int on_stack = -1;

  [[nodiscard]] Xbyak::Ymm vector(int number) const {
    return wide_ ? Xbyak::Ymm(number, Xbyak::Operand::ZMM, 512) : Xbyak::Ymm(number);
  }
  [[nodiscard]] Xbyak::Address slot(std::size_t value) const {
    return ptr[rsp + value * vector_bytes_];
  }

  /// The value's own register, or else the spare, loaded with it.
  Xbyak::Ymm in_register(std::size_t value, int spare) {
    if (registers_[value] != on_stack) return vector(registers_[value]);
    vmovaps(vector(spare), slot(value));
    return vector(spare);
  }

  void release(std::size_t value) {
    if (registers_[value] != on_stack) free_.push_back(std::exchange(registers_[value], on_stack));
  }

  /// Computes a value into a free register or, if there is none, onto the stack.
  void place(const RowOperation& operation) {
    const bool spilt = free_.empty();
    compute(vector(spilt ? first_spare : free_.back()), operation);
    if (spilt) vmovaps(slot(registers_.size()), vector(first_spare));
    registers_.push_back(spilt ? on_stack : free_.back());
    if (!spilt) free_.pop_back();
  }

  void compute(const Xbyak::Ymm& to, const RowOperation& operation) {
    using enum RowOperation::Kind;
    const std::vector<std::size_t>& operands = operation.operands;
    const Xbyak::Ymm a = operands.empty() ? to : in_register(operands[0], first_spare);
    const Xbyak::Ymm b = operands.size() < 2 ? to : in_register(operands[1], second_spare);
    // NOLINTBEGIN(readability-avoid-return-with-void-value): a table, with a row for each kind.
    switch (operation.kind) {
      case above:
        return wide_ ? valignq(to, vector(current), vector(before), 7) : vmovups(to, ptr[rdi - 8]);
      case row: return wide_ ? vmovaps(to, vector(current)) : vmovups(to, ptr[rdi]);
      case below:
        return wide_ ? valignq(to, vector(after), vector(current), 1) : vmovups(to, ptr[rdi + 8]);
      case zeros: return vxorps(to, to, to);
      case ones: return wide_ ? vpternlogq(to, to, to, 0xFF) : vpcmpeqd(to, to, to);
      case western: return vpaddq(to, a, a);
      case eastern: return vpsrlq(to, a, 1);
      case both: return wide_ ? vpandq(to, a, b) : vpand(to, a, b);
      case either: return wide_ ? vporq(to, a, b) : vpor(to, a, b);
      case differ: return wide_ ? vpxorq(to, a, b) : vpxor(to, a, b);
      case second_only: return wide_ ? vpandnq(to, a, b) : vpandn(to, a, b);
      case by_table: break;
    }
    // NOLINTEND(readability-avoid-return-with-void-value)
    vmovaps(to, a);
    if (const int c = registers_[operands[2]]; c != on_stack) {
      vpternlogq(to, b, vector(c), operation.table);
    } else {
      vpternlogq(to, b, slot(operands[2]), operation.table);
    }
  }

  bool wide_;
  std::uint32_t vector_bytes_;
  std::vector<int> free_;
  std::vector<int> registers_;  // Of each value so far.
};

/// Where the code starts, or null if the system will not run it.
char* write_code(const std::vector<RowOperation>& program, bool wide, Pages& code) {
  // Sanitizers read the bytes before a function that is called through a pointer.
  constexpr std::size_t lead = 64;
  // An operation takes at most five instructions, of at most 12 bytes.
  const std::size_t bytes = lead + 60 * program.size() + 256;
  code.resize(bytes);
  char* const start = code.as<char>();
  RowAssembler(start + lead, bytes - lead, wide).assemble(program);
  return mprotect(start, bytes, PROT_READ | PROT_EXEC) == 0 ? start + lead : nullptr;
}

}  // namespace

std::shared_ptr<const CompiledRule> CompiledRule::compile(const Circuit& circuit,
                                                          InstructionSet set) {
  if (set < InstructionSet::avx2) return nullptr;
  const bool wide = set == InstructionSet::avx512;
  auto compiled = std::make_shared<CompiledRule>();
  compiled->program_ = row_program(circuit, wide);
  char* const start = write_code(compiled->program_, wide, compiled->code_);
  if (start == nullptr) return nullptr;
  compiled->entry_ = reinterpret_cast<Entry*>(start);
  // So many rows take about twice as long as shortening does.
  constexpr std::int64_t rows_for_each_operation = 100'000;
  if (!wide) compiled->until_shortening_ = rows_for_each_operation * std::ssize(compiled->program_);
  return compiled;
}

void CompiledRule::note_rows(std::size_t count) const {
  if (until_shortening_.load(std::memory_order_relaxed) <= 0) return;
  const auto rows = static_cast<std::int64_t>(count);
  const std::int64_t before = until_shortening_.fetch_sub(rows, std::memory_order_relaxed);
  if (before <= 0 || before > rows) return;
  if (char* const start = write_code(shortened(program_), false, shorter_code_)) {
    entry_.store(reinterpret_cast<Entry*>(start), std::memory_order_release);
  }
}

}  // namespace hashlife

#else

std::shared_ptr<const hashlife::CompiledRule> hashlife::CompiledRule::compile(
    const Circuit& /*circuit*/, InstructionSet /*set*/) {
  return nullptr;
}

void hashlife::CompiledRule::note_rows(std::size_t /*count*/) const {}

#endif
