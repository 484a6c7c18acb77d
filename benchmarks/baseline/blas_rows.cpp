#include <array>
#include <map>

#include "plain_cuda.h"

// BLAS on floats, and an FFT along a slow axis. The size is a vector's length, or the side of the square matrices.

// clang-format off
#define TERCET_PLAIN_BLAS(X) \
  X(cublasSetStream) X(cublasSasum) X(cublasSnrm2) X(cublasSdot) X(cublasSaxpy) X(cublasScopy) X(cublasSscal) \
  X(cublasSswap) X(cublasSrot) X(cublasSgemv) X(cublasSger) X(cublasSsymv) X(cublasStrmv) X(cublasStrsv) \
  X(cublasSgemm) X(cublasSgemmStridedBatched) X(cublasSsymm) X(cublasSsyrk) X(cublasStrmm) X(cublasStrsm)
// clang-format on

namespace tercet::bench {
namespace {

using namespace plain;

constexpr int batch = 64;

struct Routines {
  Routines() {
    required(vendor::cublas);
    platform::SharedLibrary library(platform::with_cuda_toolkit_paths({"libcublas.so.13", "libcublas.so.12"}));
    TERCET_PLAIN_BLAS(TERCET_BIND_ENTRY)
    check(vendor::cublas().cublasCreate(&handle));
    check(cublasSetStream(handle, stream()));
  }

  TERCET_PLAIN_BLAS(TERCET_DECLARE_ENTRY)
  cublasHandle_t handle = nullptr;
};

/// Each call as a program with row-major matrices makes it.
std::function<cublasStatus_t()> call_of(const std::string& name, int n, float* a, float* b, float* c) {
  static const Routines blas;
  static const float one = 1;
  static const float two = 2;
  static const float zero = 0;
  static float result = 0;
  auto* const h = blas.handle;
  constexpr auto same = CUBLAS_OP_N;
  constexpr auto turned = CUBLAS_OP_T;
  constexpr auto upper = CUBLAS_FILL_MODE_UPPER;
  constexpr auto right = CUBLAS_SIDE_RIGHT;
  constexpr auto stored = CUBLAS_DIAG_NON_UNIT;
  const long long area = 1LL * n * n;
  const std::map<std::string, std::function<cublasStatus_t()>> calls = {
      {"asum", [=] { return blas.cublasSasum(h, n, a, 1, &result); }},
      {"nrm2", [=] { return blas.cublasSnrm2(h, n, a, 1, &result); }},
      {"dot", [=] { return blas.cublasSdot(h, n, a, 1, b, 1, &result); }},
      {"axpy", [=] { return blas.cublasSaxpy(h, n, &two, a, 1, b, 1); }},
      {"copy", [=] { return blas.cublasScopy(h, n, a, 1, b, 1); }},
      {"scal", [=] { return blas.cublasSscal(h, n, &two, a, 1); }},
      {"swap", [=] { return blas.cublasSswap(h, n, a, 1, b, 1); }},
      {"rot", [=] { return blas.cublasSrot(h, n, a, 1, b, 1, &zero, &one); }},
      {"gemv", [=] { return blas.cublasSgemv(h, turned, n, n, &one, a, n, b, 1, &zero, c, 1); }},
      {"ger", [=] { return blas.cublasSger(h, n, n, &one, c, 1, b, 1, a, n); }},
      {"symv", [=] { return blas.cublasSsymv(h, upper, n, &one, a, n, b, 1, &zero, c, 1); }},
      {"trmv", [=] { return blas.cublasStrmv(h, upper, turned, stored, n, a, n, b, 1); }},
      {"trsv", [=] { return blas.cublasStrsv(h, upper, turned, stored, n, a, n, b, 1); }},
      {"gemm", [=] { return blas.cublasSgemm(h, same, same, n, n, n, &one, b, n, a, n, &zero, c, n); }},
      {"symm", [=] { return blas.cublasSsymm(h, right, upper, n, n, &one, a, n, b, n, &zero, c, n); }},
      {"syrk", [=] { return blas.cublasSsyrk(h, upper, turned, n, n, &one, a, n, &zero, c, n); }},
      {"trmm", [=] { return blas.cublasStrmm(h, right, upper, same, stored, n, n, &one, a, n, b, n, b, n); }},
      {"trsm", [=] { return blas.cublasStrsm(h, right, upper, same, stored, n, n, &one, a, n, b, n); }},
      {"gemm_batch", [=] {
         return blas.cublasSgemmStridedBatched(h, same, same, n, n, n, &one, b, n, area, a, n, area, &zero, c, n, area,
                                               batch);
       }}};
  return calls.at(name);
}

void add(std::vector<Row>& rows, const std::string& name, std::int64_t size, const std::string& label,
         std::int64_t elements, int repeats) {
  const auto prepare = [=](std::int64_t) {
    const std::array memory = {on_device(4 * elements), on_device(4 * elements), on_device(4 * elements)};
    const auto call =
        call_of(name, static_cast<int>(size), as<float>(memory[0]), as<float>(memory[1]), as<float>(memory[2]));
    return timed([memory, call] { check(call()); }, plain::wait);
  };
  rows.push_back({"blas_" + name, "cuda", size, label, "cuBLAS", prepare, 0.97, 0, repeats});
}

Round fft_columns(std::int64_t side) {
  const auto input = on_device(side * side * 8);
  const auto output = on_device(side * side * 8);
  int n = static_cast<int>(side);
  const std::shared_ptr<cufftHandle> plan(new cufftHandle(), [](const cufftHandle* owned) {
    if (*owned != 0) vendor::cufft().cufftDestroy(*owned);
    delete owned;
  });
  check(required(vendor::cufft).cufftPlanMany(plan.get(), 1, &n, &n, n, 1, &n, n, 1, CUFFT_C2C, n));
  check(vendor::cufft().cufftSetStream(*plan, stream()));
  return timed(
      [=] {
        check(vendor::cufft().cufftExecC2C(*plan, as<cufftComplex>(input), as<cufftComplex>(output), CUFFT_FORWARD));
      },
      plain::wait);
}

}  // namespace

void add_blas_rows(std::vector<Row>& rows) {
  const auto square = [](std::int64_t n) { return std::to_string(n) + " x " + std::to_string(n); };
  for (const char* name : {"asum", "nrm2", "dot", "axpy", "copy", "scal", "swap", "rot"}) {
    add(rows, name, 1 << 12, "2^12", 1 << 12, 200);
    add(rows, name, 1 << 26, "2^26", 1 << 26, 10);
  }
  for (const char* name : {"gemv", "ger", "symv", "trmv", "trsv"}) {
    add(rows, name, 128, square(128), 128 * 128, 200);
    add(rows, name, 8192, square(8192), 8192 * 8192, 10);
  }
  for (const char* name : {"gemm", "symm", "syrk", "trmm", "trsm"}) {
    add(rows, name, 64, square(64), 64 * 64, 200);
    add(rows, name, 4096, square(4096), 4096 * 4096, 2);
  }
  add(rows, "gemm_batch", 16, "64 x " + square(16), batch * 16 * 16, 200);
  add(rows, "gemm_batch", 512, "64 x " + square(512), batch * 512 * 512, 10);
  for (const std::int64_t side : {300, 4096}) {
    rows.push_back({"fft_columns", "cuda", side, square(side), "cuFFT, strided", fft_columns, 0, 0, 20});
  }
}

}  // namespace tercet::bench
