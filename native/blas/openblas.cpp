#include "backends/emulator/openblas.h"

#include <f77blas.h>

namespace {

thread_local void* current_work_area = nullptr;

}  // namespace

// These take the place of OpenBLAS's own run time, which starts threads, reads the environment, prints, exits when it
// has no memory, and pulls its tables away from running calls as the process ends.
// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, misc-use-internal-linkage)
extern "C" {

void* gotoblas = nullptr;
int blas_cpu_number = 1;
void gotoblas_dynamic_init();

void* blas_memory_alloc(int) { return current_work_area; }
void blas_memory_free(void*) {}
void openblas_warning(int, const char*) {}
char* __wrap_getenv(const char*) { return nullptr; }

// Never called: there is one thread, and the arguments have been checked.
int exec_blas(long, void*) { return 0; }
int xerbla_(char*, blasint*, blasint) { return 0; }
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, misc-use-internal-linkage)

namespace tercet::backend {
namespace {

[[gnu::constructor]] void choose_kernels() { gotoblas_dynamic_init(); }

#define TERCET_FOUR(name) \
  InFourTypes { s##name##_, d##name##_, c##name##_, z##name##_ }

BlasNumber dispatch(const BlasCall& call) {
  const auto run = [&](const auto& routine, const auto&... arguments) {
    routine(call.type, arguments...);
    return BlasNumber{};
  };
  const auto reduce = [&](const auto& routine, const auto&... arguments) {
    return routine.visit(call.type, [&](auto function) { return BlasNumber::of(function(arguments...)); });
  };
  // Fortran takes everything by address.
  const auto narrow = [](auto... sizes) { return std::array{static_cast<blasint>(sizes)...}; };
  auto [m, n, k, lda, ldb, ldc] = narrow(call.m, call.n, call.k, call.a.stride, call.b.stride, call.c.stride);
  const auto [a, b, c] = std::array{call.a.pointer(), call.b.pointer(), call.c.pointer()};
  const auto [alpha, beta] = std::array{call.alpha.pointer(), call.beta.pointer()};
  const auto letter = [](const char* letters, auto choice) { return AnyPointer{letters + static_cast<int>(choice)}; };
  const AnyPointer op_a = letter("NTC", call.transpose_a);
  const AnyPointer op_b = letter("NTC", call.transpose_b);
  const AnyPointer triangle = letter("LU", call.triangle);
  const AnyPointer side = letter("LR", call.side);
  const AnyPointer diagonal = letter("NU", call.diagonal);

  using enum BlasRoutine;
  // clang-format off
  switch (call.routine) {
    case asum: return reduce(InFourTypes{sasum_, dasum_, scasum_, dzasum_}, &n, a, &lda);
    case dot: return reduce(InFourTypes{sdot_, ddot_, cdotu_, zdotu_}, &n, a, &lda, b, &ldb);
    case dotc: return reduce(InFourTypes{sdot_, ddot_, cdotc_, zdotc_}, &n, a, &lda, b, &ldb);
    case nrm2: return reduce(InFourTypes{snrm2_, dnrm2_, scnrm2_, dznrm2_}, &n, a, &lda);
    case axpy: return run(TERCET_FOUR(axpy), &n, alpha, a, &lda, c, &ldc);
    case copy: return run(TERCET_FOUR(copy), &n, a, &lda, c, &ldc);
    case scal: return run(TERCET_FOUR(scal), &n, alpha, c, &ldc);
    case swap: return run(TERCET_FOUR(swap), &n, a, &lda, c, &ldc);
    case gemv: return run(TERCET_FOUR(gemv), op_a, &m, &n, alpha, a, &lda, b, &ldb, beta, c, &ldc);
    case ger: return run(InFourTypes{sger_, dger_, cgeru_, zgeru_}, &m, &n, alpha, a, &lda, b, &ldb, c, &ldc);
    case symv: return run(TERCET_FOUR(symv), triangle, &n, alpha, a, &lda, b, &ldb, beta, c, &ldc);
    case trmv: return run(TERCET_FOUR(trmv), triangle, op_a, diagonal, &n, a, &lda, c, &ldc);
    case trsv: return run(TERCET_FOUR(trsv), triangle, op_a, diagonal, &n, a, &lda, c, &ldc);
    case symm: return run(TERCET_FOUR(symm), side, triangle, &m, &n, alpha, a, &lda, b, &ldb, beta, c, &ldc);
    case syrk: return run(TERCET_FOUR(syrk), triangle, op_a, &n, &k, alpha, a, &lda, beta, c, &ldc);
    case trmm: return run(TERCET_FOUR(trmm), side, triangle, op_a, diagonal, &m, &n, alpha, a, &lda, c, &ldc);
    case trsm: return run(TERCET_FOUR(trsm), side, triangle, op_a, diagonal, &m, &n, alpha, a, &lda, c, &ldc);
    case gemm: break;
  }
  // clang-format on
  return run(TERCET_FOUR(gemm), op_a, op_b, &m, &n, &k, alpha, a, &lda, b, &ldb, beta, c, &ldc);
}

}  // namespace
}  // namespace tercet::backend

void tercet_openblas_run(const tercet::backend::BlasCall& call, void* work_area,
                         tercet::backend::BlasNumber& result) noexcept {
  current_work_area = work_area;
  result = tercet::backend::dispatch(call);
}
