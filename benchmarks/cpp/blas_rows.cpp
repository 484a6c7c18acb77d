// BLAS, and an FFT along a slow axis.

#include <map>

#include "work.h"

namespace tercet::bench {

Work prepare_blas(const std::string& work, const Device& gpu, std::int64_t n) {
  if (work == "fft_columns") {
    return [plan = gpu.plan_fft(FftSpec::complex(Precision::single, {n, n}).axes({0})),
            input = view<std::complex<float>>(gpu, n * n),
            output = view<std::complex<float>>(gpu, n * n)] { plan.forward(input, output); };
  }
  if (!work.starts_with("blas_")) return {};
  const std::string name = work.substr(5);
  const Blas blas = gpu.blas();
  const auto x = view<float>(gpu, n);
  const auto y = view<float>(gpu, n);
  const std::map<std::string, Work> on_vectors = {
      {"asum", [=] { blas.asum(x); }},       {"nrm2", [=] { blas.nrm2(x); }},       {"dot", [=] { blas.dot(x, y); }},
      {"axpy", [=] { blas.axpy(2, x, y); }}, {"copy", [=] { blas.copy(x, y); }},    {"scal", [=] { blas.scal(2, x); }},
      {"swap", [=] { blas.swap(x, y); }},    {"rot", [=] { blas.rot(x, y, 0, 1); }}};
  if (on_vectors.contains(name)) return on_vectors.at(name);

  const Shape shape = name == "gemm_batch" ? Shape{64, n, n} : Shape{n, n};
  const auto a = view<float>(gpu, shape);
  const auto b = view<float>(gpu, shape);
  const auto c = view<float>(gpu, shape);
  const std::map<std::string, Work> on_matrices = {
      {"gemv", [=] { blas.gemv(a, x, y); }},      {"ger", [=] { blas.ger(x, y, a); }},
      {"symv", [=] { blas.symv(a, x, y); }},      {"trmv", [=] { blas.trmv(a, x); }},
      {"trsv", [=] { blas.trsv(a, x); }},         {"gemm", [=] { blas.gemm(a, b, c); }},
      {"symm", [=] { blas.symm(a, b, c); }},      {"syrk", [=] { blas.syrk(a, c); }},
      {"trmm", [=] { blas.trmm(a, b); }},         {"trsm", [=] { blas.trsm(a, b); }},
      {"gemm_batch", [=] { blas.gemm(a, b, c); }}};
  return on_matrices.at(name);
}

}  // namespace tercet::bench
